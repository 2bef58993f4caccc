/** A tree costs some fifty times its page's size, so only this much of a page gets one. */
const LONGEST_HTML = 1_000_000;

/** The little of the DOM that is asked for, since the Worker has no DOM types. */
export interface DomElement {
  textContent: string | null;
  attributes: Iterable<{ name: string; value: string }>;
  querySelectorAll(selector: string): DomElement[];
  hasAttribute(name: string): boolean;
  setAttribute(name: string, value: string): void;
}

export type Dom = Pick<DomElement, "querySelectorAll">;

/** Builds a page's tree with linkedom, which is loaded only now. */
export async function parseDom(html: string): Promise<Dom> {
  const { DOMParser } = await import("linkedom/worker");
  const document: Dom = new DOMParser().parseFromString(html.slice(0, LONGEST_HTML), "text/html");
  // linkedom keeps the case of attribute names, so `[href]` would miss `<A HREF>`.
  for (const element of document.querySelectorAll("*")) {
    for (const { name, value } of element.attributes) {
      if (!element.hasAttribute(name.toLowerCase())) element.setAttribute(name.toLowerCase(), value);
    }
  }
  return document;
}
