import { describe, expect, test } from "vitest";
import { BACKUP_TABLES } from "../../../worker/durable/catalogue/backup.ts";
import { CatalogueDb } from "../../../worker/durable/catalogue/db.ts";
import { setAside } from "../../../worker/durable/catalogue/edit-set-aside.ts";
import { listFindings } from "../../../worker/durable/catalogue/findings/findings.ts";
import { CATALOGUE_SCHEMA } from "../../../worker/durable/catalogue/schema.ts";
import { newSetAsideSchema } from "../../../worker/durable/catalogue/set-aside/inputs.ts";
import { migrate } from "../../../worker/durable/migrate.ts";
import { withStorage } from "../storage.ts";
import { DAY, HOUR, inWorld, MINUTE, MONDAY } from "./world.ts";

const [A, B] = ["https://a.test/old/a", "https://a.test/b"];
const given = (fields) =>
  newSetAsideSchema.parse({ kind: "broken", subject: A, reason: "Not ours", ...fields });
const urls = (world, query) => world.list("listFindings", query).map(({ url }) => url);
const types = (world) => world.alerts().map(({ type }) => type);
const requestsFor = (world, url) => world.requests.filter((request) => request.url === url).length;

async function putAside(world, site, fields = {}) {
  const made = world.ask("setAside", site, given(fields));
  await world.pass(MINUTE);
  return made;
}

/** A site that a first scan has found as `before`, and a second as `after`. */
async function scanned(world, before, after = before) {
  const site = world.add("a.test", { broken: before });
  await world.scan(site);
  world.web["a.test"].broken = after;
  await world.scan(site);
  return site;
}

function backupOf(world) {
  return BACKUP_TABLES.flatMap((table) => world.ask("backupPart", table) ?? []).map(({ line }) =>
    JSON.parse(line),
  );
}

function restore(world, parts) {
  const id = world.ask("beginRestore", true);
  for (const part of parts) world.ask("stageRestore", id, part);
  world.ask("finishRestore", id, true);
}

test("a finding that is set aside leaves the lists and costs nothing, which is no mend and no rise", () =>
  inWorld({}, async (world) => {
    const site = await scanned(world, [A]);
    expect(world.ask("getSite", site)).toMatchObject({ broken: 1, grades: { links: 49 } });
    const { id, findings } = await putAside(world, site);
    expect([findings, urls(world, { site }), urls(world, { site, aside: id })]).toEqual([1, [], [A]]);
    const clean = { broken: 0, score: 100, change: 0 };
    expect([world.ask("getSite", site), world.list("listFixes", {})]).toMatchObject([clean, []]);
    expect(world.scans(site)).toHaveLength(2);

    await world.scan(site);
    expect(world.ask("getSite", site)).toMatchObject(clean);
    expect(world.scans(site).at(-1)).toMatchObject({
      setAside: 1,
      findings: { new: 0, mended: 0, standing: 0 },
    });
  }));

test("a link that breaks and is set aside is not rechecked, and raises no alert in a month", () =>
  inWorld({}, async (world) => {
    const site = await scanned(world, [], [A]);
    expect(world.ask("getSite", site).change).toBeLessThan(-5);
    await putAside(world, site);
    expect(world.ask("getSite", site)).toMatchObject({ score: 100, change: 0 });
    for (let week = 0; week < 4; week++) {
      await world.scan(site);
      await world.pass(7 * DAY);
    }
    expect([types(world), requestsFor(world, A)]).toEqual([[], 0]);
  }));

test("a real fall is still reported, though something older was set aside meanwhile", () =>
  inWorld({}, async (world) => {
    const site = world.add("a.test", { unlabelled: 9 });
    await world.scan(site);
    world.web["a.test"].broken = [A];
    await world.scan(site);
    const { change } = world.ask("getSite", site);
    await putAside(world, site, { kind: "image-alt", shape: "kind" });
    expect([world.ask("getSite", site).change, types(world)]).toEqual([change, []]);
    await world.pass(2 * DAY);
    expect(types(world)).toEqual(["links.confirmed", "grade.fell"]);
  }));

