// What a page's address says of it. The words are those that blogs, shops and wikis have in common.

import { ADDRESS_WORDS } from "../vocabulary/addresses.ts";
import { DATE_WORDS } from "../vocabulary/calendar.ts";
import {
  CATEGORY_PARAMETER,
  DATE_PARAMETER,
  FILTER_PARAMETER,
  TAG_PARAMETER,
} from "../vocabulary/parameters.ts";
import type { MeaningOf } from "../vocabulary/vocabulary.ts";
import { type FolderPath, folderPathOf, readable } from "./folder-path.ts";
import { pageNumberOf } from "./pager.ts";
import { percentDecoded } from "./parse-url.ts";
import { afterHost, withoutQuery } from "./scope.ts";

type Meaning = MeaningOf<typeof ADDRESS_WORDS>;

const WITH_YEAR = /^(.*?)\/((?:19|20)\d\d)(?:\/([^?]+))?(\?.*)?$/;
const ENDS_WITH_DATE = /\/(19|20)\d\d(\/\d\d?){0,2}\/?(index\.html)?(\?|$)/;
/** Places of words in an address. `/archives/7` is a post, and `/archive/v1/setup` is kept for the record. */
const ABOVE_FOLDER = /(?<=\/)[^/]+(?=\/[a-z][^/]*\/)/gi;
const BEFORE_COLON = /(?<=[/=])[^/=:]+(?=:)/g;
const SEGMENT_OR_VALUE = /(?<=[/=])[^/=.:?&]+(?=[/.:?&]|$)/g;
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
  const [, base = "", year, below] = WITH_YEAR.exec(rest) ?? [];
  const [first, ...others] = below?.split("/") ?? [];
  const month = first !== undefined && isMonth(first);
  const slug = month ? others.join("/").replace(/^[0-3]?\d$/, "") : below;
  // A year alone may be an edition or an id.
  if (year && (month || base === "" || isBlogFolder(base))) {
    if (slug) return { own, folder: originOf(own) + base, looksLike: "post", year };
    return { own, folder: directory, looksLike: "date" };
  }
  const namespace = rest.includes(":") ? NAMESPACE.exec(rest)?.[1] : undefined;
  const folder = namespace ? originOf(own) + namespace : directory;
  return { own, folder, looksLike: DATE_PARAMETER.test(path) ? "date" : listKindOf(rest) };
}

function isMonth(segment: string): boolean {
  if (/^\d+$/.test(segment)) return /^(0?[1-9]|1[0-2])$/.test(segment);
  return !segment.includes("-") && DATE_WORDS.meaningOf(percentDecoded(segment)) === "month";
}

function listKindOf(rest: string): "category" | "other-list" | undefined {
  const folders = foldersIn(rest);
  if (folders.includes("category") || folders.includes("collection") || CATEGORY_PARAMETER.test(rest))
    return "category";
  const last =
    rest.includes("?") || rest.lastIndexOf(":") > rest.lastIndexOf("/") ? undefined : folders.at(-1);
  return last === "tag" || last === "series" || last === "archive" || TAG_PARAMETER.test(rest)
    ? "other-list"
    : undefined;
}

/** What the folders and namespaces above a page are called. `product_tag` is a folder of tags. */
function foldersIn(path: string): (Meaning | undefined)[] {
  return withoutQuery(path)
    .split(/[/:]/)
    .slice(1, -1)
    .map((name) => meaningOf(name) ?? meaningOf(name.replace(/.*[-_]/, "")));
}

function meaningOf(segment = ""): Meaning | undefined {
  return ADDRESS_WORDS.meaningOf(percentDecoded(segment));
}

export function isBlogFolder(folder: string): boolean {
  const meaning = meaningOf(folder.slice(folder.lastIndexOf("/") + 1));
  return meaning === "blog" || meaning === "archive";
}

/** Whether an address is that of a list by date, tag, author, search or filter. */
export function isListAddress(url: string): boolean {
  const rest = afterHost(url).replace(/\/index\.html(?=\?|$)/, "/");
  if ([ENDS_WITH_DATE, CATEGORY_PARAMETER, TAG_PARAMETER, FILTER_PARAMETER].some((mark) => mark.test(rest)))
    return true;
  // `?p=7` names a post as often as it names a later page.
  if (pageNumberOf(rest) && !/[?&]p=/.test(rest)) return true;

  const path = withoutQuery(rest).replace(/\/$/, "");
  const name = path.slice(path.lastIndexOf("/") + 1);
  const own = meaningOf(name.replace(/\.html?$/, ""));
  if (own === "archive" || own === "search") return true;
  const lists = [foldersIn(path).at(-1), meaningOf(name), meaningOf(name.replace(/^\w+[-_]/, ""))];
  if (lists.includes("tag") || lists.includes("category")) return true;
  return hasWord(rest, BEFORE_COLON, "category");
}

/** Whether it lies in a folder that is kept for the record. */
export function isRetiredAddress(url: string): boolean {
  return hasWord(afterHost(url), ABOVE_FOLDER, "archive");
}

/** Whether an address names something to do, not something to read. */
export function isToolAddress(url: string): boolean {
  return hasWord(afterHost(url), SEGMENT_OR_VALUE, "tool");
}

function hasWord(address: string, place: RegExp, meaning: Meaning): boolean {
  return address.match(place)?.some((word) => meaningOf(word) === meaning) ?? false;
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
  return folder === originOf(folder) ? segment : inWords(segment);
}

/** "Getting started" for `getting-started`. */
export function inWords(segment: string): string {
  const words = segment.replace(/[-_:]+/g, " ").trim() || "/";
  return words.charAt(0).toUpperCase() + words.slice(1);
}
