import { Parser } from "htmlparser2";
import type { Dom, DomElement } from "../../model/markup/dom.ts";
import { Refusal } from "../../model/problem.ts";

/** A tree costs some fifty times its page's size, so only this much of a page gets one. */
export const LONGEST_HTML = 1_000_000;

/** Parsers and selectors pay for the depth at every element. Browsers stop nesting here too. */
export const DEEPEST_NESTING = 512;

/** Builds a page's tree with linkedom, which is loaded only now. */
export async function parseDom(html: string): Promise<Dom> {
  const { DOMParser } = await import("linkedom/worker");
  const document = new DOMParser().parseFromString(affordable(html), "text/html") as unknown as Dom;
  for (const element of descendants(document)) {
    // linkedom keeps the case of attribute names, so `[href]` would miss `<A HREF>`.
    for (const name of element.getAttributeNames()) {
      const lower = name.toLowerCase();
      if (lower === name || element.hasAttribute(lower)) continue;
      element.setAttribute(lower, element.getAttribute(name) ?? "");
    }
  }
  return document;
}

export async function assertSelector(selector: string): Promise<void> {
  const dom = await parseDom("<html><p></p></html>");
  try {
    dom.querySelectorAll(selector);
  } catch (error) {
    throw new Refusal(
      400,
      `"${selector}" is not a CSS selector that can be used (${(error as Error).message}).`,
    );
  }
}

/** Every element in the order of the source. A selector would leave out what lies in a `template`. */
function* descendants({ firstElementChild }: Dom): Generator<DomElement> {
  const waiting = [firstElementChild];
  while (waiting.length > 0) {
    const element = waiting.pop();
    if (!element) continue;
    yield element;
    waiting.push(element.nextElementSibling, element.firstElementChild);
  }
}

/** The page up to where it gets too long or too deep, which linkedom's parser is run ahead of it to find. */
function affordable(html: string): string {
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
  return end === html.length ? html : cutShort(html.slice(0, end));
}

/** Drops a tag that was cut open. An ellipsis keeps a link that lost its text from seeming empty. */
export function cutShort(start: string): string {
  return `${start.replace(/<[^<>]*$/, "")}…`;
}
