// Which folders of a site are versions of the same pages.

import { append, groupBy } from "../lists.ts";
import { withoutQuery } from "../url/scope.ts";
import { HEAVY_STEP, type Work } from "../work.ts";
import { versionMeant } from "./edition.ts";
import {
  compareVersions,
  isBareNumber,
  isInSeries,
  isOfBook,
  keyOf,
  type Mark,
  versionMarksOf,
} from "./marks.ts";
import type { Site } from "./site.ts";
import { versionOfferOf } from "./switchers.ts";

export interface Versions {
  /** The version that the start page is in or stands for, if its address or a switcher names it. */
  start?: string;
  /** By node: its version, unless that is the start's. */
  others: Map<number, string>;
  /** By node: its address without the mark of its version. */
  addresses: string[];
  /** By version: what a switcher calls it. */
  labels: Map<string, string>;
}

/** A version has this many twins, or one fewer if a switcher leads to them. They are this share of it, or plenty. */
const TWINS = { least: 3, share: 0.5, plenty: 10 };
/** Without a switcher, `/releases/2.7/` needs this many twins with much the same text. */
const LEAST_SIMILAR_IN_SERIES = 10;
const LEAST_SIMILARITY = 0.5;
/** So many of a folder's twins are compared, since each comparison reads two pages. */
const MOST_COMPARED = 40;
/** A site with more is an archive of packages or builds, which no map or list could show as editions. */
const MOST_VERSIONS = 200;
/** The version of the pages that lie in no version's folder, if the start lies in one. */
const UNMARKED = "current";

/** A page, and the mark of a version in its address. */
interface Marked {
  node: number;
  mark: Mark;
}

/** A folder that is a version. */
interface Folder {
  mark: Mark;
  first: number;
  /** The twins of its pages that lie in no such folder. */
  unmarkedTwins: number[];
}

/** `addresses` have lost their languages' marks, and `languages` gives each page's language but for the start's. */
export function* findVersions(
  site: Site,
  addresses: string[],
  languages: Map<number, string>,
): Work<Versions> {
  const versions: Versions = { others: new Map(), addresses, labels: new Map() };
  const marks = yield* marksOfFolders(addresses);
  const marked = marks.flatMap((own, node) =>
    site.pages[node]?.works ? own.map((mark) => ({ node, mark })) : [],
  );
  if (marked.length === 0) return versions;

  const twinsOf = twinFinder(site, addresses, languages, marked);
  const folders = new Map<string, Folder>();
  const candidates = groupBy(marked, ({ mark }) => keyOf(mark));
  for (const [key, members] of candidates) {
    const folder = versionFolder(site, members, twinsOf, marks, versions.labels);
    if (folder) folders.set(key, folder);
    yield folder ? HEAVY_STEP * MOST_COMPARED : members.length;
  }

  // A book may have been written anew, so that one of its editions has no twins.
  const books = new Set(
    [...folders.values()].flatMap(({ mark }) => (isOfBook(mark.word) ? mark.before : [])),
  );
  for (const [key, [first]] of candidates) {
    if (first && !folders.has(key) && isOfBook(first.mark.word) && books.has(first.mark.before))
      folders.set(key, { mark: first.mark, first: first.node, unmarkedTwins: [] });
  }

  if (new Set(Array.from(folders.values(), ({ mark }) => mark.word)).size > MOST_VERSIONS) return versions;

  const markOf = (node: number): Mark | undefined => marks[node]?.find((mark) => folders.has(keyOf(mark)));
  const defaults = new Set<string>();
  for (const siblings of groupBy(folders.values(), ({ mark }) => mark.before).values()) {
    const unmarked = siblings.flatMap(({ unmarkedTwins }) => unmarkedTwins).filter((node) => !markOf(node));
    const hasUnmarked = new Set(unmarked).size >= TWINS.least - 1;
    const main =
      siblings.find(({ first }) => first === 0) ?? (hasUnmarked ? undefined : likeliest(site, siblings));
    if (main) defaults.add(keyOf(main.mark));
    if (main && hasUnmarked) for (const node of unmarked) versions.others.set(node, UNMARKED);
    versions.start ??= main ? main.mark.word : versions.labels.get("");
  }

  versions.addresses = addresses.map((address, node) => {
    const mark = markOf(node);
    if (mark && !defaults.has(keyOf(mark))) versions.others.set(node, mark.word);
    return mark?.rest ?? address;
  });
  return versions;
}

/** By node: its marks, where one in the same place has pages below it. `/page/2` has none, and a site may have very many. */
function* marksOfFolders(addresses: string[]): Work<Mark[][]> {
  const places = new Set<string>();
  for (const address of addresses) {
    for (const { before, rest } of versionMarksOf(address))
      if (withoutQuery(rest) !== before) places.add(before);
    yield;
  }
  const marks: Mark[][] = [];
  for (const address of places.size > 0 ? addresses : []) {
    marks.push(versionMarksOf(address).filter(({ before }) => places.has(before)));
    yield;
  }
  return marks;
}

