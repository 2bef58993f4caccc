import { expect, test } from "vitest";
import { inWorld } from "./world.ts";

const pages = (count) => Array.from({ length: count }, (_, n) => `https://a.test/${n}`);
const rules = ["broken", "image-alt", "title"];
const counts = (world, site) => world.scans(site).map(({ findings }) => findings);
const listed = (world, site, change) =>
  world.list("listFindings", { site, change }).map(({ url, change }) => [url, change]);

/** The rows that a scan writes in the catalogue, those of indexes included. */
async function rowsOfScan(world, site) {
  const { sql } = world.db;
  const { exec } = sql;
  let rows = 0;
  sql.exec = (...values) => {
    const cursor = exec(...values);
    rows += cursor.rowsWritten;
    return cursor;
  };
  await world.scan(site);
  sql.exec = exec;
  return rows;
}

test("a finding writes three rows when it is new, and none while it stands", () =>
  inWorld({}, async (world) => {
    const [few, many] = [10, 510].map((count) =>
      world.add(`${count}.test`, { rules, untitled: pages(count) }),
    );
    await world.scan(world.add("first.test", { rules, untitled: pages(1) }));
    const more = [];
    for (const _ of [1, 2, 3]) more.push((await rowsOfScan(world, many)) - (await rowsOfScan(world, few)));
    expect(more.map((rows) => rows / 500)).toEqual([3, 0, 0].map((rows) => expect.closeTo(rows, 1)));
    expect(world.db.number("SELECT count(*) FROM sightings")).toBe(0);
  }));

test("a finding is new for one scan, then stands, is mended, and is new when it returns", () =>
  inWorld({}, async (world) => {
    const [a, b] = pages(2);
    const site = world.add("a.test", { rules });
    const scan = async (...untitled) => {
      world.web["a.test"].untitled = untitled;
      await world.scan(site);
      return listed(world, site);
    };
    expect(await scan(a)).toEqual([[a, "new"]]);
    expect(await scan(a, b)).toEqual([
      [b, "new"],
      [a, "standing"],
    ]);
    expect([listed(world, site, "new"), listed(world, site, "standing")]).toEqual([
      [[b, "new"]],
      [[a, "standing"]],
    ]);
    expect(await scan(b)).toEqual([
      [b, "standing"],
      [a, "mended"],
    ]);
    expect(await scan(a, b)).toEqual([
      [a, "new"],
      [b, "standing"],
    ]);
    expect(counts(world, site)).toEqual([
      { new: 1, standing: 0, mended: 0 },
      { new: 1, standing: 1, mended: 0 },
      { new: 0, standing: 1, mended: 1 },
      { new: 1, standing: 1, mended: 0 },
    ]);
  }));

test("what a cancelled scan saw neither keeps a finding open nor makes one old", () =>
  inWorld({}, async (world) => {
    const [a, b] = pages(2);
    const site = world.add("a.test", { rules, untitled: [a] });
    await world.scan(site);
    world.web["a.test"].untitled = [a, b];
    world.afterFindings = ({ scan }) => world.ask("cancelScan", site, scan);
    await world.scan(site);
    world.afterFindings = () => {};
    world.web["a.test"].untitled = [b];
    await world.scan(site);
    expect(listed(world, site)).toEqual([
      [b, "new"],
      [a, "mended"],
    ]);
  }));

test.each(['say "ä"\\', "nul\0here", "half\ud83d", "007"])(
  "the address %j is one finding in every scan",
  (url) =>
    inWorld({}, async (world) => {
      const site = world.add("a.test", { rules, untitled: [url, url] });
      for (const _ of [1, 2]) await world.scan(site);
      expect(listed(world, site)).toEqual([[url, "standing"]]);
    }),
);
