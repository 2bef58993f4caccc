// Pairs the pages that a site has lost with those that took their place. It goes by what a saved graph holds.

import type { GraphNode, GraphPages } from "../graph/graph.ts";
import { tally } from "../lists.ts";
import { swapsWord } from "../mending/doubts.ts";
import { type Bars, isSure, keepBest, type Match, SAME, weighed } from "../mending/ranking.ts";
import { type Keyed, raritiesIn, shortlistsOf } from "../mending/shortlist.ts";
import {
  type Address,
  addressIn,
  isNumber,
  keysOf,
  likeness,
  numbersDiffer,
  type WeightOf,
  type Words,
  wordsOf,
} from "../mending/words.ts";
import { HEAVY_STEP, type Work } from "../work.ts";
import { bandsOf, SiteTexts } from "./texts.ts";

export interface Successor {
  page: GraphNode;
  confidence: "sure" | "likely";
  /** What the two pages share, as in "The same text and title". */
  reason: string;
}

export interface Migration {
  /** Pages of the earlier crawl. */
  gone: GraphNode[];
  later: GraphPages;
  /** Whether a working page of the later crawl may be a successor. */
  mayFollow?(page: GraphNode): boolean;
  /** The page that the earlier crawl had at the address of a later one. */
  formerAt(page: GraphNode): GraphNode | undefined;
}

/** Each sign says from 0 to 1 how alike two pages are in one way. `links` is about the texts of the links to them. */
const WEIGHTS = { text: 1, links: 0.55, title: 0.35, slug: 0.3, folders: 0.05 };
const BARS: Bars = { likely: 0.25, sure: 0.6, margin: 0.2 };
/** What is left of the score of a page that has a predecessor already, that only sounds alike, or that is a twin. */
const LEFT = { merged: 0.8, taken: 0.5, unrelated: 0.7, otherEdition: 0.7 };
/** Texts that are less alike have nothing to do with each other. */
const SIMILAR = 0.08;
/** A graph of an earlier release has no sketches. The same title then stands for a text that is this alike. */
const TEXT_BY_TITLE = 0.45;
/** A word that says less is on most pages, as the site's name and version are in titles. */
const LEAST_TELLING = 0.5;
/** A link's text may now lead to so many pages, and still tell. */
const MOST_NAMESAKES = 2;

type Signs = Record<keyof typeof WEIGHTS, number>;

interface Described extends Address {
  node: GraphNode;
  title: Words;
  h1: Words;
  links: string[];
}

interface PageMatch extends Match {
  page: GraphNode;
  signs: Signs;
}

interface Lost extends Described {
  best: PageMatch[];
}

interface Site {
  weightOf: WeightOf;
  texts: SiteTexts;
  editions: Set<string | undefined>;
}

/** A page that has no successor is left out. Several may have the same one. */
export function* findSuccessors(migration: Migration): Work<Map<GraphNode, Successor>> {
  const { gone, later, mayFollow = () => true, formerAt } = migration;
  const successors = new Map<GraphNode, Successor>();
  if (gone.length === 0) return successors;
  const pages = later.nodes.filter((page) => page.verdict === "ok" && mayFollow(page));
  const rarities = yield* raritiesIn(keyed(pages));
  const lists = yield* shortlistsOf(keyed(gone), keyed(pages), rarities);
  const { countOf, weightOf } = rarities;
  const site = { weightOf, texts: new SiteTexts(), editions: new Set(pages.map(({ edition }) => edition)) };
  for (const { sketch } of [...gone, ...pages]) {
    if (sketch) site.texts.add(sketch);
    yield;
  }

  const lost = yield* lostOf(gone, countOf);
  for (const [at, numbers] of lists.byPage()) {
    const page = described(pages[at] as GraphNode);
    const former = formerAt(page.node);
    // Only a link that has changed its target tells.
    page.links = page.links.filter((link) => !former || !linksOf(former).includes(link));
    const seekers = numbers.map((number) => lost[number] as Lost);
    yield* offer(page, former !== undefined, seekers, site);
  }

  // A crawl that stopped early may not have come to the real successor.
  const isWhole = later.graph.stop === "complete";
  for (const { node, best } of lost) {
    const [first] = best;
    if (!first || first.score < BARS.likely) continue;
    const isCertain = isSure(best, BARS) && !hasLookAlike(best) && (isWhole || first.signs.text >= SAME);
    const reason = reasonFor(first.signs);
    successors.set(node, { page: first.page, confidence: isCertain ? "sure" : "likely", reason });
  }
  return successors;
}

