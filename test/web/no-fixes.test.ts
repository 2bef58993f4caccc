import { expect, test } from "vitest";
import { noFixes } from "../../web/sites/words.ts";

test.each([
  [3, 3, "Nothing to fix"],
  [3, 1, "2 sites not graded yet"],
  [3, 0, "Not graded yet"],
  [0, 0, "No site matches"],
])("with no failed check on %i sites, of which %i are graded, To fix says: %s", (sites, graded, title) =>
  expect(noFixes({ sites, graded }).title).toBe(title),
);
