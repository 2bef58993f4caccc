// What each element holds, worked out once, so that no question about an element has to search it.

import { FNV_PRIME } from "../../../model/fingerprint.ts";
import { isElement, isHeading, type PageElement, type PageNode } from "../../../model/markup/elements.ts";
import { wordsIn } from "../../../model/text.ts";
import { INLINE_TAGS } from "../../parse/html/main-text.ts";
import { SHORTEST_PROSE } from "../../parse/html/regions.ts";

/** Text is counted in characters, without white space. */
export interface Weight {
  text: number;
  digits: number;
  /** The text of links and controls. */
  linkText: number;
  links: number;
  /** Those of its links that lead to a place in the same page. */
  jumps: number;
  prose: number;
  /** The plain text that an inline element adds to the block around it. */
  loose: number;
  code: number;
  tables: number;
  headerCells: number;
  headings: number;
  /** Its `h1` and `main` elements. */
  titles: number;
  images: number;
  formulas: number;
  opensWithHeading: boolean;
  /** The same for two elements with the same text. */
  hash: number;
  /** Its text, if that is short. */
  label: string;
}

/** Markdown has no spelling for the text in these. */
export const UNSPELLED: ReadonlySet<string> = new Set(
  wordsIn(`head title script style template svg canvas iframe embed video audio select textarea datalist noframes
    noembed annotation annotation-xml rp`),
);
export const LONGEST_LABEL = 200;

export const isMain = ({ tag, attributes }: PageElement): boolean =>
  tag === "main" || attributes.get("role") === "main";

const weights = new WeakMap<PageElement, Weight>();

export function weigh(element: PageElement): Weight {
  let weight = weights.get(element);
  if (!weight) {
    weight = sumOf(element);
    weights.set(element, weight);
  }
  return weight;
}

/** The text of a short element, and nothing of a long one. */
export function labelOf(element: PageElement): string {
  const { text, label } = weigh(element);
  return text > LONGEST_LABEL ? "" : label.replace(/\s+/g, " ").trim();
}

/** The text that stands in an element itself. */
export const plainText = ({ children }: PageElement): string =>
  children.map((child) => (isElement(child) ? "" : child.text)).join("");

export const hasWords = (node: PageNode): boolean => !isElement(node) && /\S/.test(node.text);

function sumOf(element: PageElement): Weight {
  const { tag, attributes, children } = element;
  const sum: Weight = {
    text: 0,
    digits: 0,
    linkText: 0,
    links: 0,
    jumps: 0,
    prose: 0,
    loose: 0,
    code: Number(tag === "pre"),
    tables: Number(tag === "table"),
    headerCells: Number(tag === "th"),
    headings: Number(isHeading(element)),
    titles: Number(tag === "h1" || isMain(element)),
    images: Number(tag === "img"),
    formulas: Number(tag === "math"),
    opensWithHeading: isHeading(element),
    hash: 0,
    label: "",
  };
  if (UNSPELLED.has(tag)) return sum;
  for (const child of children) {
    if (isElement(child)) addWeight(sum, weigh(child));
    else addText(sum, child.text);
  }
  if (tag === "a" ? attributes.has("href") : tag === "button" || tag === "label") {
    sum.links++;
    if (attributes.get("href")?.startsWith("#")) sum.jumps++;
    sum.linkText = sum.text;
    sum.prose = 0;
    sum.loose = 0;
  } else if (!INLINE_TAGS.has(tag)) {
    if (sum.loose >= SHORTEST_PROSE || tag === "pre") sum.prose += sum.loose;
    sum.loose = 0;
    sum.label += " ";
  }
  return sum;
}

const mixed = (hash: number, more: number): number => (Math.imul(hash, FNV_PRIME) + more) | 0;

function addWeight(sum: Weight, part: Weight): void {
  sum.opensWithHeading ||= sum.text === 0 && part.opensWithHeading;
  sum.text += part.text;
  sum.digits += part.digits;
  sum.linkText += part.linkText;
  sum.links += part.links;
  sum.jumps += part.jumps;
  sum.prose += part.prose;
  sum.loose += part.loose;
  sum.code += part.code;
  sum.tables += part.tables;
  sum.headerCells += part.headerCells;
  sum.headings += part.headings;
  sum.titles += part.titles;
  sum.images += part.images;
  sum.formulas += part.formulas;
  if (part.text > 0) sum.hash = mixed(sum.hash, part.hash);
  if (sum.text <= LONGEST_LABEL) sum.label += part.text > 0 ? part.label : part.label && " ";
}

function addText(sum: Weight, text: string): void {
  let length = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code <= 0x20 || code === 0xa0) continue;
    length++;
    sum.hash = mixed(sum.hash, code);
    if (code >= 0x30 && code <= 0x39) sum.digits++;
  }
  sum.text += length;
  sum.loose += length;
  if (sum.text <= LONGEST_LABEL)
    sum.label += text.length > LONGEST_LABEL ? text.replace(/[\s\p{Cc}]+/gu, " ") : text;
}
