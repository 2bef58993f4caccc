// What a source and its page can be seen to share: titles, headings, and the texts and targets of links.

import type { Entry } from "../../worker/model/store/entry.ts";
import { namesHost, partsOf } from "../../worker/model/url/href.ts";
import { percentDecoded } from "../../worker/model/url/parse-url.ts";
import type { BuiltPages } from "./built-pages.ts";
import { lastNameIn, lettersOf, textKey } from "./names.ts";
import type { SourceFile } from "./source-files.ts";

/** A page's title often goes on with the name of its site. */
const BETWEEN_TITLES = / [-–—|·•»:]+ /;

export const titleMark = (title: string): string => `title ${lettersOf(title)}`;
const headingMark = (text: string): string => `heading ${lettersOf(text)}`;

export const isOfHeading = (mark: string): boolean => /^(title|heading) /.test(mark);
export const isOfSection = (mark: string): boolean => mark.startsWith("heading ");

function linkMarks({ href = "", text }: { href?: string; text: string }): string[] {
  // A crawl keeps no working link from a page to itself.
  if (href.startsWith("#")) return [];
  const { path, hash } = partsOf(href);
  const target = namesHost(href) ? percentDecoded(path) : lastNameIn(path);
  return [`text ${textKey(text)}`, `target ${lettersOf(target + percentDecoded(hash))}`];
}

const withoutEmpty = (marks: string[]): Set<string> => new Set(marks.filter((mark) => !mark.endsWith(" ")));

export function marksOfSource({ titles, outline, links }: SourceFile): Set<string> {
  const headings = (outline?.headings ?? []).map(({ id, text }) => headingMark(id ?? text));
  return withoutEmpty([...titles.map(titleMark), ...headings, ...links.flatMap(linkMarks)]);
}

export function marksOfPage(page: Entry, pages: BuiltPages): Set<string> {
  const { title = "", heading = "", anchors = [] } = pages.data.content(page.id) ?? {};
  const titles = [heading, title, ...title.split(BETWEEN_TITLES)];
  const links = pages.linksOf(page).filter(({ isApart }) => !isApart);
  const headings = [heading, ...anchors].map(headingMark);
  return withoutEmpty([...titles.map(titleMark), ...headings, ...links.flatMap(linkMarks)]);
}
