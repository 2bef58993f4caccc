import { Parser } from "htmlparser2";

/** A tree costs some fifty times its page's size, so only this much of a page gets one. */
const LONGEST_HTML = 1_000_000;

/** Parsers and selectors pay for the depth at every element. Browsers stop nesting here too. */
const DEEPEST_NESTING = 512;

/** The little of the DOM that is asked for, since the Worker has no DOM types. */
export interface DomNode {
  nodeType: number;
  textContent: string | null;
  firstChild: DomNode | null;
  nextSibling: DomNode | null;
}

export interface DomElement extends DomNode {
  localName: string;
  outerHTML: string;
  querySelectorAll(selector: string): DomElement[];
  getAttributeNames(): string[];
  getAttribute(name: string): string | null;
  hasAttribute(name: string): boolean;
  setAttribute(name: string, value: string): void;
}

export interface Dom extends Pick<DomElement, "querySelectorAll"> {
  firstElementChild: DomElement | null;
}

/** Builds a page's tree with linkedom, which is loaded only now. */
export async function parseDom(html: string): Promise<Dom> {
  const { DOMParser } = await import("linkedom/worker");
  const document: Dom = new DOMParser().parseFromString(affordablePart(html), "text/html");
  // linkedom keeps the case of attribute names, so `[href]` would miss `<A HREF>`.
  for (const element of document.querySelectorAll("*")) {
    for (const name of element.getAttributeNames()) {
      const lower = name.toLowerCase();
      if (lower === name || element.hasAttribute(lower)) continue;
      element.setAttribute(lower, element.getAttribute(name) ?? "");
    }
  }
  return document;
}

/** The page up to where it gets too long or too deep. An ellipsis keeps a link cut open from seeming empty. */
function affordablePart(html: string): string {
  let depth = 0;
  let end = Math.min(html.length, LONGEST_HTML);
  const parser = new Parser(
    {
      onopentagname() {
        if (++depth <= DEEPEST_NESTING) return;
        end = Math.min(end, parser.startIndex);
        parser.pause();
      },
      onclosetag() {
        depth--;
      },
    },
    { decodeEntities: false },
  );
  parser.write(html.slice(0, end));
  return end === html.length ? html : `${html.slice(0, end).replace(/<[^<>]*$/, "")}…`;
}
