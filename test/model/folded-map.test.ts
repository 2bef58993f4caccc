import fc from "fast-check";
import { expect, test } from "vitest";
import { SectionTree } from "../../worker/durable/jobs/map/section-tree.ts";
import { unfold } from "../../worker/durable/jobs/map/unfold.ts";
import { atOnce } from "../../worker/model/work.ts";

function treeOf(count, parentOf) {
  const ids = Array.from({ length: count }, (_, id) => id);
  const parents = ids.map((id) => (id === 0 ? -1 : parentOf(id)));
  return new SectionTree(parents, new Set(ids.filter((id) => id % 7 === 3)));
}
const piecesOf = (tree, ...open) => atOnce(unfold(tree, open));
const isOpen = (pieces, id) => pieces.some(({ page, isOpen }) => page === id && isOpen);

function pagesIn(tree, piece) {
  if (piece.kind === "part") return piece.pages.reduce((sum, page) => sum + tree.size(page), 0);
  return piece.isOpen ? 1 : tree.size(piece.page);
}
const total = (tree, pieces) => pieces.reduce((sum, piece) => sum + pagesIn(tree, piece), 0);

test("in any tree, each page is drawn or hidden exactly once, and any can be brought out", () => {
  const numbers = fc.array(fc.nat(), { minLength: 1, maxLength: 30 });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 3000 }), numbers, fc.nat(), (count, parents, wanted) => {
      const tree = treeOf(count, (id) => parents[id % parents.length] % id);
      const pieces = piecesOf(tree, wanted % count);
      expect(tree.size(0)).toBe(count);
      expect(tree.faults(0)).toBe(Math.floor((count + 3) / 7));
      expect(total(tree, pieces)).toBe(count);
      expect(isOpen(pieces, wanted % count)).toBe(true);
    }),
    { numRuns: 60 },
  );
});

test("a section counts its pages even if its head was found after them", () => {
  const tree = treeOf(4, (id) => (id === 3 ? 0 : 3));
  expect([tree.size(3), tree.size(0), tree.children(3)]).toEqual([3, 4, [1, 2]]);
});

test.each([
  ["children of one page", () => 0],
  ["pages at the end of a chain", (id) => Math.min(id - 1, 8)],
  ["orphans", () => -1],
])("100,000 %s open in parts, and stay a few thousand nodes however many are asked for", (_, parentOf) => {
  const tree = treeOf(100_000, parentOf);
  const many = Array.from({ length: 20 }, (_, n) => 99_999 - n * 5000);
  const pieces = piecesOf(tree, ...many);
  expect(piecesOf(tree).length).toBeLessThan(60);
  expect(piecesOf(tree, 77_777).length).toBeLessThan(400);
  expect(pieces.length).toBeLessThan(3000);
  expect(isOpen(pieces, many[0])).toBe(true);
  expect(total(tree, pieces)).toBe(100_000);
});