test("a rule under a path also takes what later scans find there, a malformed link too, and nothing beside it", () =>
  inWorld({}, async (world) => {
    const site = await scanned(world, []);
    await putAside(world, site, { shape: "path", subject: "/old" });
    await putAside(world, site, { subject: "htp:/x" });
    world.web["a.test"].broken = [A, "htp:/x"];
    await world.scan(site);
    await world.pass(2 * DAY);
    expect([urls(world, { site }), types(world), world.ask("getSite", site).score]).toEqual([[], [], 100]);

    world.web["a.test"].broken = [A, "https://a.test/older"];
    await world.scan(site);
    expect(urls(world, { site })).toEqual(["https://a.test/older"]);
  }));

test("on its day it comes back by itself, as standing and with no fall, and its rechecks go on", () =>
  inWorld({}, async (world) => {
    const site = await scanned(world, [], [A]);
    const { until } = await putAside(world, site, { until: "2027-01-14" });
    await world.pass(Date.parse(until) - world.now - MINUTE);
    expect([world.now, urls(world, { site })]).toEqual([MONDAY + 10 * DAY - MINUTE, []]);

    await world.pass(2 * MINUTE);
    expect(world.list("listFindings", { site })).toMatchObject([
      { url: A, change: "standing", state: "suspect" },
    ]);
    expect(world.ask("getSite", site)).toMatchObject({ broken: 1, change: 0, grades: { links: 49 } });
    expect(world.list("listSetAsides", {})).toEqual([]);
    await world.pass(2 * DAY);
    await world.scan(site);
    expect([types(world), world.ask("getSite", site).change]).toEqual([["links.confirmed"], 0]);
  }));

test("a finding that is brought back stays aside if something else covers it", () =>
  inWorld({}, async (world) => {
    const site = await scanned(world, [A, B]);
    const whole = await putAside(world, site, { shape: "path", subject: "/" });
    const one = await putAside(world, site);
    expect(world.list("listSetAsides", { site })).toMatchObject([
      { findings: 1 },
      { shape: "kind", findings: 1 },
    ]);
    world.ask("bringBack", site, one.id);
    expect(urls(world, { site, aside: whole.id })).toEqual([A, B]);
    world.ask("bringBack", site, whole.id);
    expect(urls(world, { site, change: "standing" })).toEqual([A, B]);
    expect(() => world.ask("bringBack", site, whole.id)).toThrow(/nothing set aside/);
  }));

test("setting it aside again changes the reason and the end", () =>
  inWorld({}, async (world) => {
    const site = await scanned(world, [A]);
    const { id } = await putAside(world, site, { until: "2027-01-05" });
    await putAside(world, site, { reason: "For ever" });
    await world.pass(3 * DAY);
    expect(world.list("listSetAsides", {})).toMatchObject([
      { id, reason: "For ever", until: null, findings: 1 },
    ]);
  }));

test("one that goes away while it is set aside is not counted as mended", () =>
  inWorld({}, async (world) => {
    const site = await scanned(world, [A]);
    await putAside(world, site);
    world.web["a.test"].broken = [];
    await world.scan(site);
    expect([world.scans(site).at(-1).findings.mended, urls(world, { site, change: "mended" })]).toEqual([
      0,
      [],
    ]);
    expect(world.list("listSetAsides", {})).toMatchObject([{ findings: 0 }]);
  }));

test("what is set aside while a scan is being graded raises no alert", () =>
  inWorld({}, async (world) => {
    const site = await scanned(world, []);
    world.web["a.test"].unlabelled = 9;
    world.afterFindings = () => world.ask("setAside", site, given({ kind: "image-alt", shape: "kind" }));
    await world.scan(site);
    expect([types(world), world.ask("getSite", site)]).toMatchObject([[], { score: 100, change: 0 }]);
  }));

test("a site that gets another address begins with nothing set aside", () =>
  inWorld({}, async (world) => {
    const site = await scanned(world, [A]);
    world.ask("setAside", site, given({}));
    world.ask("editSite", site, { url: { url: "https://b.test/", schemeGiven: true } });
    await world.pass(HOUR);
    expect([world.list("listSetAsides", {}), world.ask("queueView", 1).regrading]).toEqual([[], 0]);
  }));

