// What each page is for. What the page declares is asked first, then what the site shows, and its address last.

import { tally } from "../../lists.ts";
import { addressOf, isListAddress, isToolAddress, type PageAddress } from "../../url/page-address.ts";
import type { Work } from "../../work.ts";
import type { Verdict } from "../verdict.ts";

/**
 * A `listing` leads to other pages and may stand above them, as a category or a table of contents does. An `archive`
 * lists them by date, tag or author, and is never their parent. A `tool` is something to do, such as a wiki's editor
 * or a shop's cart. Any other page that the site keeps from search engines is `hidden`, as a draft is.
 * A `service` file is a server's error page, or proves who owns the site. An `embed` is shown only as a part of
 * other pages: by their frames, or by a script or a template that takes it in.
 */
export type PageRole = "content" | "listing" | "archive" | "tool" | "hidden" | "service" | "embed";

/** What speaks for a page's role. A graph that was saved without roles has only the first four. */
export interface RoleSigns {
  url: string;
  verdict: Verdict;
  depth: number | null;
  noindex?: boolean;
  /** Nothing if no sitemap lists any page. */
  isInSitemap?: boolean;
  isLinkedFromText?: boolean;
  /** Frames show it, and no click leads to it. */
  isOnlyFramed?: boolean;
  /** No page leads to it, and it says nothing of itself, not even a title. */
  isFragment?: boolean;
  /** The length of its main text, how many links to pages that has, and the length of their texts. */
  text?: { length: number; links: number; linkedLength: number };
}

/** A folder, or a path with its queries, serves tools if this share of its working pages say noindex. */
const TOOL_SHARE = 0.8;
const LEAST_IN_TOOL_PATH = 3;
/** A page with this many links in its main text, whose texts are this share of it, lists other pages. */
const LISTING = { links: 10, share: 0.6 };
/** A longer main text is there to be read. */
const LONGEST_FORM_TEXT = 1000;
const LONGEST_TOKEN_TEXT = 200;

const ERROR_PAGE = /\/(40[013-6]|41[03]|42[29]|50[0-4x])(\.s?html?|\/(index\.html)?)?$/;
/** A service that wants proof of who owns a site has a file put there, named by a word and a long code. */
const OWNERSHIP_TOKEN =
  /\/(?:[a-z_-]+(?=[a-z]*\d)[\da-f]{16,}|[a-z_-]*verif[a-z]*[_-][\w-]*\d[\w-]*|[\da-f]{32,})\.html?$/i;

/** The role of each page, in their order. The start page comes first, and is content whatever it shows. */
export function* findRoles(pages: Iterable<RoleSigns>): Work<PageRole[]> {
  const roles: PageRole[] = [];
  const [working, hidden] = [new Map<string, number>(), new Map<string, number>()];
  const doubtful: { at: number; folder: string; least: number }[] = [];
  let start: { own: string; folder: string; noindex?: boolean } | undefined;
  for (const page of pages) {
    const { url, verdict, noindex, isInSitemap, isLinkedFromText } = page;
    const { own, folder, looksLike } = addressOf(url);
    start ??= { own, folder, noindex };
    // A staging site has a noindex on every page.
    const isHidden = noindex === true && !start.noindex;
    if (verdict === "ok") tally(working, folder);
    if (isHidden) tally(hidden, folder);

    const isAtTop = folder === start.folder || folder === start.own;
    const role = roles.length === 0 ? "content" : ownRole(page, { looksLike, isHidden, isAtTop });
    // A wiki's link to a page that nobody has written stands in a text, and yet leads to its editor.
    const isOffered =
      (isInSitemap || isLinkedFromText || isAtTop) && (verdict === "ok" || !url.includes("?"));
    if (!role && !isOffered)
      doubtful.push({ at: roles.length, folder, least: isHidden ? 1 : LEAST_IN_TOOL_PATH });
    // Without a sitemap, the noindex of a page that a text recommends may be a mistake.
    const isMeant = isHidden && (isInSitemap !== undefined || !isLinkedFromText);
    roles.push(role ?? (isMeant ? "hidden" : isListing(page) ? "listing" : "content"));
    yield;
  }
  // These are what their neighbours are: one noindex among a folder's content is a draft.
  for (const { at, folder, least } of doubtful) {
    const enough = Math.max(least, TOOL_SHARE * (working.get(folder) ?? 0));
    if ((hidden.get(folder) ?? 0) >= enough) roles[at] = "tool";
  }
  return roles;
}

/** The role that a page has whatever its neighbours are, if any. `isAtTop` says that it lies beside the start. */
function ownRole(
  page: RoleSigns,
  { looksLike, isHidden, isAtTop }: Pick<PageAddress, "looksLike"> & { isHidden: boolean; isAtTop: boolean },
): PageRole | undefined {
  const { url, isInSitemap, isLinkedFromText } = page;
  if (isServiceFile(page, isAtTop)) return "service";
  if ((page.isOnlyFramed || page.isFragment) && !isInSitemap) return "embed";
  if (looksLike && looksLike !== "post" && !isProse(page))
    return looksLike === "category" ? "listing" : "archive";
  const isTool = isHidden
    ? url.includes("?") || (isAtTop && !isInSitemap && !isLinkedFromText) || isToolAddress(url)
    : isForm(page);
  return isTool ? "tool" : undefined;
}

/** Its owner may change nothing in such a file, so no rule judges it. */
export function provesOwnership(role: PageRole | undefined, url: string): boolean {
  return role === "service" && OWNERSHIP_TOKEN.test(url);
}

/** Whether an address is named after an error status, as `/404.html` and `/404.html/` are. */
export function namesErrorPage(url: string): boolean {
  return ERROR_PAGE.test(url.replace(/\/$/, ""));
}

function isServiceFile({ url, verdict, depth, text }: RoleSigns, isAtTop: boolean): boolean {
  if (verdict !== "ok") return false;
  if (OWNERSHIP_TOKEN.test(url)) return (text?.length ?? 0) <= LONGEST_TOKEN_TEXT;
  // `/issues/404` is an issue like any other, if clicks lead to it.
  return ERROR_PAGE.test(url) && (isAtTop || depth === null);
}

/** A login or a cart that the site has neither hidden nor asked search engines to show. */
function isForm({ url, isInSitemap, text }: RoleSigns): boolean {
  return !isInSitemap && text !== undefined && text.length <= LONGEST_FORM_TEXT && isToolAddress(url);
}

/** A long text that links to no page is no list, whatever its address says. */
function isProse({ text }: RoleSigns): boolean {
  return text !== undefined && text.links === 0 && text.length > LONGEST_FORM_TEXT;
}

function isListing(page: RoleSigns): boolean {
  const { url, text } = page;
  if (text && text.links >= LISTING.links && text.linkedLength >= LISTING.share * text.length) return true;
  return !isProse(page) && isListAddress(url);
}
