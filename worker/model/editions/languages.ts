// Which languages a site has, and which of them each page belongs to.

import { append, commonest, groupBy, remembering, tally } from "../lists.ts";
import { isCommonLanguage, LANGUAGE_NAMES } from "../vocabulary/editions.ts";
import type { Work } from "../work.ts";
import {
  fullTagOf,
  keyOf,
  languageMarksOf,
  languageNamedBy,
  type Mark,
  namesCountry,
  namesLanguage,
  primaryOf,
  tagOf,
} from "./marks.ts";
import type { Site, SitePage } from "./site.ts";
import { hreflangOf, languageOfferOf } from "./switchers.ts";
import { readTranslations, type Translations } from "./translations.ts";

export interface Languages extends Pick<Translations, "ties" | "labels"> {
  /** The tag of the start page's edition, if it is known and the site may have others. */
  start?: string;
  /** By node: the tag of its edition, unless that is the start's. */
  others: Map<number, string>;
  /** By node: the tag that `hreflang` gives a page whose language is no edition. */
  lone: Map<number, string>;
  /** By node: its bare address without the mark of its language. */
  addresses: string[];
  /** The start page is no document, and only leads to the languages. */
  startOnlyChooses: boolean;
}

/** One article in another language, or one that is translated, makes no edition. */
const LEAST_PAGES = 2;
/** A folder such as `/de/` whose pages declare no language, or another, must repeat this much of the site. */
const PARALLEL = { undeclared: 3, contradicted: 5, share: 0.6 };
/** A start page that only chooses a language may have an imprint and the like beside it. */
const MOST_BESIDE_CHOOSER = 3;
/** A start page with fewer links into the languages may only offer them. */
const LEAST_LISTED = 8;
/** Of the pages whose address may name a region, so many are searched for `hreflang`. */
const PAGES_TRIED = 4;
/** A higher similarity means that the server took no notice of the mark. */
const MOST_SIMILAR_TRANSLATION = 0.9;

/** `addresses` are the pages' bare addresses. */
export function* findLanguages(site: Site, addresses: string[]): Work<Languages> {
  const others = new Map<number, string>();
  const lone = new Map<number, string>();
  if (!(yield* mayHaveLanguages(site, addresses)))
    return { others, lone, addresses, ties: [], labels: new Map(), startOnlyChooses: false };

  const marks: Mark[][] = [];
  for (const address of addresses) {
    marks.push(languageMarksOf(address));
    yield;
  }
  const translations = yield* readTranslations(site);
  const { declared, named, ties, labels, unify } = translations;
  const ofMarks = yield* languagesOfMarks(site, addresses, marks, translations);
  const tied = new Set(ties.flat());
  const pages = site.pages.map(({ works, isEmpty }, node): Page => {
    const mark = marks[node]?.find((one) => ofMarks.has(keyOf(one)));
    const tag = named.get(node) ?? (mark && ofMarks.get(keyOf(mark))) ?? declared[node];
    const address = mark?.rest ?? addresses[node] ?? "";
    return {
      node,
      works,
      isEmpty,
      tag: tag && unify(tag),
      address,
      isMarked: Boolean(mark),
      isTied: tied.has(node),
    };
  });
  yield pages.length;

  const editions = editionsAmong(pages, ties);
  const withMarks = new Set(pages.filter(({ isMarked }) => isMarked).map(({ tag }) => tag));
  // Where a language has a folder, a page outside it that only declares that language is an article in it.
  const isInEdition = ({ tag, isMarked, isTied }: Page): boolean =>
    tag !== undefined && editions.has(tag) && (isMarked || isTied || !withMarks.has(tag));
  const { start, startOnlyChooses } = languageOfStart(site, pages, editions, isInEdition);
  for (const page of pages.slice(1)) {
    const { node, tag } = page;
    if (tag === undefined || tag === start) continue;
    if (isInEdition(page)) others.set(node, tag);
    else if (named.has(node)) lone.set(node, tag);
  }
  return {
    start,
    others,
    lone,
    addresses: pages.map(({ address }) => address),
    ties,
    labels,
    startOnlyChooses,
  };
}

