import fc from "fast-check";
import { expect, test } from "vitest";
import { SectionTree } from "../../worker/durable/jobs/map/section-tree.ts";
import { unfold } from "../../worker/durable/jobs/map/unfold.ts";
import { atOnce } from "../../worker/model/work.ts";

const treeOf = (count, clickParent, claim = (_) => -1) =>
  atOnce(
    SectionTree.grow({
      count,
      claim,
      clickParent: (id) => (id === 0 ? -1 : clickParent(id)),
      isBroken: (id) => id % 7 === 3,
    }),
  );
const piecesOf = (tree, ...open) => atOnce(unfold(tree, open));
const isOpen = (pieces, id) => pieces.some(({ page, isOpen }) => page === id && isOpen);

function pagesIn(tree, piece) {
  if (piece.kind === "part") return piece.pages.reduce((sum, page) => sum + tree.size(page), 0);
  return piece.isOpen ? 1 : tree.size(piece.page);
}
const total = (tree, pieces) => pieces.reduce((sum, piece) => sum + pagesIn(tree, piece), 0);

test("whatever pages claim, each is drawn or hidden exactly once, and any can be brought out", () => {
  const numbers = fc.array(fc.nat(), { minLength: 1, maxLength: 30 });
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 3000 }),
      numbers,
      numbers,
      fc.nat(),
      (count, clicks, claims, wanted) => {
        const tree = treeOf(
          count,
          (id) => clicks[id % clicks.length] % id,
          (id) => (id % 3 ? (claims[id % claims.length] + (id % 5)) % count : -1),
        );
        const pieces = piecesOf(tree, wanted % count);
        expect(tree.size(0)).toBe(count);
        expect(tree.faults(0)).toBe(Math.floor((count + 3) / 7));
        expect(total(tree, pieces)).toBe(count);
        expect(isOpen(pieces, wanted % count)).toBe(true);
      },
    ),
    { numRuns: 60 },
  );
});

test("a claim wins over the click, even for a parent that is found later, unless claims form a cycle", () => {
  const tree = treeOf(
    6,
    () => 0,
    (id) => ({ 1: 3, 4: 5, 5: 4 })[id] ?? -1,
  );
  expect([1, 2, 3, 4, 5].map((id) => tree.parent(id))).toEqual([3, 0, 0, 0, 4]);
});

test.each([
  ["children of one page", () => 0],
  ["pages in one chain", (id) => id - 1],
  ["orphans", () => -1],
])("100,000 %s open in parts, and stay a few thousand nodes however many are asked for", (_, clickParent) => {
  const tree = treeOf(100_000, clickParent);
  const many = Array.from({ length: 20 }, (_, n) => 99_999 - n * 5000);
  const pieces = piecesOf(tree, ...many);
  expect(piecesOf(tree).length).toBeLessThan(60);
  expect(piecesOf(tree, 77_777).length).toBeLessThan(400);
  expect(pieces.length).toBeLessThan(3000);
  expect(isOpen(pieces, many[0])).toBe(true);
  expect(total(tree, pieces)).toBe(100_000);
});
