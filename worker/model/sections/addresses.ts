// What a page's address says of it. The words are those that blogs, shops and wikis have in common.

import { type FolderPath, folderPathOf, readable } from "../url/folder-path.ts";

const YEAR = "(?:19|20)\\d\\d";
const MONTH_AND_DAY = "(?:0?[1-9]|1[0-2]|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:/[0-3]?\\d)?";
const DATED = new RegExp(`^(.*?)/(${YEAR})(/${MONTH_AND_DAY})?(/[^?]+)?(\\?.*)?$`, "i");
const DATE_QUERY = new RegExp(`[?&](m|year|date)=${YEAR}`);
const BLOG_FOLDER = /\/(blog|news|posts?|articles?|archives?|entries|journal|stories)$/i;

const CATEGORY =
  /\/([\w-]*[-_])?([ck]at[eé]gor(y|ies|ie|ien|ia|ias)|collections|rubri\w+)[/:]|[?&]cat(egory)?(_?id)?=|=\w*\/category&/i;
const OTHER_LIST =
  /\/([\w-]*[-_])?(tags?|authors?|labels?|series|type|archives?)\/[^/?]+$|[?&](tag|author)=/i;
/** A wiki has no folders, but names such as `Help:Editing`. */
const NAMESPACE = /^(.*?\/[^/:?]+:)[^_]/;

export interface PageAddress extends Pick<FolderPath, "own"> {
  /** The folder that it lies in, with its origin. Pages of one kind have the same. A date is no part of it. */
  folder: string;
  /** A `post` has a date in its path, and a `date` archive ends with one. Any `other-list` is by tag or the like. */
  looksLike?: "post" | "date" | "category" | "other-list";
  year?: string;
}

export function addressOf(url: string): PageAddress {
  const { own, directory, path } = folderPathOf(url);
  const rest = own.slice(originOf(own).length);
  const [, base = "", year, month, slug] = DATED.exec(rest) ?? [];
  // A year alone may be an edition or an id.
  if (year && (month || base === "" || isBlogFolder(base))) {
    if (slug) return { own, folder: originOf(own) + base, looksLike: "post", year };
    return { own, folder: directory, looksLike: "date" };
  }
  const namespace = rest.includes(":") ? NAMESPACE.exec(rest)?.[1] : undefined;
  const folder = namespace ? originOf(own) + namespace : directory;
  if (DATE_QUERY.test(path)) return { own, folder, looksLike: "date" };
  return {
    own,
    folder,
    looksLike: CATEGORY.test(rest) ? "category" : OTHER_LIST.test(rest) ? "other-list" : undefined,
  };
}

export function isBlogFolder(folder: string): boolean {
  return BLOG_FOLDER.test(folder);
}

export function originOf(address: string): string {
  const end = address.slice("https://".length).search(/[/?]/);
  return end === -1 ? address : address.slice(0, "https://".length + end);
}

/** Nothing for an origin. */
export function folderAbove(folder: string): string | undefined {
  return folder === originOf(folder) ? undefined : folder.slice(0, folder.lastIndexOf("/"));
}

/** `/release-notes` is "Release notes". An origin goes by its host. */
export function nameOfFolder(folder: string): string {
  const segment = readable(folder.slice(folder.lastIndexOf("/") + 1));
  if (folder === originOf(folder)) return segment;
  const words = segment.replace(/[-_:]+/g, " ").trim() || "/";
  return words.charAt(0).toUpperCase() + words.slice(1);
}