/** A page with its language, and its address without the mark of that. It `isTied` if it has a translation that names it. */
interface Page extends Pick<SitePage, "works" | "isEmpty"> {
  node: number;
  tag: string | undefined;
  address: string;
  isMarked: boolean;
  isTied: boolean;
}

/** By each language that is an edition: the pages that an address or a translation puts in it. */
function editionsAmong(pages: Page[], ties: Translations["ties"]): Map<string, Page[]> {
  const besideStart = new Set(ties.filter((tie) => tie.includes(0)).flat());
  const isFront = ({ node, address }: Page): boolean =>
    besideStart.has(node) || address === pages[0]?.address;
  const placed = pages.filter(({ works, isMarked, isTied }) => works && (isMarked || isTied));
  const languages = [...groupBy(placed, ({ tag }) => tag)];
  return new Map(languages.filter(([, members]) => members.length >= LEAST_PAGES || members.some(isFront)));
}

/** A start page stands above the editions if its language has another front, as `/` has in `/en/`, or has nothing else. */
function languageOfStart(
  site: Site,
  all: Page[],
  editions: Map<string, Page[]>,
  isInEdition: (page: Page) => boolean,
): Pick<Languages, "start" | "startOnlyChooses"> {
  const [start, ...pages] = all;
  if (!start || start.isMarked) return { start: start?.tag, startOnlyChooses: false };
  const marked = pages.filter((page) => page.works && page.isMarked && isInEdition(page));
  const fronts = marked.filter(({ address }) => address === start.address);
  const copy = fronts.find(({ node }) => isSame(site, 0, node));
  const own = linkedLanguage(site, all) ?? start.tag ?? copy?.tag;
  const ownFront = fronts.find(({ tag }) => tag === own);
  if (ownFront) return { start: own, startOnlyChooses: !isSame(site, 0, ownFront.node) };

  const beside = pages.filter(
    (page) => page.works && !page.isEmpty && (page.tag === own || !isInEdition(page)),
  );
  const translated = new Set(marked.map(({ address }) => address));
  const others = [...editions].filter(([tag]) => tag !== own);
  const onlyChooses =
    beside.length <= MOST_BESIDE_CHOOSER &&
    !beside.some(({ isTied, address }) => isTied || translated.has(address)) &&
    // A crawl that kept to the start's edition has read only the language that it chose.
    others.length >= (site.asked === "start" ? 1 : 2) &&
    others.every(([, { length }]) => length > beside.length + 1);
  if (!onlyChooses) return { start: own, startOnlyChooses: false };
  const related = others.find(([tag]) => own !== undefined && primaryOf(tag) === primaryOf(own));
  return { start: (related ?? others[0])?.[0], startOnlyChooses: true };
}

/** The language whose mark most of the start page's links carry, as a shop's `?language=en-gb`, if it may be that page's. */
function linkedLanguage({ linksOf }: Site, pages: Page[]): string | undefined {
  const targets = linksOf(0).flatMap((link) => (languageOfferOf(link) ? [] : (pages[link.to] ?? [])));
  const tags = targets.flatMap(({ isMarked, tag }) => (isMarked && tag) || []);
  const tag = commonest(tags);
  // A start page without a language of its own may list the articles of all, and then goes with the largest.
  if (pages[0]?.tag === undefined && new Set(tags).size > 1 && tags.length >= LEAST_LISTED)
    return commonest(pages.flatMap((page) => (page.isMarked && page.tag) || []));
  const own = pages[0]?.tag ?? tag;
  const isMost = 2 * tags.filter((one) => one === tag).length > targets.length;
  return isMost && tags.length >= LEAST_PAGES && primaryOf(own) === primaryOf(tag) ? tag : undefined;
}