test.each([
  ["/old/", "https://a.test/old/"],
  [" old ", "https://a.test/old/"],
  ["/old/*", "https://a.test/old/"],
  ["A.test/old", "https://a.test/old/"],
  ["http://www.a.test/old", "http://www.a.test/old/"],
])("the path %j is read as %s", (subject, stored) =>
  inWorld({}, async (world) => {
    const site = await scanned(world, [A, B]);
    expect(await putAside(world, site, { shape: "path", subject })).toMatchObject({
      subject: stored,
      findings: 1,
    });
  }),
);

test.each([
  [{ until: "2027-01-03" }, /future/],
  [{ until: "9999-12-31" }, /within 100 years/],
  [{ until: "1/2/2027" }, /a day such as/],
  [{ reason: " " }, /must say why/],
  [{ subject: "" }, /which findings/],
  [{ kind: "borken" }, /kind of a finding/],
  [{ shape: "element" }, /finds none/],
  [{ shape: "path", subject: "/old/*.pdf" }, /without a query or a pattern/],
])("%j is refused", (fields, why) =>
  inWorld({}, async (world) => {
    expect(() => world.ask("setAside", world.add("a.test"), given(fields))).toThrow(why);
  }),
);

describe("after a restore", () => {
  test("it still holds, and still ends on its day, when a scan makes the grades since the crawl is gone", () =>
    inWorld({}, async (world) => {
      const site = await scanned(world, [A]);
      const made = await putAside(world, site, { until: "2027-02-01" });
      restore(world, backupOf(world));
      await world.pass(DAY);
      expect([world.list("listSetAsides", {}), urls(world, { site })]).toEqual([[made], []]);
      expect([world.ask("getSite", site).score, world.scans(site).length]).toEqual([100, 2]);

      await world.pass(30 * DAY);
      expect([urls(world, { site }), world.scans(site).length]).toEqual([[A], 3]);
      expect(world.ask("getSite", site)).toMatchObject({ change: null, grades: { links: 49 } });
      expect(types(world)).toEqual(["links.confirmed"]);
    }));

  test("findings follow what is set aside, though that changed while the backup was written", () =>
    inWorld({}, async (world) => {
      const site = await scanned(world, [A, B]);
      const { id } = await putAside(world, site);
      const early = backupOf(world).filter(({ table }) => table === "set_asides");
      world.ask("bringBack", site, id);
      await putAside(world, site, { subject: B });
      restore(world, [...early, ...backupOf(world).filter(({ table }) => table !== "set_asides")]);
      expect([urls(world, { site }), urls(world, { site, aside: id })]).toEqual([[B], [A]]);
    }));
});

test("the findings of a catalogue of version 7 are open, and can be set aside", () =>
  withStorage((storage) => {
    migrate(storage, CATALOGUE_SCHEMA.slice(0, 7));
    const db = new CatalogueDb(storage, {}, () => MONDAY);
    const site = { key: "a.test", url: "https://a.test/", name: "A", tags: "[]", options: "{}", words: "" };
    db.insert("sites", [
      { ...site, guessed: 0, profile: "default", reach: "global", archived: 0, createdAt: 0 },
    ]);
    const from = [{ url: site.url, line: 1, text: "" }];
    for (const [at, url] of [A, B].entries()) {
      db.insert("findings", [
        { site: 1, kind: "broken", url, rank: 0, change: "standing", seen: 1, firstSeenAt: 0 },
      ]);
      const item = JSON.stringify({ kind: "broken", url, from, referrers: at === 0 ? 1 : 50 });
      db.insert("finding_details", [{ finding: at + 1, item }]);
    }
    migrate(storage, CATALOGUE_SCHEMA);
    const open = () => listFindings(db, { limit: 10 }).items.map(({ url, pages }) => [url, pages]);
    expect(open()).toEqual([
      [A, 1],
      [B, null],
    ]);
    setAside(db, 1, given({}));
    expect(open()).toEqual([[B, null]]);
  }));
