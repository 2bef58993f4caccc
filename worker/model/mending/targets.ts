// The pages and files of a crawl that a dead link may have meant.

import { append } from "../lists.ts";
import { type CrawlIndex, NONE, UNLINKED } from "../store/crawl-index.ts";
import { type Id, isPageContent, type Outcome } from "../store/entry.ts";
import { statusOf, verdictOf } from "../store/verdict.ts";
import { isUnderPrefix, withoutQuery } from "../url/scope.ts";
import type { Namesake } from "./dead-links.ts";
import type { Bars, Match } from "./ranking.ts";
import type { Rarities } from "./shortlist.ts";
import { type Address, addressIn, keysOf, lettersOf, type Words, wordsOf } from "./words.ts";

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
}

export interface Anchor {
  name: string;
  words: Words;
  letters: string;
  /** Made when it is first compared. */
  trigrams?: Set<string>;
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
  matchesIn(target: Target, rarities: Rarities): Suggestion[];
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
  const lists = { title: [], heading: [], anchors: [], namesakes: [] };
  return {
    ...addressIn(url),
    ...lists,
    id,
    url,
    isFile: namesFile(url),
    works: true,
    isUnlinked: false,
    isMinor: false,
    renown: 0,
  };
}

function anchorNamed(name: string): Anchor {
  const words = wordsOf(name);
  return { name, words, letters: lettersOf(words) };
}

export function keysOfAddress({ slug, folders, steps }: Address): string[] {
  return [...keysOfName(slug), ...folders, `/${steps.slice(-2).join("/")}`];
}

export const keysOfName = (words: Words): string[] =>
  keysOf(words.length > 1 ? [...words, lettersOf(words)] : words);
export const keyOfAnchor = (letters: string): string => `#${letters}`;
export const keysOfAnchors = (names: Words[]): string[] =>
  names.map((words) => keyOfAnchor(lettersOf(words)));
export const keyOfLinkText = (text: string): string => `>${text}`;

export function keysOfTarget(target: Target): string[] {
  const keys = [...keysOfAddress(target), ...target.title, ...target.heading];
  for (const { text } of target.namesakes) keys.push(keyOfLinkText(text));
  for (const { words, letters } of target.anchors) keys.push(keyOfAnchor(letters), ...words);
  return keys;
}

/** A key that more of a page's anchors have says little, and would make the work quadratic. */
const MOST_ALIKE = 40;
const anchorIndexes = new WeakMap<Target, Map<string, Anchor[]>>();

/** The anchors of a page that have one of these keys. */
export function anchorsWith(keys: string[], target: Target): Set<Anchor> {
  let byKey = anchorIndexes.get(target);
  if (!byKey) {
    byKey = new Map();
    for (const anchor of target.anchors)
      for (const key of new Set([...keysOfName(anchor.words), keyOfAnchor(anchor.letters)]))
        append(byKey, key, anchor);
    anchorIndexes.set(target, byKey);
  }
  const lists = keys.map((key) => byKey.get(key) ?? []);
  return new Set(lists.filter(({ length }) => length <= MOST_ALIKE).flat());
}