const isSame = (site: Site, a: number, b: number): boolean =>
  site.similarity(a, b) > MOST_SIMILAR_TRANSLATION;

/** Spares a plain site the reading of all its links. */
function* mayHaveLanguages({ pages, linksOf }: Site, addresses: string[]): Work<boolean> {
  const declared = new Set(pages.map(({ lang }) => lang).filter(Boolean));
  if (declared.size > 1 || linksOf(0).some(languageOfferOf)) return true;
  const counts = new Map<string, number>();
  const isShared = (word: string): boolean =>
    (isCommonLanguage(word) || LANGUAGE_NAMES.has(word)) && tally(counts, word) >= PARALLEL.undeclared;
  const wordsIn = (address = ""): string[] => address.toLowerCase().split(/[/._?=&-]/);
  // A host's ending, such as `.de`, is on every page.
  const ofStart = wordsIn(addresses[0]);
  let tried = 0;
  for (const [node, address] of addresses.entries()) {
    yield;
    const own = wordsIn(address).filter((word) => !ofStart.includes(word));
    if (own.some(isShared)) return true;
    const mayNameRegion = own.some(({ length }) => length === 2);
    if (mayNameRegion && tried++ < PAGES_TRIED && linksOf(node).some(hreflangOf)) return true;
  }
  return false;
}

interface Marked {
  node: number;
  mark: Mark;
}

/** By a mark's key: the language of the pages that have it, if it is there to say so. */
function* languagesOfMarks(
  site: Site,
  addresses: string[],
  marks: Mark[][],
  { declared, named }: Translations,
): Work<Map<string, string>> {
  const byKey = new Map<string, Marked[]>();
  const byRest = new Map<string, number[]>();
  const namedBy = remembering(languageNamedBy);
  for (const [node, { works }] of site.pages.entries()) {
    yield;
    if (!works) continue;
    append(byRest, addresses[node] ?? "", node);
    for (const mark of marks[node] ?? []) {
      append(byKey, keyOf(mark), { node, mark });
      if (namedBy(mark.word)) append(byRest, mark.rest, node);
    }
  }

  function isParallel(members: Marked[]): boolean {
    const isTranslated = ({ node, mark }: Marked): boolean => {
      const twin = byRest.get(mark.rest)?.find((other) => other !== node);
      return twin !== undefined && !isSame(site, node, twin);
    };
    const least = members.some(({ node }) => declared[node]) ? PARALLEL.contradicted : PARALLEL.undeclared;
    return members.filter(isTranslated).length >= Math.max(least, PARALLEL.share * members.length);
  }

  function languageOf(mark: Mark, members: Marked[]): string | undefined {
    // `/tags/us/` is no edition of an English site, but `/us/` is one if its pages say `en-US`.
    const fits = remembering(
      (tag: string) =>
        namesLanguage(mark, tag) || (namesCountry(mark, tag) && (tag !== declared[0] || tag.includes("-"))),
    );
    const fitting = members.filter(({ node }) => declared[node] && fits(declared[node]));
    const spelt = namedBy(mark.word);
    const isBorneOut = 2 * fitting.length >= members.length || fitting.some(({ node }) => named.has(node));
    if (!isBorneOut) return spelt && isParallel(members) ? spelt : undefined;
    const tag = commonest(fitting.map(({ node }) => declared[node] ?? ""));
    // The pages of `/en-gb/` often say only `en`.
    const inMark = tagOf(mark.word);
    const isFiner = inMark?.startsWith(`${tag}-`) && fullTagOf(inMark) !== fullTagOf(tag);
    return isFiner ? inMark : tag;
  }

  const languages = new Map<string, string>();
  for (const [key, members] of byKey) {
    const language = members[0] && languageOf(members[0].mark, members);
    if (language) languages.set(key, language);
    yield members.length;
  }
  return languages;
}
