// Which languages a site has, and which of them each page belongs to.

import { append, commonest, groupBy, remembering } from "../lists.ts";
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
import type { Site } from "./site.ts";
import { languageOfferOf } from "./switchers.ts";
import { readTranslations, type Translations } from "./translations.ts";

export interface Languages extends Pick<Translations, "ties" | "labels"> {
  /** The tag of the start page's edition, if it is known. */
  start?: string;
  /** By node: the tag of its edition, unless that is the start's. */
  others: Map<number, string>;
  /** By node: the tag that `hreflang` gives a page whose language is no edition. */
  lone: Map<number, string>;
  /** By node: its plain address without the mark of its language. */
  addresses: string[];
  /** The start page is no document, and only leads to the languages. */
  startOnlyChooses: boolean;
}

/** One article in another language, or one that is translated, makes no edition. */
const LEAST_PAGES = 2;
/** A folder such as `/de/` whose pages declare no language, or another, must repeat this much of the site. */
const PARALLEL = { undeclared: 3, contradicted: 5, share: 0.6 };
/** A higher similarity means that the server took no notice of the mark. */
const MOST_SIMILAR_TRANSLATION = 0.9;

/** `addresses` are the pages' plain addresses. */
export function* findLanguages(site: Site, addresses: string[]): Work<Languages> {
  const marks: Mark[][] = [];
  for (const address of addresses) {
    marks.push(languageMarksOf(address));
    yield;
  }
  const languages: Languages = {
    ties: [],
    labels: new Map(),
    others: new Map(),
    lone: new Map(),
    addresses,
    startOnlyChooses: false,
  };
  if (!mayHaveLanguages(site, marks)) return { ...languages, start: tagOf(site.pages[0]?.lang ?? "") };

  const translations = yield* readTranslations(site);
  const { declared, named, ties, labels, unify } = translations;
  const ofMarks = yield* languagesOfMarks(site, addresses, marks, translations);
  const marked = marks.map((own) => own.find((mark) => ofMarks.has(keyOf(mark))));
  const tags = marked.map((mark, node) => {
    const ofMark = mark && ofMarks.get(keyOf(mark));
    const tag = named.get(node) ?? ofMark ?? declared[node];
    return tag && unify(tag);
  });
  const bare = addresses.map((address, node) => marked[node]?.rest ?? address);

  // A page counts for its language if its address or a translation puts it there. `lang` alone is an article's.
  const tied = new Set(ties.flat());
  const placed = [...tags.keys()].filter((node) => marked[node] || tied.has(node));
  const besideStart = new Set(ties.filter((tie) => tie.includes(0)).flat());
  const editions = groupBy(placed, (node) => (site.pages[node]?.works ? tags[node] : undefined));
  for (const [tag, members] of editions) {
    const hasFront = members.some((node) => besideStart.has(node) || bare[node] === bare[0]);
    if (members.length < LEAST_PAGES && !hasFront) editions.delete(tag);
  }

  const withFolder = new Set(placed.filter((node) => marked[node]).map((node) => tags[node]));
  const editionOf = (node: number): string | undefined => {
    const tag = tags[node];
    const belongs = marked[node] || tied.has(node) || !withFolder.has(tag);
    return tag && belongs && editions.has(tag) ? tag : undefined;
  };
  const unplaced = site.pages.filter(({ works }, node) => works && editionOf(node) === undefined).length;
  const chosen = marked[0] ? undefined : chosenByStart(tags[0], editions, unplaced);
  const start = chosen ?? tags[0];
  for (const node of tags.keys()) {
    const tag = node === 0 ? start : editionOf(node);
    if (tag === undefined && named.has(node) && tags[node] !== start)
      languages.lone.set(node, tags[node] ?? "");
    if (tag !== undefined && tag !== start) languages.others.set(node, tag);
  }
  // A start page with a twin in its own language, as `/` has in `/en/`, stands above the editions.
  const hasOwnTwin = bare.some(
    (address, node) => marked[node] && address === bare[0] && tags[node] === start && !isSame(site, 0, node),
  );
  const startOnlyChooses = !marked[0] && (chosen !== undefined || hasOwnTwin);
  return { ...languages, start, ties, labels, addresses: bare, startOnlyChooses };
}

const isSame = (site: Site, a: number, b: number): boolean =>
  site.similarity(a, b) > MOST_SIMILAR_TRANSLATION;

/** Spares a plain site the reading of all its links. */
function mayHaveLanguages({ pages, linksOf }: Site, marks: Mark[][]): boolean {
  const declared = new Set(pages.filter(({ works }) => works).map(({ lang }) => lang));
  if (declared.size > 1 || linksOf(0).some(languageOfferOf)) return true;
  return marks.some((own) => own.some(({ word }) => word.length !== 3));
}

/** The language that stands in for the start's, if the site has next to nothing in that. */
function chosenByStart(
  own: string | undefined,
  editions: Map<string, number[]>,
  unplaced: number,
): string | undefined {
  const others = [...editions].filter(([tag]) => tag !== own);
  const ownPages = own === undefined ? [] : (editions.get(own) ?? []);
  if (others.length < 2 || ownPages.some((node) => node !== 0)) return undefined;
  const isSmallest = others.every(([, { length }]) => length > unplaced + ownPages.length);
  if (!isSmallest) return undefined;
  const related = others.find(([tag]) => own !== undefined && primaryOf(tag) === primaryOf(own));
  return (related ?? others[0])?.[0];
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
