import { expect, test } from "vitest";
import { CatalogueDb } from "../../../worker/durable/catalogue/db.ts";
import { CATALOGUE_SCHEMA } from "../../../worker/durable/catalogue/schema.ts";
import { upgradeData } from "../../../worker/durable/catalogue/upgrade.ts";
import { migrate } from "../../../worker/durable/migrate.ts";
import { withStorage } from "../storage.ts";
import { inWorld } from "./world.ts";

const DEAD = "https://other.test/gone";

test("the mean's change is the change of the mean", () =>
  inWorld({}, async (world) => {
    const ids = Array.from({ length: 10 }, (_, at) => world.add(`s${at}.test`));
    for (const id of ids) await world.scan(id);
    const before = world.ask("portfolio", { days: 1 });
    expect(before.change).toBeNull();
    world.web["s0.test"].broken = [DEAD];
    await world.scan(ids[0]);
    const after = world.ask("portfolio", { days: 1 });
    expect(after.change).toBeLessThan(0);
    expect(after.change).toBeCloseTo(after.normalised - before.normalised);
    expect(world.list("listSlices", { by: "owner" })).toMatchObject([{ change: after.change }]);
  }));

test("a normalised score has grades under the default profile, also in data that was stored without them", () =>
  inWorld({}, async (world) => {
    const [{ weights, thresholds }] = world.ask("listProfiles");
    world.ask("saveProfile", "lax", { weights, thresholds, ignore: ["broken"] });
    const plain = world.add("a.test", { broken: [DEAD] });
    const lax = world.add("b.test", { broken: [DEAD, `${DEAD}2`] }, { profile: "lax" });
    const twin = world.add("c.test", { broken: [DEAD, `${DEAD}2`] });
    for (const id of [plain, lax, twin]) await world.scan(id);
    const { grades } = world.ask("getSite", twin);
    expect(world.ask("getSite", lax)).toMatchObject({ grades: { links: null }, normalisedGrades: grades });
    expect(world.ask("portfolio", { ids: [lax], days: 1 }).normalisedGrades).toEqual(grades);

    const ranked = () => world.list("listSites", { sort: "normalised.links", order: "asc" });
    const sites = ranked();
    expect(sites.map(({ id }) => id)).toEqual([lax, twin, plain]);
    world.db.run("UPDATE sites SET normalisedGrades = NULL");
    upgradeData(world.db);
    expect(ranked()).toEqual(sites);
  }));

test("the latest mended findings are those that the scan counted", () =>
  inWorld({}, async (world) => {
    const site = world.add("a.test", { broken: [DEAD] });
    const mended = (latest) => world.list("listFindings", { site, change: "mended", latest }).length;
    await world.scan(site);
    world.web["a.test"].broken = [];
    for (const count of [1, 0]) {
      await world.scan(site);
      expect([world.scans(site).at(-1).findings.mended, mended(true), mended(false)]).toEqual([
        count,
        count,
        1,
      ]);
    }
  }));

test("a stored search of a crawl that was cut short becomes partial", () =>
  withStorage((storage) => {
    migrate(storage, CATALOGUE_SCHEMA.slice(0, 2));
    storage.sql.exec(`
      INSERT INTO sites (key, url, guessed, name, tags, profile, reach, options, archived, words, createdAt)
        VALUES ('', '', 0, '', '[]', '', '', '{}', 0, '', 0);
      INSERT INTO scans (site, state, cause, createdAt, stop) VALUES (1, 'done', '', 0, 'pages'), (1, 'done', '', 0, 'complete');
      INSERT INTO audits VALUES (1, '', '', '', 0, 0, 0), (2, '', '', '', 0, 0, 0);
      INSERT INTO audit_sites (audit, site, scan) VALUES (1, 1, 1), (2, 1, 2)`);
    migrate(storage, CATALOGUE_SCHEMA);
    upgradeData(new CatalogueDb(storage, {}, Date.now));
    expect(storage.sql.exec("SELECT partial FROM audit_sites ORDER BY audit").toArray()).toEqual([
      { partial: "The crawl was cut short." },
      { partial: null },
    ]);
  }));

test("sites are found by their address as it is shown, and by tags in any case, also once upgraded", () =>
  inWorld({}, async (world) => {
    const site = world.add("a.test", {}, { tags: ["École"] });
    const other = world.add("b.test", {}, { tags: ["x", "éCOLE"] });
    world.ask("editSite", site, { url: { url: "https://a.test/%D0%9C%D0%B8%D1%80" }, name: "A" });
    function expectFound() {
      const found = (query) =>
        world.list("listSites", { sort: "url", order: "asc", ...query }).map(({ id }) => id);
      expect([found({ q: "мир" }), found({ q: "%d0%9c" }), found({ tag: "ÉCOLE" })]).toEqual([
        [site],
        [site],
        [site, other],
      ]);
      expect(world.list("listSlices", { by: "tag" }).map(({ sites }) => sites)).toEqual([2, 1]);
    }
    expectFound();
    world.db.run("UPDATE sites SET words = '', tagKeys = '[]'");
    upgradeData(world.db);
    expectFound();
  }));

test("data is upgraded after a migration, and not at every start", () =>
  withStorage((storage) => {
    let upgrades = 0;
    migrate(storage, CATALOGUE_SCHEMA.slice(0, -1));
    for (const _ of [1, 2]) migrate(storage, CATALOGUE_SCHEMA, () => upgrades++);
    expect(upgrades).toBe(1);
  }));

test("a site with a new address has not been searched", () =>
  inWorld({}, async (world) => {
    const site = world.add("a.test");
    world.db.run(`INSERT INTO audits VALUES (1, '', '{}', '{}', 0, 0, 0)`);
    world.db.run("INSERT INTO audit_sites (audit, site, pages, matches) VALUES (1, ?, 1, 1)", site);
    world.ask("editSite", site, { url: { url: "https://b.test/" } });
    expect(world.ask("getSearch", 1)).toMatchObject({ progress: { searched: 0 }, found: { matches: 0 } });
  }));