/** A link's text that leads to many pages, as "Next" does, says nothing of any. */
function* lostOf(gone: GraphNode[], countOf: (key: string) => number): Work<Lost[]> {
  const lost: Lost[] = [];
  const counts = new Map<string, number>();
  for (const node of gone) {
    const page = described(node);
    for (const link of page.links) tally(counts, link);
    lost.push({ ...page, best: [] });
    yield HEAVY_STEP;
  }
  const isTelling = (link: string): boolean => counts.get(link) === 1 && countOf(link) <= MOST_NAMESAKES;
  for (const page of lost) page.links = page.links.filter(isTelling);
  return lost;
}

const linksOf = (node: GraphNode): string[] => node.linkHashes?.split(" ").map((hash) => `>${hash}`) ?? [];

function described(node: GraphNode): Described {
  const links = linksOf(node);
  return { node, ...addressIn(node.url), title: wordsOf(node.title), h1: wordsOf(node.h1), links };
}

function keyed(nodes: GraphNode[]): Keyed {
  return {
    count: nodes.length,
    keysOf(at) {
      const { node, slug, folders, title, h1, links } = described(nodes[at] as GraphNode);
      const text = [`=${node.textHash}`, ...bandsOf(node.sketch)];
      return new Set([...keysOf([...slug, ...title]), ...folders, ...h1, ...links, ...text]);
    },
  };
}

/** A page that was there before, or that is plainly another's successor, is less likely to be this one's. */
function* offer(page: Described, wasThere: boolean, seekers: Lost[], site: Site): Work<void> {
  const matches: [Lost, PageMatch][] = [];
  let claim = wasThere ? Infinity : 0;
  for (const old of seekers) {
    yield HEAVY_STEP;
    // A twin in another edition is not the page, unless the whole edition has been renamed or retired.
    if (old.node.edition !== page.node.edition && wasThere && site.editions.has(old.node.edition)) continue;
    const match = matchOf(old, page, site);
    if (!match) continue;
    matches.push([old, match]);
    claim = Math.max(claim, match.score);
  }
  for (const [{ best }, match] of matches) {
    const isTaken = claim - match.score > BARS.margin;
    const isMerged = match.signs.text >= SAME || match.signs.links > 0;
    match.isDoubted ||= isTaken && !isMerged;
    const left = isMerged ? LEFT.merged : LEFT.taken;
    match.score *= left + (1 - left) * (match.score / claim) ** 2;
    keepBest(best, match);
  }
}

function matchOf(old: Described, page: Described, site: Site): PageMatch | undefined {
  const { weightOf } = site;
  const text = textLikeness(old.node, page.node, site);
  const signs = {
    text: text ?? 0,
    links: Math.sqrt(old.links.filter((link) => page.links.includes(link)).length / (old.links.length || 1)),
    title: Math.max(likeness(old.title, page.title, weightOf), likeness(old.h1, page.h1, weightOf)),
    slug: old.slug.every(isNumber) ? 0 : likeness(old.slug, page.slug, weightOf),
    folders: likeness(old.folders, page.folders, weightOf),
  };
  const isOtherNumber = isNumberedOtherwise(old, page, weightOf);
  if (isOtherNumber && signs.text < 1 && signs.links === 0) return undefined;

  let score = weighed(signs, WEIGHTS);
  if (text === undefined) score += TEXT_BY_TITLE * signs.title ** 2;
  const hasOtherText = text !== undefined && text < SIMILAR;
  if (hasOtherText && signs.links === 0 && signs.title < SAME) score *= LEFT.unrelated;
  const isOtherEdition = old.node.edition !== page.node.edition && site.editions.has(old.node.edition);
  if (isOtherEdition) score *= LEFT.otherEdition;
  // Without the text, it takes the whole name, or the links and some of the name.
  const names = signs.title + signs.slug;
  const isOnlyHinted = hasOtherText && names < (signs.links > 0 ? SAME / 2 : 2 * SAME);
  const isDoubted = isOtherNumber || isOtherEdition || isOnlyHinted || isSibling(old, page, signs);
  return score > 0 ? { page: page.node, signs, score, isDoubted } : undefined;
}

