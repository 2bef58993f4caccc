import { hasRelation, type Link } from "../../model/store/entry.ts";
import { packHref } from "../../model/store/packed-href.ts";
import { tidy } from "../../model/text.ts";
import { whyUnfollowable } from "../../model/url/unfollowable.ts";
import type { Address, Resolve } from "./resolve.ts";

/** Past this many different links, a body counts as cut off. A sitemap may hold as many. */
export const MOST_LINKS = 50_000;
/** Further links of a page or a stylesheet to what it has linked to already. */
export const MOST_REPEATS = 10_000;
export const LONGEST_LINK_TEXT = 100;

/** A link as its document has it. */
export interface WrittenLink extends Omit<Link, "to" | "fragment" | "href"> {
  href: string;
  /**
   * What its markup says of it: that a script sends it by another `method` than GET, that the visitor
   * must `confirm` it, or that its text is a name in `code`.
   */
  declares?: "method" | "confirm" | "code";
  /** Its `aria-label` or `title`, if it has a text too. */
  label?: string;
}

export type FoundLink = Address & Omit<WrittenLink, "href"> & Pick<Link, "href">;

/**
 * Resolves links. With `repeats`, up to that many further links to a target, fragment and kind that
 * was already seen are kept too, since each is a place to mend. They follow all the first ones, so
 * that a body with too many links loses these before any target.
 */
export function resolveLinks(written: Iterable<WrittenLink>, resolve: Resolve, repeats = 0): FoundLink[] {
  const firsts: FoundLink[] = [];
  const later: FoundLink[] = [];
  /** Clicks are most links, so their keys are strings that exist already: the URL, and under it any fragment. */
  const plain = new Map<string, FoundLink>();
  const anchored = new Map<string, Map<string, FoundLink>>();
  for (const { href, kind, line, text, region, rel, declares, label } of written) {
    const address = resolve(href) ?? unfollowable(href, rel);
    if (!address) continue;
    const { url, fragment, invalid } = address;
    const key = kind === "page" ? fragment || url : `${kind} ${url}#${fragment}`;
    const seen: typeof plain = kind === "page" && fragment ? (anchored.get(url) ?? new Map()) : plain;
    if (seen.size === 0 && seen !== plain) anchored.set(url, seen);
    const first = seen.get(key);
    if (first && later.length >= repeats) continue;
    const link: FoundLink = {
      url: first?.url ?? url,
      fragment,
      invalid,
      kind,
      line,
      text: tidy(text, LONGEST_LINK_TEXT),
      region,
      rel,
      declares,
      label: label && tidy(label, LONGEST_LINK_TEXT),
      href: packHref(href, url, fragment),
    };
    if (!first) {
      seen.set(key, link);
      if (firsts.push(link) > MOST_LINKS) break;
    } else if (differs(link, first)) later.push(link);
  }
  return firsts.concat(later.slice(0, Math.max(0, MOST_LINKS - firsts.length)));
}

function differs(a: FoundLink, b: FoundLink): boolean {
  return (
    a.line !== b.line ||
    a.text !== b.text ||
    a.href !== b.href ||
    a.region !== b.region ||
    a.rel !== b.rel ||
    a.declares !== b.declares
  );
}

/** A canonical link of this sort has one warning for the whole site. */
function unfollowable(href: string, rel: string | undefined): Address | undefined {
  if (!href.includes(":") || hasRelation(rel, "canonical")) return undefined;
  const url = tidy(href, 500);
  return whyUnfollowable(url) && { url, fragment: "", invalid: true };
}
