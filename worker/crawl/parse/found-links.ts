import type { LinkKind } from "../../model/store/entry.ts";
import { tidy } from "../../model/text.ts";
import type { Address, Resolve } from "./resolve.ts";

/** Past this many different links, a body counts as cut off. A sitemap may hold as many. */
export const MOST_LINKS = 50_000;
export const LONGEST_LINK_TEXT = 100;

/** A link as its document has it. */
export interface WrittenLink {
  href: string;
  kind: LinkKind;
  line: number;
  text: string;
}

export type FoundLink = Address & Omit<WrittenLink, "href">;

/** Resolves links, and keeps the first of each target, fragment and kind. */
export function distinctLinks(written: Iterable<WrittenLink>, resolve: Resolve): FoundLink[] {
  const found = new Map<string, FoundLink>();
  for (const { href, kind, line, text } of written) {
    const address = resolve(href);
    if (!address) continue;
    const { url, fragment, invalid } = address;
    const key = kind === "page" && !fragment ? url : `${kind} ${url}#${fragment}`;
    if (!found.has(key))
      found.set(key, { url, fragment, invalid, kind, line, text: tidy(text, LONGEST_LINK_TEXT) });
    if (found.size > MOST_LINKS) break;
  }
  return [...found.values()];
}
