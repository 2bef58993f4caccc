// The pages and files of a crawl that a dead link may have meant.

import { append } from "../lists.ts";
import { type CrawlIndex, NONE, UNLINKED } from "../store/crawl-index.ts";
import { type Id, isPageContent, type Outcome } from "../store/entry.ts";
import { statusOf, verdictOf } from "../store/verdict.ts";
import { isUnderPrefix, withoutQuery } from "../url/scope.ts";
import type { Namesake } from "./dead-links.ts";
import { editionMarksOf } from "./doubts.ts";
import type { Bars, Match } from "./ranking.ts";
import type { Keyed, Rarities } from "./shortlist.ts";
import { type Address, addressIn, keysOf, lettersOf, type Trigrams, type Words, wordsOf } from "./words.ts";

export interface Target extends Address {
  id: Id;
  url: string;
  /** It is a file that is no page. */
  isFile: boolean;
  title: Words;
  heading: Words;
  anchors: Anchor[];
  namesakes: Namesake[];
  /** It was seen to work. One that was not is never suggested, but keeps another from being sure. */
  works: boolean;
  /** Nothing links to this file. */
  isUnlinked: boolean;
  /** It is a copy of another page, or an archive, a tool or the like. */
  isMinor: boolean;
  /** From 0 to 1, by how well it is linked. It decides between targets that fit alike. */
  renown: number;
  /** These are made when it is first compared. */
  editionMarks?: string[];
  trigrams?: Trigrams;
  anchorLetters?: Set<string>;
  anchorsByKey?: Map<string, Anchor[]>;
}

export interface Anchor {
  name: string;
  words: Words;
  letters: string;
  /** Made when it is first compared. */
  trigrams?: Trigrams;
}

export interface Suggestion extends Match {
  url: string;
}

/** The search for what one dead end was meant to be. */
export interface Search {
  bars: Bars;
  /** What to look targets up by. */
  keys(): string[];
  /** The entry of a page that is looked at, whatever its keys. */
  page?: Id;
  /** It may leave out those that score under `least`. */
  matchesIn(target: Target, rarities: Rarities, least: number): Suggestion[];
}

/** Targets by their numbers. Each is made again when it is asked for, since a large site's would not fit in memory. */
export interface Targets {
  count: number;
  at(number: number): Target | undefined;
}

const FILE_ENDING = /\.(?!(?:[sx]?html?|php|aspx?|jsp|mdx?|markdown)$)[a-z][a-z\d]{0,4}$/i;

export const namesFile = (url: string): boolean => FILE_ENDING.test(withoutQuery(url));

/** Whether an answer says that nothing is there. An address that fails in another way may well be right. */
export const isGone = (outcome: Outcome): boolean => [404, 410].includes(statusOf(outcome) ?? 0);

/** The number of an entry's target is its id. The files that are `unlinked` come after those. */
export function targetsOf(index: CrawlIndex, namesakes: Map<Id, Namesake[]>, unlinked: string[]): Targets {
  const { data, start, indexing, roles, entryOf } = index;
  const isMinor = (node: number): boolean =>
    indexing.copyOf(node) !== undefined || (roles[node] !== "content" && roles[node] !== "listing");
  /** `/guide` and `/guide.html` may be one page, which must not be its own rival. */
  function isRespelt(node: number, { steps }: Address): boolean {
    const original = entryOf[indexing.copyOf(node) ?? NONE];
    return original !== undefined && addressIn(data.entry(original).url).steps.join("/") === steps.join("/");
  }

  function at(id: number): Target | undefined {
    if (id >= data.size) return { ...byAddress(id, unlinked[id - data.size] ?? ""), isUnlinked: true };
    const { url, kind, outcome, node } = data.entry(id);
    if (outcome.kind === "redirect" || isGone(outcome) || !isUnderPrefix(start.scope, url)) return undefined;
    const content = data.content(id) ?? {};
    if (content.notFound || (node === null && UNLINKED.has(kind))) return undefined;
    const target = byAddress(id, url);
    if (node !== null && isRespelt(node, target)) return undefined;
    target.works = verdictOf(outcome) === "ok";
    if (!isPageContent(content)) return target;
    target.isFile = false;
    target.title = wordsOf(content.title);
    target.heading = wordsOf(content.heading);
    target.anchors = content.anchors?.map(anchorNamed) ?? [];
    target.namesakes = namesakes.get(id) ?? [];
    target.isMinor = node !== null && isMinor(node);
    const rank = index.rank[node ?? NONE] ?? 0;
    target.renown = rank / (1 + rank);
    return target;
  }
  return { count: data.size + unlinked.length, at };
}

