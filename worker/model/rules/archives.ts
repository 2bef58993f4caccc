import { isPager, listKeyOf } from "../url/pager.ts";
import { parametersOf } from "../url/query.ts";
import { afterHost } from "../url/scope.ts";
import type { Page } from "./rule.ts";

const ARCHIVE_ADDRESSES = [
  /\/(\w+[_-])?(tags?|categor(y|ies)|authors?|labels?)(\/[^/?]+)?\/?(index\.html)?(\?|$)/i,
  /\/(archives?|search)(\/|\.html?)?(\?|$)/i,
  /\/archives?\/[a-z][^/]*\//i,
  /\/(19|20)\d\d(\/\d\d?){0,2}\/?(index\.html)?(\?|$)/,
  /\/paged?[/-]?\d+\/(index\.html)?(\?|$)|\/page\/\d+(\?|$)/i,
  /[?&](tag|cat|category|author|s|q|search|filter\w*|sort\w*|order(_?by)?)=|[/=]category:/i,
];

/** A page with this many links in its content, whose texts are this share of its own, is a list of other pages. */
const LEAST_LINKS = 10;
const LEAST_LINKED_SHARE = 0.6;

/** `?p=7` names a post as often as it names a later page. */
const hasPostNumber = (url: string): boolean => /[?&]p=/.test(url);

/** Equal for the pages of one list, where their addresses leave no doubt. */
export function listOf(url: string): string {
  return hasPostNumber(url) ? url : listKeyOf(url);
}

/** A page that only lists others, as by date, tag, author or filter, or one in a folder that is called an archive. */
export function isArchive({
  entry: { url, node },
  content,
  links,
}: Pick<Page, "entry" | "content" | "links">): boolean {
  if (node === 0) return false;
  if (ARCHIVE_ADDRESSES.some((address) => address.test(afterHost(url)))) return true;
  if (!hasPostNumber(url) && parametersOf(url).some(isPager)) return true;
  const listed = links.filter(({ kind, region }) => kind === "page" && region === "content");
  const linkedText = listed.reduce((sum, { text }) => sum + text.replaceAll(" ", "").length, 0);
  return listed.length >= LEAST_LINKS && linkedText >= LEAST_LINKED_SHARE * (content.textLength ?? Infinity);
}
