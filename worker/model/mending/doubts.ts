// Two names may read much alike, and yet be those of two things. These are the ways in which that shows.

import {
  bareAddress,
  isBareNumber,
  languageMarksOf,
  languageNamedBy,
  versionMarksOf,
} from "../editions/marks.ts";
import { hostOf } from "../url/scope.ts";
import type { DeadLinks } from "./dead-links.ts";
import { isNumber, type Words, wordLikeness } from "./words.ts";

/** The languages and versions that an address names. */
export function editionMarksOf(url: string): string[] {
  const address = bareAddress(url);
  const languages = languageMarksOf(address).filter(({ word }) => languageNamedBy(word));
  const versions = versionMarksOf(address).filter((mark) => !isBareNumber(mark));
  return [hostOf(url), ...[...languages, ...versions].map(({ word }) => word)];
}

/** Takes the marks of addresses. A link that names no edition may mean that of its `holder`. It never means another. */
export function isOtherEdition(meant: string[], found: string[], holder = meant): boolean {
  const isKept = meant.every((mark) => found.includes(mark));
  return !isKept || found.some((mark) => !meant.includes(mark) && !holder.includes(mark));
}

/**
 * Whether the link says twice, in its address and in its text, what its supposed target does not say.
 * Then "uninstall" is no slip for "install". A word may still have gained or lost an ending.
 */
export function insistsOnOther(name: Words, { texts }: DeadLinks, found: Words): boolean {
  const letters = found.join("");
  const isFound = (word: string): boolean =>
    found.some((other) => word === other || (!isNumber(word) && isInflected(word, other))) ||
    (!isNumber(word) && isRespaced(word, found, letters));
  // An address runs together what a text keeps apart: `#rendertracked` and "renderTracked".
  const isRunIn = (word: string): boolean =>
    word.length >= SHORTEST_STEM && name.some((run) => run.includes(word));
  return [...texts.values()]
    .flat()
    .some((word) => !isFound(word) && (name.includes(word) || (isRunIn(word) && !letters.includes(word))));
}

const SHORTEST_STEM = 4;

function isInflected(a: string, b: string): boolean {
  const stem = Math.max(Math.min(a.length, b.length) - 1, SHORTEST_STEM);
  return a.length >= stem && a.slice(0, stem) === b.slice(0, stem);
}

/** Whether a word is several of the others, run together. */
function isRespaced(word: string, words: Words, letters: string): boolean {
  return letters.includes(word) && words.some((first) => first !== word && word.startsWith(first));
}

/** Whether each name has a word that the other lacks, as "REST routing" and "runtime routing" do. */
export function swapsWord(a: Words, b: Words): boolean {
  const lacks = (one: Words, other: Words): boolean =>
    one.some((word) => !other.join("").includes(word) && !other.some((each) => wordLikeness(word, each) > 0));
  return lacks(a, b) && lacks(b, a);
}

/** Whether a name has a number that the other lacks. */
export function losesNumber(name: Words, found: Words): boolean {
  return name.some((word) => isNumber(word) && !found.includes(word));
}

const LONGEST_PREFIX = 4;

/** Whether one name is the other with a few letters before a word. In most languages that makes its opposite. */
export function differsByPrefix(a: Words, b: Words): boolean {
  const isPrefixed = (long: string, short: string): boolean =>
    long !== short && long.length - short.length <= LONGEST_PREFIX && long.endsWith(short) && !isNumber(long);
  const isEither = (one: string, other: string): boolean => isPrefixed(one, other) || isPrefixed(other, one);
  if (a.join("") === b.join("")) return false;
  const [onlyA, onlyB] = [a.filter((word) => !b.includes(word)), b.filter((word) => !a.includes(word))];
  return isEither(a.join(""), b.join("")) || onlyA.some((one) => onlyB.some((other) => isEither(one, other)));
}