/** The pages for Windows and for Linux, or for this year's fair and the last, may differ in little but their names. */
function isSibling(old: Described, page: Described, { text, links }: Signs): boolean {
  if (text === 1) return false;
  const isNumbered = [...old.slug, ...page.slug].every(isNumber) && numbersDiffer(old.slug, page.slug);
  if (isNumbered && old.folders.join() === page.folders.join()) return true;
  const isNamed = [old, page].every(({ slug, title }) => slug.some((word) => title.includes(word)));
  // Chapters are renumbered.
  const swaps = (name: "slug" | "title"): boolean =>
    swapsWord(withoutNumbers(old[name]), withoutNumbers(page[name]));
  return isNamed && links === 0 && swaps("slug") && swaps("title");
}

const withoutNumbers = (words: Words): Words => words.filter((word) => !isNumber(word));

/** Nothing if it is not known. */
function textLikeness(old: GraphNode, page: GraphNode, { texts }: Site): number | undefined {
  if (!old.words || !page.words) return undefined;
  if (old.textHash === page.textHash) return 1;
  return old.sketch && page.sketch ? Math.min(texts.likeness(old.sketch, page.sketch), 0.99) : undefined;
}

/** The number that a title begins with is that of its chapter, which changes as others are added. */
function isNumberedOtherwise(old: Described, page: Described, weightOf: WeightOf): boolean {
  const names = old.h1.length > 0 && page.h1.length > 0 ? [old.h1, page.h1] : [old.title, page.title];
  const [before = [], after = []] = names.map((words) =>
    words.filter((word) => weightOf(word) > LEAST_TELLING),
  );
  const isChapter = [before, after].every(([, second = "0"]) => !isNumber(second)) && before[1] === after[1];
  return isChapter ? numbersDiffer(before.slice(1), after.slice(1)) : numbersDiffer(before, after);
}

/** Pages that are filled into one form have much the same text. Then only a name tells which is the successor. */
function hasLookAlike([first, ...others]: PageMatch[]): boolean {
  if (!first || first.signs.text === 1) return false;
  const { text, title, slug, links } = first.signs;
  const isNamed = Math.max(title, slug) >= SAME || links > 0;
  return !isNamed && others.some(({ signs }) => signs.text > text - BARS.margin);
}

const NOUNS: [keyof Signs, string][] = [
  ["text", "text"],
  ["title", "title"],
  ["slug", "file name"],
];

function reasonFor(signs: Signs): string {
  const listed = (isMeant: (sign: number) => boolean): string =>
    NOUNS.filter(([sign]) => isMeant(signs[sign]))
      .map(([, noun]) => noun)
      .join(", ")
      .replace(/, (?!.*,)/, " and ");
  const [same, similar] = [listed((sign) => sign === 1), listed((sign) => sign < 1 && sign > 0.3)];
  const parts = [
    same && `the same ${same}`,
    similar && `a similar ${similar}`,
    signs.links > 0 && signs.text < SAME && "links that kept their text now lead here",
  ];
  const reason = parts.filter(Boolean).join("; ") || "some of the same text";
  return reason.charAt(0).toUpperCase() + reason.slice(1);
}
