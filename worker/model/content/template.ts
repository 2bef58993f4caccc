// What a site repeats on its pages is its template, whatever its markup says.

import { fingerprint } from "../fingerprint.ts";
import { tally } from "../lists.ts";

/** The fingerprints of the template's blocks. */
export type Template = ReadonlySet<number>;

/** What stands on this many pages was not typed into each of them. */
const LEAST_PAGES = 5;
/** A small site has fewer pages to show it on. */
const LEAST_ON_SMALL_SITE = 3;
/** Amid a page's own text, anything shorter is a label, such as "Returns:". */
const LONGEST_LABEL = 20;
const SHORTEST_TEXT = 60;

/** Whether a link, an image or an edit that so many pages share comes from a template, if only a section's. */
export function isInTemplate(pages: number, pagesOfSite = Infinity): boolean {
  return pages >= LEAST_PAGES || isOnMostPages(pages, pagesOfSite);
}

/** Whether it comes from the whole site's template. Only that is sure enough to leave anything out. */
export function isOnMostPages(pages: number, pagesOfSite: number): boolean {
  return pages >= LEAST_ON_SMALL_SITE && pages > pagesOfSite / 2;
}

export function findTemplate(pages: Iterable<string[]>): Template {
  const counts = new Map<number, number>();
  let total = 0;
  for (const blocks of pages) {
    total++;
    for (const key of new Set(blocks.map(keyOf))) tally(counts, key);
  }
  const common = [...counts].filter(([, count]) => isOnMostPages(count, total));
  return new Set(common.map(([key]) => key));
}

/**
 * A template stands around a page's own text, so what is repeated in the midst of that stays, as a warning may be.
 * So do code, and the headings and labels of the page's own text. A page that is all template stays whole.
 */
export function withoutTemplate(blocks: string[], template: Template): string[] {
  const isOwn = blocks.map((block) => block.includes("```") || !template.has(keyOf(block)));
  const firstOwn = isOwn.indexOf(true);
  if (firstOwn === -1) return blocks;
  const isOwnText = (block: string, at: number): boolean => Boolean(isOwn[at]) && isSubstantial(block);
  const last = blocks.findLastIndex(isOwnText);
  if (last !== -1) isOwn.fill(true, blocks.findIndex(isOwnText), last);

  const kept: string[] = [];
  /** Going backwards: a heading of a lower level than this has something kept in its section. */
  let deepest = 0;
  let isNextKept = false;
  for (const [at, block] of [...blocks.entries()].reverse()) {
    const level = /^#{1,6}(?= )/.exec(block)?.[0].length;
    const isLabel: boolean = block.length <= LONGEST_LABEL && at > firstOwn && isNextKept;
    isNextKept = isOwn[at] || (level ? level < deepest && (isNextKept || at > firstOwn) : isLabel);
    if (isNextKept) kept.push(block);
    if (level) deepest = isNextKept ? level : Math.min(deepest, level);
    else if (isNextKept) deepest = Infinity;
  }
  return kept.reverse();
}

const LINK_TARGET = /\]\((?:\\.|[^\s()\\])*\)/g;

/** More than a date, a name or the way to the next page. */
function isSubstantial(block: string): boolean {
  return (
    /^(#|```|\|)/.test(block) ||
    block.replace(LINK_TARGET, "]").replace(/\[[^[\]]*\]/g, "").length >= SHORTEST_TEXT
  );
}

/** A link of the template may lead elsewhere on each page, as "Edit this page" does. An image is known by its address. */
const keyOf = (block: string): number =>
  fingerprint(block.includes("![") ? block : block.replace(LINK_TARGET, "]"));
