import { wordsIn } from "../text.ts";
import type { Dom, DomElement, DomNode } from "./dom.ts";

const ELEMENT_NODE = 1;
const TEXT_NODE = 3;

/** What lies inside these is not part of the page in a browser that runs scripts. */
const OPAQUE = new Set(wordsIn("template noscript noframes noembed iframe script style textarea"));
const HIDING_STYLE = /(^|;)\s*(display\s*:\s*none|visibility\s*:\s*(hidden|collapse))/i;
const NAMING_ATTRIBUTES = ["aria-label", "alt", "title", "aria-labelledby"];

/** An element, with what its ancestors and descendants say about it. */
export interface PageElement {
  node: DomElement;
  tag: string;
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
  /** All the page's ids, also those past the end of a tree that was cut short. */
  anchors: string[];
  /** Its media type. */
  type: string;
}

/** A page's elements in order. Two passes and no recursion, so that nesting costs nothing. */
export function elementsOf(dom: Dom): PageElement[] {
  const elements: PageElement[] = [];
  let parent: PageElement | undefined;
  for (let node: DomNode | null = dom.firstElementChild; node || parent; ) {
    if (!node) {
      node = parent?.node.nextSibling ?? null;
      parent = parent?.parent;
    } else if (node.nodeType === ELEMENT_NODE) {
      parent = elementOf(node as DomElement, parent);
      elements.push(parent);
      node = OPAQUE.has(parent.tag) ? null : node.firstChild;
    } else {
      if (parent && node.nodeType === TEXT_NODE && /\S/.test(node.textContent ?? "")) {
        parent.worded = true;
        parent.spoken = !parent.hidden;
      }
      node = node.nextSibling;
    }
  }
  for (const element of elements.toReversed()) handUp(element);
  return elements;
}

function elementOf(node: DomElement, parent: PageElement | undefined): PageElement {
  const tag = node.localName.toLowerCase();
  const attributes = new Map<string, string>();
  for (const name of node.getAttributeNames()) {
    if (name !== "class") attributes.set(name, node.getAttribute(name) ?? "");
  }
  const hidden = parent?.hidden || hides(tag, attributes);
  const label = parent?.tag === "label" ? parent : parent?.label;
  return { node, tag, attributes, parent, hidden, label, worded: false, spoken: false };
}

function hides(tag: string, attributes: PageElement["attributes"]): boolean {
  if (tag === "dialog" && !attributes.has("open")) return true;
  if (attributes.has("hidden") || attributes.has("inert")) return true;
  const isMuted = attributes.get("aria-hidden")?.trim().toLowerCase() === "true";
  return isMuted || HIDING_STYLE.test(attributes.get("style") ?? "");
}

/** Tells its parent that there are words in an element. */
function handUp(element: PageElement): void {
  if (!element.parent) return;
  // A field's own name or value does not label it, and a custom element may draw words of its own.
  if (element.tag === "input" || element.tag === "select" || element.tag === "textarea") return;
  const isNamed = element.tag.includes("-") || NAMING_ATTRIBUTES.some((name) => has(element, name));
  element.parent.worded ||= element.worded || isNamed;
  element.parent.spoken ||= element.spoken || (isNamed && !element.hidden);
}

/** An attribute as a keyword: trimmed, in lower case, and empty if it is absent. */
export function keyword({ attributes }: PageElement, name: string): string {
  return attributes.get(name)?.trim().toLowerCase() ?? "";
}

export function has({ attributes }: PageElement, name: string): boolean {
  return /\S/.test(attributes.get(name) ?? "");
}

export function relationsOf(link: PageElement): string[] {
  return keyword(link, "rel").split(/\s+/);
}
