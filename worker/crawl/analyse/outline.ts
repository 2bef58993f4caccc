import type { Dom, DomElement, DomNode } from "../parse/dom.ts";

const ELEMENT_NODE = 1;
const TEXT_NODE = 3;

/** What lies inside these is not part of the page in a browser that runs scripts. */
const OPAQUE = new Set([
  "template",
  "noscript",
  "noframes",
  "noembed",
  "iframe",
  "script",
  "style",
  "textarea",
]);
const HIDING_STYLE = /(^|;)\s*(display\s*:\s*none|visibility\s*:\s*(hidden|collapse))/i;
const NAMING_ATTRIBUTES = ["aria-label", "alt", "title", "aria-labelledby"];

/** An element, with what its ancestors and descendants say about it. */
export interface Part {
  element: DomElement;
  tag: string;
  /** By its attributes' names, in lower case. */
  attributes: ReadonlyMap<string, string>;
  parent: Part | undefined;
  /** A screen reader passes over it, as far as markup shows. */
  hidden: boolean;
  /** The nearest `label` around it. */
  label: Part | undefined;
  /** There are words inside it, and some that a screen reader speaks. */
  worded: boolean;
  spoken: boolean;
}

/** A page's elements in order. Two passes and no recursion, so that nesting costs nothing. */
export function outline(dom: Dom): Part[] {
  const parts: Part[] = [];
  let parent: Part | undefined;
  for (let node: DomNode | null = dom.firstElementChild; node || parent; ) {
    if (!node) {
      node = parent?.element.nextSibling ?? null;
      parent = parent?.parent;
    } else if (node.nodeType === ELEMENT_NODE) {
      parent = partOf(node as DomElement, parent);
      parts.push(parent);
      node = OPAQUE.has(parent.tag) ? null : node.firstChild;
    } else {
      if (parent && node.nodeType === TEXT_NODE && /\S/.test(node.textContent ?? "")) {
        parent.worded = true;
        parent.spoken = !parent.hidden;
      }
      node = node.nextSibling;
    }
  }
  for (const part of parts.toReversed()) handUp(part);
  return parts;
}

function partOf(element: DomElement, parent: Part | undefined): Part {
  const tag = element.localName.toLowerCase();
  const attributes = new Map<string, string>();
  for (const name of element.getAttributeNames()) {
    if (name !== "class") attributes.set(name, element.getAttribute(name) ?? "");
  }
  const hidden = parent?.hidden || hides(tag, attributes);
  const label = parent?.tag === "label" ? parent : parent?.label;
  return { element, tag, attributes, parent, hidden, label, worded: false, spoken: false };
}

function hides(tag: string, attributes: Part["attributes"]): boolean {
  if (tag === "dialog" && !attributes.has("open")) return true;
  if (attributes.has("hidden") || attributes.has("inert")) return true;
  const isMuted = attributes.get("aria-hidden")?.trim().toLowerCase() === "true";
  return isMuted || HIDING_STYLE.test(attributes.get("style") ?? "");
}

function handUp(part: Part): void {
  if (!part.parent) return;
  // A field's own name or value does not label it, and a custom element may draw words of its own.
  if (part.tag === "input" || part.tag === "select" || part.tag === "textarea") return;
  const isNamed = part.tag.includes("-") || NAMING_ATTRIBUTES.some((name) => has(part, name));
  part.parent.worded ||= part.worded || isNamed;
  part.parent.spoken ||= part.spoken || (isNamed && !part.hidden);
}

/** An attribute as a keyword: trimmed, in lower case, and empty if it is absent. */
export function keyword({ attributes }: Part, name: string): string {
  return attributes.get(name)?.trim().toLowerCase() ?? "";
}

export function has({ attributes }: Part, name: string): boolean {
  return /\S/.test(attributes.get(name) ?? "");
}
