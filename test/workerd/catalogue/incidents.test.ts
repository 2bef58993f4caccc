import { expect, it } from "vitest";
import { CATALOGUE_SCHEMA } from "../../../worker/durable/catalogue/schema.ts";
import { migrate } from "../../../worker/durable/migrate.ts";
import { withStorage } from "../storage.ts";
import { DAY, HOOK, HOUR, inWorld, MINUTE } from "./world.ts";

const extent = { start: true, share: 1, pages: ["https://a.test/"] };
const begins = (type) => [{ type, fresh: extent }];
const lasts = (type) => [{ type, left: extent }];
const types = (world) => world.alerts().map(({ type }) => type);

it("checks a weekly site's incident within the hour, sends it once, and shows it for two weeks", () =>
  inWorld({}, async (world) => {
    const site = {};
    const id = world.add("a.test", site, { every: "7d" });
    await world.pass(MINUTE);
    site.incidents = begins("pages.noindex");
    await world.pass(7 * DAY);
    expect([world.scans(id).length, types(world)]).toEqual([2, []]);
    site.incidents = lasts("pages.noindex");
    await world.pass(HOUR);
    expect([world.scans(id).length, types(world)]).toEqual([3, ["pages.noindex"]]);
    await world.pass(7 * DAY);
    expect(world.ask("getSite", id).incidents).toHaveLength(1);
    await world.pass(14 * DAY);
    expect([world.scans(id).length, types(world)]).toEqual([6, ["pages.noindex"]]);
    expect(world.ask("getSite", id).incidents).toEqual([]);
  }));

it("says only once that robots.txt forbids a site, however long it does", () =>
  inWorld({}, async (world) => {
    const incidents = [{ type: "robots.forbids", fresh: extent, left: extent }];
    world.add("a.test", { incidents }, { every: "7d" });
    await world.pass(60 * DAY);
    expect(types(world)).toEqual(["robots.forbids"]);
  }));

it("lets no scan confirm itself, and forgets an incident with the site's address", () =>
  inWorld({}, async (world) => {
    const id = world.add("a.test");
    const reports = [{ type: "robots.forbids", fresh: extent, left: extent }];
    world.beforeConcluding = (sender) => [1, 2].map(() => world.ask("recordIncidents", sender, reports));
    await world.scan(id);
    expect([world.ask("getSite", id).incidents.length, types(world)]).toEqual([1, []]);
    const moved = world.ask("editSite", id, { url: { url: "https://b.test/", schemeGiven: true } });
    expect(moved.incidents).toEqual([]);
  }));

it("gives each try of an alert the narrowest link that lives then, and never a later owner's", () =>
  inWorld({ ...HOOK, SITELUME_TOKEN: "token", SITELUME_PUBLIC_URL: "https://dash.test" }, async (world) => {
    const site = { incidents: begins("pages.gone") };
    const id = world.add("a.test", site, { owner: "East" });
    world.add("b.test", {}, { owner: "West" });
    const [east, , own] = [{ owner: "East" }, { owner: "West" }, { site: id }].map((of) =>
      world.ask("addShare", of),
    );
    async function nextLink() {
      await world.pass(HOUR);
      return JSON.parse(world.requests.at(-1).body).link.replace(/_[\da-f]{64}$/, "");
    }
    await world.scan(id);
    site.incidents = lasts("pages.gone");
    await world.scan(id);
    const page = `https://dash.test/sites/${id}`;
    expect(await nextLink()).toBe(`${page}#share=share_${own.id}`);
    world.ask("revokeShare", own.id);
    expect(await nextLink()).toBe(`${page}#share=share_${east.id}`);
    world.ask("editSite", id, { owner: "West" });
    await world.pass(3 * HOUR);
    expect(await nextLink()).toBe(page);
  }));

it("adds the tables of shares and incidents to a catalogue of the last release", () =>
  withStorage((storage) => {
    migrate(storage, CATALOGUE_SCHEMA.slice(0, 7));
    storage.sql.exec(`INSERT INTO sites (key, url, guessed, name, tags, profile, reach, options, archived, words, createdAt)
      VALUES ('a.test', 'https://a.test/', 0, 'A', '[]', 'default', 'global', '{}', 0, '', 0)`);
    migrate(storage, CATALOGUE_SCHEMA);
    storage.sql.exec("INSERT INTO shares (seed, createdAt, site) VALUES ('seed', 0, 1)");
    storage.sql.exec("INSERT INTO incidents VALUES (1, '[]')");
    storage.sql.exec("DELETE FROM sites");
    expect(storage.sql.exec("SELECT site FROM shares UNION SELECT site FROM incidents").toArray()).toEqual(
      [],
    );
  }));
