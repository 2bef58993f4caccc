import fc from "fast-check";
import { expect, it } from "vitest";
import { CommonWords } from "../../../worker/crawl/analyse/spelling/common-words.ts";

const word = fc.stringMatching(/^[abz]{1,4}$/);

it("ends just the words that were added, with a capital or without and wherever they stand", () => {
  fc.assert(
    fc.property(fc.array(word, { maxLength: 40 }), fc.array(word), (added, asked) => {
      const common = new CommonWords();
      for (const each of added) common.add(each);
      for (const each of [...added, ...asked]) {
        const end = added.includes(each) ? each.length + 1 : 0;
        expect(common.endOfWordAt(`a${each}, b`, 1)).toBe(end);
        expect(common.endOfWordAt(` ${each[0].toUpperCase()}${each.slice(1)}`, 1)).toBe(end);
      }
    }),
  );
});

it("does not take a letter with an accent for the one that shares its slot", () => {
  const common = new CommonWords();
  common.add("café");
  expect(common.endOfWordAt("cafi", 0)).toBe(0);
});

it("keeps what it has once it is full, and takes no more", () => {
  const common = new CommonWords();
  const words = Array.from({ length: 10_000 }, (_, n) =>
    `${n}`.replace(/\d/g, (digit) => "abcdefghij"[digit]).padEnd(10, "z"),
  );
  for (const each of words) common.add(each);
  expect([words[0], words.at(-1), "a"].map((each) => common.endOfWordAt(each, 0))).toEqual([10, 0, 0]);
});
