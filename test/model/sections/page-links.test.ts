import fc from "fast-check";
import { expect, it } from "vitest";
import { PageLinks } from "../../../worker/model/store/pages/page-links.ts";

function expectToHold(written) {
  const links = new PageLinks(written.length);
  for (const targets of written) links.add(targets);
  const ids = [...written.keys()];
  const wanted = written.map((targets, page) => ids.filter((id) => id !== page && targets.includes(id)));
  expect(ids.map((page) => links.from(page))).toEqual(wanted);
  expect(ids.map((page) => ids.filter((id) => links.has(page, id)))).toEqual(wanted);
  expect(ids.map((page) => links.countFrom(page))).toEqual(wanted.map(({ length }) => length));
  expect([...links.received((page) => page + 1)]).toEqual(
    ids.map((id) => wanted.reduce((sum, targets, page) => sum + (targets.includes(id) ? page + 1 : 0), 0)),
  );
}

it("holds any links, without repeats or those of a page to itself", () => {
  const targets = fc.array(fc.integer({ min: -1, max: 11 }), { maxLength: 20 });
  fc.assert(fc.property(fc.array(targets, { minLength: 12, maxLength: 12 }), expectToHold));
});

it("holds more links than one block has room for", () => {
  const ids = Array.from({ length: 300 }, (_, id) => id);
  expectToHold(ids.map((page) => ids.filter((id) => (id + page) % 4 !== 0)));
});