/** Gives the pages of the same language whose address is that of a page but for its version. */
function twinFinder(
  { pages }: Site,
  addresses: string[],
  languages: Map<number, string>,
  marked: Marked[],
): (page: Marked) => number[] {
  const keyAt = (node: number, address = ""): string => `${languages.get(node)} ${address}`;
  const byRest = new Map<string, number[]>();
  for (const { node, mark } of marked) append(byRest, keyAt(node, mark.rest), node);
  pages.forEach(({ works }, node) => {
    if (works) byRest.get(keyAt(node, addresses[node]))?.unshift(node);
  });
  return ({ node, mark }) =>
    (byRest.get(keyAt(node, mark.rest)) ?? [])
      .slice(0, MOST_COMPARED)
      .filter((other) => addresses[other] !== addresses[node]);
}

/** Judges the pages that have one mark. It adds to `labels` what their switchers call each version. */
function versionFolder(
  site: Site,
  members: Marked[],
  twinsOf: (page: Marked) => number[],
  marks: Mark[][],
  labels: Map<string, string>,
): Folder | undefined {
  const [first] = members;
  if (!first) return undefined;
  const { mark } = first;
  const isAsked = site.asked?.split("/").some((part) => versionMeant(part.toLowerCase(), [mark.word]));
  if (members.length < TWINS.least - 1 && !isAsked) return undefined;
  const paired = members
    .map((page) => ({ ...page, twins: twinsOf(page) }))
    .filter(({ twins }) => twins.length > 0);
  const compared = paired.slice(0, MOST_COMPARED);
  const wordOf = (node: number): string =>
    marks[node]?.find(({ before }) => before === mark.before)?.word ?? "";

  const switches = compared.map(({ node, twins }) => switcherLinks(site, node, twins, wordOf));
  const switched = switches.filter(({ length }) => length > 0).length;
  const isSimilar = (a: number, b: number): boolean => site.similarity(a, b) >= LEAST_SIMILARITY;
  const isNamedAlike = (a: number, b: number): boolean =>
    Boolean(site.headingOf(a)) && site.headingOf(a) === site.headingOf(b);
  const countOf = (test: typeof isSimilar): number =>
    compared.filter(({ node, twins }) => twins.slice(0, TWINS.least).some((twin) => test(node, twin))).length;
  const similar = countOf(isSimilar);
  const alike = Math.max(similar, countOf(isNamedAlike));

  const isMost = (count: number, least: number): boolean =>
    count >= Math.max(least, TWINS.share * compared.length);
  const isProven = isMost(switched, TWINS.least) && isMost(similar, TWINS.least);
  const isSuggested = isInSeries(mark)
    ? isMost(similar, LEAST_SIMILAR_IN_SERIES)
    : isMost(switched, TWINS.least - 1) || isMost(alike, isOfBook(mark.word) ? TWINS.plenty : TWINS.least);
  const isShown = isProven || (isSuggested && !isBareNumber(mark));
  // The newest version may have grown far beyond the others.
  const isParallel = paired.length >= Math.min(TWINS.share * members.length, TWINS.plenty);
  if (!isAsked && !(isShown && (isParallel || isMost(switched, TWINS.least - 1)))) return undefined;

  for (const [word, text] of switches.flat()) if (!labels.has(word)) labels.set(word, text);
  const unmarkedTwins = paired.flatMap(({ twins }) => twins.filter((twin) => wordOf(twin) === ""));
  return { mark, first: first.node, unmarkedTwins };
}

/** The links between a page and its twins that name a version, each with its target's word. An unmarked page has none. */
function switcherLinks(
  site: Site,
  node: number,
  twins: number[],
  wordOf: (node: number) => string,
): [word: string, text: string][] {
  const out = site.linksOf(node).filter(({ to }) => twins.includes(to));
  const back = site.linksOf(twins[0] ?? node).filter(({ to }) => to === node);
  return [...out, ...back].filter(versionOfferOf).map(({ to, text }) => [wordOf(to), text]);
}

/** The version that a start page outside them all stands for: one that it links to, and of those the newest. */
function likeliest(site: Site, siblings: Folder[]): Folder | undefined {
  // A crawl that kept to one version has seen no other.
  if (siblings.length === 1 && site.asked && site.asked !== "start") return undefined;
  const linked = new Set(site.linksOf(0).map(({ to }) => to));
  const isLinked = ({ first }: Folder): number => Number(linked.has(first));
  return siblings.toSorted(
    (a, b) => isLinked(b) - isLinked(a) || compareVersions(a.mark.word, b.mark.word),
  )[0];
}
