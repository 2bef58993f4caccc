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
function editionMarksOf(url: string): string[] {
  const address = bareAddress(url);
  const languages = languageMarksOf(address).filter(({ word }) => languageNamedBy(word));
  const versions = versionMarksOf(address).filter((mark) => !isBareNumber(mark));
  return [hostOf(url), ...[...languages, ...versions].map(({ word }) => word)];
}

/** A link that names no edition may mean that of its own page. It never means another. */
export function isOtherEdition(linked: string, target: string, holding = linked): boolean {
  const [meant = [], found = [], holder = []] = [linked, target, holding].map(editionMarksOf);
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
  return name.some((word) => !isFound(word) && [...texts.values()].some((text) => text.includes(word)));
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
