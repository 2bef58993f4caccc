import fc from "fast-check";
import { expect, it } from "vitest";
import { CommonWords } from "../../../worker/crawl/analyse/spelling/common-words.ts";

const word = fc.stringMatching(/^[abz]{1,4}$/);

it("has just the words that were added, in either case and wherever they stand", () => {
  fc.assert(
    fc.property(fc.array(word, { maxLength: 40 }), fc.array(word), (added, asked) => {
      const common = new CommonWords();
      for (const each of added) common.add(each);
      for (const each of [...added, ...asked]) {
        expect(common.has(`a${each}b`, 1, each.length + 1)).toBe(added.includes(each));
        expect(common.has(each.toUpperCase(), 0, each.length)).toBe(added.includes(each));
      }
    }),
  );
});

it("does not take a letter with an accent for the one that shares its slot", () => {
  const common = new CommonWords();
  common.add("café");
  expect(common.has("cafi", 0, 4)).toBe(false);
});

it("keeps what it has once it is full, and takes no more", () => {
  const common = new CommonWords();
  const words = Array.from({ length: 10_000 }, (_, n) =>
    `${n}`.replace(/\d/g, (digit) => "abcdefghij"[digit]).padEnd(10, "z"),
  );
  for (const each of words) common.add(each);
  expect([words[0], words.at(-1), "a"].map((each) => common.has(each, 0, each.length))).toEqual([
    true,
    false,
    false,
  ]);
});
