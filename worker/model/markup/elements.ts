const HIDING_STYLE = /(^|;)\s*(display\s*:\s*none|visibility\s*:\s*(hidden|collapse))/i;
const NAMING_ATTRIBUTES = ["aria-label", "alt", "title", "aria-labelledby"];

/** An element, with what its ancestors and descendants say about it. */
export interface PageElement {
  tag: string;
  /** The line of the source on which its start tag begins. */
  line: number;
  /** All the text inside it, as a range of its page's runs of text. */
  text: { runs: readonly string[]; start: number; end: number };
  /** By its attributes' names, in lower case. */
  attributes: ReadonlyMap<string, string>;
  parent: PageElement | undefined;
  /** A screen reader passes over it, as far as markup shows. */
  hidden: boolean;
  /** The nearest `label` around it. */
  label: PageElement | undefined;
  /** There are words inside it. */
  worded: boolean;
  /** Some of those words are not hidden from a screen reader. */
  spoken: boolean;
}

/** A page as rules about markup see it. */
export interface Markup {
  url: string;
  elements: PageElement[];
  /** All the page's ids, also those past the end of what was read for elements. */
  anchors: string[];
  /** Its media type. */
  type: string;
}

/**
 * Works out what a page's elements say about each other, given which of them hold words of their own.
 * Two passes and no recursion, so that nesting costs nothing.
 */
export function relate(elements: PageElement[]): void {
  for (const element of elements) {
    const { tag, attributes, parent } = element;
    element.hidden = parent?.hidden || hides(tag, attributes);
    element.label = parent?.tag === "label" ? parent : parent?.label;
    element.spoken = element.worded && !element.hidden;
  }
  for (const element of elements.toReversed()) handUp(element);
}

export function textOf({ text: { runs, start, end } }: PageElement): string {
  return runs.slice(start, end).join("");
}

function hides(tag: string, attributes: PageElement["attributes"]): boolean {
  if (tag === "dialog" && !attributes.has("open")) return true;
  if (attributes.size === 0) return false;
  if (attributes.has("hidden") || attributes.has("inert")) return true;
  const isMuted = attributes.get("aria-hidden")?.trim().toLowerCase() === "true";
  return isMuted || HIDING_STYLE.test(attributes.get("style") ?? "");
}

/** Tells its parent that there are words in an element. */
function handUp(element: PageElement): void {
  if (!element.parent) return;
  // A field's own name or value does not label it, and a custom element may draw words of its own.
  if (element.tag === "input" || element.tag === "select" || element.tag === "textarea") return;
  const isNamed =
    element.tag.includes("-") ||
    (element.attributes.size > 0 && NAMING_ATTRIBUTES.some((name) => has(element, name)));
  element.parent.worded ||= element.worded || isNamed;
  element.parent.spoken ||= element.spoken || (isNamed && !element.hidden);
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