function byAddress(id: Id, url: string): Target {
  const { steps, slug, folders } = addressIn(url);
  return {
    steps,
    slug,
    folders,
    title: [],
    heading: [],
    anchors: [],
    namesakes: [],
    id,
    url,
    isFile: namesFile(url),
    works: true,
    isUnlinked: false,
    isMinor: false,
    renown: 0,
    editionMarks: undefined,
    trigrams: undefined,
    anchorLetters: undefined,
    anchorsByKey: undefined,
  };
}

function anchorNamed(name: string): Anchor {
  const words = wordsOf(name);
  return { name, words, letters: lettersOf(words), trigrams: undefined };
}

export function keysOfAddress({ slug, folders, steps }: Address): string[] {
  return [...keysOfName(slug), ...folders, `/${steps.slice(-2).join("/")}`];
}

export const keysOfName = (words: Words): string[] =>
  keysOf(words.length > 1 ? [...words, lettersOf(words)] : words);
export const keyOfAnchor = (letters: string): string => `#${letters}`;
export const keyOfLinkText = (text: string): string => `>${text}`;

/** Each takes some 70 bytes. */
const MOST_KEPT_KEYS = 100_000;

/** They are gone through twice, and are kept in between if all of them fit. */
export function keysOfTargets(targets: Targets): Keyed {
  const kept: Set<string>[] = [];
  let room = MOST_KEPT_KEYS;
  function keysAt(number: number): Set<string> {
    const target = targets.at(number);
    const keys = target ? keysOfTarget(target) : NO_KEYS;
    room -= keys.size + 1;
    if (room > 0) kept[number] = keys;
    else kept.length = 0;
    return keys;
  }
  return { count: targets.count, keysOf: (number) => kept[number] ?? keysAt(number) };
}

const NO_KEYS = new Set<string>();

function keysOfTarget(target: Target): Set<string> {
  const keys = new Set([...keysOfAddress(target), ...target.title, ...target.heading]);
  for (const { text } of target.namesakes) keys.add(keyOfLinkText(text));
  for (const { words, letters } of target.anchors) {
    keys.add(keyOfAnchor(letters));
    for (const word of words) keys.add(word);
  }
  return keys;
}

export function editionMarksIn(target: Target): string[] {
  target.editionMarks ??= editionMarksOf(target.url);
  return target.editionMarks;
}

/** A key that more of a page's anchors have says little, and would make the work quadratic. */
const MOST_ALIKE = 40;

/** The anchors of a page that have one of these keys. */
export function anchorsWith(keys: string[], target: Target): Set<Anchor> {
  target.anchorsByKey ??= indexOf(target.anchors);
  const found = new Set<Anchor>();
  for (const key of keys) {
    const alike = target.anchorsByKey.get(key);
    if (alike && alike.length <= MOST_ALIKE) for (const anchor of alike) found.add(anchor);
  }
  return found;
}

function indexOf(anchors: Anchor[]): Map<string, Anchor[]> {
  const byKey = new Map<string, Anchor[]>();
  for (const anchor of anchors) {
    append(byKey, keyOfAnchor(anchor.letters), anchor);
    for (const key of keysOfName(anchor.words))
      if (byKey.get(key)?.at(-1) !== anchor) append(byKey, key, anchor);
  }
  return byKey;
}

export function hasAnchor(target: Target, letters: string): boolean {
  target.anchorLetters ??= new Set(target.anchors.map((anchor) => anchor.letters));
  return letters !== "" && target.anchorLetters.has(letters);
}
