// A rare, unknown word is a slip or a name. The evidence for a slip is added up in points.

import { areFormsOfOneWord, isCoinage } from "./coinages.ts";
import { type Edit, editsOf, type Mistake } from "./edits.ts";
import type { RareWord, SiteWords } from "./site-words.ts";

/** The more often people make a mistake, the less likely it is that a name only happens to look like one. */
const MISTAKES: Record<Mistake, number> = {
  swapped: 4.5,
  doubling: 4.5,
  dropped: 3.5,
  confused: 3,
  added: 2,
  replaced: 1.5,
};
/** Names are often a word with another first or last letter, as in "ctype" and "printf". */
const AT_THE_START = -2.5;
const AT_THE_END = -1;
const COINED = -4;
/** People seldom make the same slip in two sentences. */
const TYPED_TWICE = -1;
/** For a fix that the site never uses, and for each doubling of the uses of one that it does. */
const UNUSED = -0.5;
const FAMILIAR = 0.75;
/** Each letter up to this counts 1. Nearly any short string lies one edit from a word, and hardly any long one. */
const MOST_LETTERS = 9;
/** Each doubling of a site's vocabulary beyond this takes 1 off, since it brings more terms that are no slips. */
const SMALL_VOCABULARY = 1000;
const LEAST_EVIDENCE = 7.75;

const MOST_USES_APART = 2;
/** A passage that stands on several pages was typed once, but its word must be this much rarer than the fix. */
const RARER_BY = 3;
const LEAST_PART_USES = 3;

/** The word that a rare one is a slip for. Nothing if it is more likely a name or a term. */
export function chooseFix(word: string, rare: RareWord, site: SiteWords): string | undefined {
  const { fixes, places, forbidden } = rare;
  const wasTypedOnce = places.every(({ text }) => text === places[0]?.text);
  const isRepeated = !forbidden && places.length > MOST_USES_APART;
  if (isRepeated && !wasTypedOnce) return undefined;
  const leastUses = isRepeated ? RARER_BY * places.length : 0;
  const isCoined = rare.isCoined || isCoinage(word, (part) => site.usesOf(part) >= LEAST_PART_USES);
  const ofTheWord =
    Math.min(word.length, MOST_LETTERS) +
    (wasTypedOnce ? 0 : TYPED_TWICE) -
    Math.log2(Math.max(1, site.size / SMALL_VOCABULARY));

  // A forbidden word is surely a mistake, so the only question is which fix is likeliest.
  let best: { fix?: string; evidence: number } = { evidence: forbidden ? -Infinity : LEAST_EVIDENCE };
  for (const edit of editsOf(word, site.letters)) {
    const { fix } = edit;
    const uses = site.usesOf(fix);
    const isWord = fixes.includes(fix) || (uses > 0 && !site.rare.has(fix) && !site.unfit.has(fix));
    if (!isWord || uses < leastUses) continue;
    // The dictionary knows no form of the site's own terms, so it cannot tell which of them exist.
    if (!forbidden && !fixes.includes(fix) && areFormsOfOneWord(word, fix)) return undefined;
    const familiarity = uses > 0 ? FAMILIAR * Math.log2(1 + uses) : UNUSED;
    const evidence = ofTheWord + familiarity + evidenceOf(edit, word, isCoined);
    if (evidence > best.evidence) best = { fix, evidence };
  }
  return best.fix;
}

function evidenceOf({ fix, mistake, at }: Edit, word: string, isCoined: boolean): number {
  // "Occured" can be made of "occur", and is a slip all the same.
  if (mistake === "doubling") return MISTAKES.doubling;
  const isAtEnd = at === Math.max(word.length, fix.length) - 1;
  const position = mistake === "swapped" ? 0 : at === 0 ? AT_THE_START : isAtEnd ? AT_THE_END : 0;
  return MISTAKES[mistake] + position + (isCoined ? COINED : 0);
}
