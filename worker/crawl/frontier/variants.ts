// Sorting, filters and reply links give a page many addresses, and each offers the others again in new
// combinations. A site marks them as copies or as not to be indexed, so their links to further ones are not followed.

import { type Content, hasRelation } from "../../model/store/entry.ts";
import { isPager } from "../../model/url/pager.ts";
import { parametersOf, queryOf, unescaped } from "../../model/url/query.ts";
import { withoutQuery } from "../../model/url/scope.ts";
import { NAVIGATION_WORDS } from "../../model/vocabulary/navigation.ts";
import { RETURN_PARAMETER } from "../../model/vocabulary/parameters.ts";
import { withSpaces } from "../../model/vocabulary/vocabulary.ts";
import type { FoundLink } from "../parse/found-links.ts";

const ARROW = /^[›»→>]+$/;

export interface VisitedPage {
  url: string;
  content: Content;
}

/**
 * Whether a page says that it is a variant of another, or shows it. `start` is the start page: if that
 * has a noindex too, as on a staging site, a noindex says nothing of any one page.
 */
export function isVariant({ url, content }: VisitedPage, finder: VisitedPage, start: () => Content): boolean {
  if (content.noindex && !start().noindex) return true;
  if (!url.includes("?")) return false;
  const { canonical = url, textHash, title } = content;
  if (queryOf(canonical) !== queryOf(url) || carriesAddress(url, finder.url)) return true;
  return textHash === finder.content.textHash && title === finder.content.title;
}

/** Whether a link hands on the address of its page, as one to log in does, to come back afterwards. */
export function carriesAddress(link: string, page: string): boolean {
  if (!link.includes("?")) return false;
  const { pathname, search, origin } = new URL(page);
  const own = [pathname + search, origin + pathname + search].map(unescaped);
  return parametersOf(link).some(
    ([name, value]) => RETURN_PARAMETER.test(name) || own.includes(unescaped(value)),
  );
}

/** Whether a link of a variant leads only to another. A link that turns the page of a list does not. */
export function leadsToVariant(link: FoundLink, page: VisitedPage, finder: VisitedPage): boolean {
  if (!link.url.includes("?") || link.url === page.content.canonical) return false;
  if (carriesAddress(link.url, page.url)) return true;
  if (withoutQuery(link.url) !== withoutQuery(page.url) || turnsThePage(link, page.url)) return false;
  // Some sites have one path, and name the page in the first parameter. Their pages have titles of their own.
  const [route] = parametersOf(page.url);
  const isElsewhere = route && !new URL(link.url).searchParams.has(...route);
  return !isElsewhere || page.content.title === finder.content.title;
}

/** A link may move the pager that an address has, or give it its first. A second would multiply the first. */
function turnsThePage({ url, rel, text }: FoundLink, from: string): boolean {
  const before = new Map(parametersOf(from));
  const after = parametersOf(url);
  const changed = after.filter(([name, value]) => before.get(name) !== value);
  const [only] = changed.length === 1 ? changed : [];
  const keepsNames = after.length === before.size && changed.every(([name]) => before.has(name));
  if (keepsNames) return hasRelation(rel, "next") || /^\d+$/.test(only?.[1] ?? "") || saysNext(text);
  return (
    only !== undefined && isPager(only) && after.length === before.size + 1 && ![...before].some(isPager)
  );
}

function saysNext(text: string): boolean {
  return ARROW.test(text) || [...NAVIGATION_WORDS.meaningsIn(withSpaces(text))].includes("next");
}
