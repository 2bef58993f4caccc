import type { Region } from "../store/entry.ts";

/** Where in a page something stands. */
export interface Standing {
  readonly region: Region;
  readonly isMainText: boolean;
}

/** A run of text, with its character references decoded. A comment divides one in two. */
export interface PageText {
  readonly text: string;
  /** Where it begins in the source. */
  readonly offset: number;
  readonly standing: Standing;
}

/** By their names in lower case. Of duplicates the first wins, as in a browser. */
export interface Attributes extends Iterable<[name: string, value: string]> {
  readonly size: number;
  /** The traits that any of their names has, if the scan of a page made them. */
  readonly traits?: number;
  has(name: string): boolean;
  get(name: string): string | undefined;
}

/** An element, with what its ancestors and descendants say about it. */
export interface PageElement {
  readonly tag: string;
  readonly attributes: Attributes;
  /** Where the name of its start tag stands in the source, or -1 if that tag is omitted. */
  readonly offset: number;
  readonly line: number;
  readonly standing: Standing;
  readonly parent: PageElement | undefined;
  readonly children: readonly PageNode[];
  /** A screen reader passes over it, as far as markup shows. */
  readonly hidden: boolean;
  /** The nearest `label` around it. */
  readonly label: PageElement | undefined;
  /** There are words inside it. */
  readonly worded: boolean;
  /** Some of those words are not hidden from a screen reader. */
  readonly spoken: boolean;
}

export type PageNode = PageElement | PageText;

export interface PageTree {
  /** Its `html` element. */
  readonly root: PageElement;
  /** In order, those whose start tags are written, except inside a `template`, a `noscript` and the like. */
  readonly elements: readonly PageElement[];
  /** The page has more elements than a tree may. `rest` is the text that comes after them. */
  readonly isCut: boolean;
  readonly rest: string;
}

/** A page as rules about markup see it. */
export interface Markup {
  url: string;
  elements: readonly PageElement[];
  /** All the page's ids, also those past the end of what was read for elements. */
  anchors: string[];
  /** Its media type. */
  type: string;
}

export const isElement = (node: PageNode): node is PageElement => "tag" in node;
export const isHeading = ({ tag }: PageElement): boolean => /^h[1-6]$/.test(tag);

/** Every node inside an element, in order. */
export function descendants({ children }: PageElement, found: PageNode[] = []): PageNode[] {
  for (const child of children) {
    found.push(child);
    if (isElement(child)) descendants(child, found);
  }
  return found;
}

/** The elements inside one that pass a test, without those inside one that does. */
export function findAll(
  { children }: PageElement,
  isWanted: (element: PageElement) => boolean,
  found: PageElement[] = [],
): PageElement[] {
  for (const child of children) {
    if (!isElement(child)) continue;
    if (isWanted(child)) found.push(child);
    else findAll(child, isWanted, found);
  }
  return found;
}

export function isInside({ parent }: PageElement, isWanted: (element: PageElement) => boolean): boolean {
  return parent !== undefined && (isWanted(parent) || isInside(parent, isWanted));
}

export function textOf(node: PageNode): string {
  return isElement(node) ? node.children.map(textOf).join("") : node.text;
}

/** An attribute as a keyword: trimmed, in lower case, and empty if it is absent. */
export function keyword({ attributes }: PageElement, name: string): string {
  return attributes.get(name)?.trim().toLowerCase() ?? "";
}

export function has({ attributes }: PageElement, name: string): boolean {
  const value = attributes.get(name);
  return value !== undefined && /\S/.test(value);
}

export function relationsOf(link: PageElement): string[] {
  return keyword(link, "rel").split(/\s+/);
}

/** Whether the stylesheet that a `link` element names applies on every screen, without being chosen. */
export function isForAnyScreen(link: PageElement): boolean {
  if (link.attributes.has("disabled") || relationsOf(link).includes("alternate")) return false;
  return /^(|all|screen)$/.test(keyword(link, "media"));
}
