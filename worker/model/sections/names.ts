import { groupBy, tally } from "../lists.ts";
import { withoutPermalink } from "../text.ts";
import { folderPathOf, readable } from "../url/folder-path.ts";
import { pageNumberOf } from "../url/pager.ts";
import { hostOf } from "../url/scope.ts";
import type { Work } from "../work.ts";
import { START } from "./forest.ts";
import type { SitePage } from "./site.ts";

const SEPARATOR = /( [-–—|·•»/] | :: |: | ?｜ ?)/;
const NUMBERING = /^(\p{L}+\s)?(\d+|[IVX]+|[A-Z])(\.\d+)*\.\s+(?=\S)/u;
/** A title's first or last part is taken for the site's name if this many of the titles have it. */
const SHARED = { share: 0.3, least: 3 };
/** The same for the name of a section, among the titles in it. */
const SHARED_BY_SIBLINGS = { share: 0.8, least: 3 };
const MOST_SHARED_PARTS = 2;
/** A name that more siblings than this have does not tell them apart. */
const MOST_WITH_ONE_NAME = 2;
const LONGEST_TITLE = 300;

/** By page: the menu's word for it, or else its title without what other titles share, or else its `h1`, or else its path. */
export function* namePages(pages: SitePage[], parents: Int32Array, headings: string[]): Work<string[]> {
  // An error page's title names the error, not the page.
  const named = pages.filter((page) => page.verdict === "ok" && page.main === page);
  const titles = shortTitles(named, parents);
  // Under a heading "Blog", the same word says nothing.
  const headingAbove = (id: number): string | undefined => headings[(parents[id] ?? START) - pages.length];
  const labels = unnumbered(
    named.map(({ id, label = "" }) => (label === headingAbove(id) ? "" : label)),
    (at) => parents[named[at]?.id ?? START],
  );
  yield pages.length;

  const namesakes = new Map<string, number>();
  const keyOf = ({ id }: SitePage, name: string): string => `${parents[id]} ${name}`;
  // Where the two differ only in case, as "index" and "Index" do, the title is the better written.
  const labelAt = (at: number): string =>
    labels[at]?.toLowerCase() === titles[at]?.toLowerCase() ? "" : (labels[at] ?? "");
  const choices = named.map(({ h1 = "" }, at) => [labelAt(at), titles[at] ?? "", withoutPermalink(h1)]);
  named.forEach((page, at) => {
    for (const name of new Set(choices[at])) tally(namesakes, keyOf(page, name));
  });
  const names: (string | undefined)[] = new Array(pages.length);
  named.forEach((page, at) => {
    // A page that has only the site's name as its title is not named by it.
    const tellsApart = (name: string): boolean =>
      page.id === START ||
      (name !== names[START] && (namesakes.get(keyOf(page, name)) ?? 0) <= MOST_WITH_ONE_NAME);
    const name = choices[at]?.find((each) => each && tellsApart(each));
    names[page.id] = page.looksLike === "category" ? name?.replace(/^\p{L}+: ?(?=\S)/u, "") : name;
  });
  yield pages.length;

  const nameOf = (page: SitePage): string => {
    if (page.isCopy) return nameOf(page.main);
    if (page.main === page) return names[page.id] ?? pathName(page.url);
    const number = pageNumberOf(page.url);
    return number
      ? `Page ${number}`
      : `${nameOf(page.main)} (${[...new URL(page.url).searchParams.values()].join(", ")})`;
  };
  return pages.map(nameOf);
}

function shortTitles(pages: SitePage[], parents: Int32Array): string[] {
  const titles = pages.map(({ id, title }) => ({
    parent: parents[id],
    parts: title.slice(0, LONGEST_TITLE).trim().split(SEPARATOR),
  }));
  function shorten(among: typeof titles, { share, least }: typeof SHARED): (string | undefined)[] {
    const parts = among.map((title) => title.parts).filter(([first]) => first);
    const many = Math.max(least, share * parts.length);
    const lost: (string | undefined)[] = [];
    for (let round = 0; round < MOST_SHARED_PARTS; round++)
      lost.push(...dropShared(parts, -1, many), ...dropShared(parts, 0, many));
    return lost;
  }
  const ends = [titles[START]?.parts.at(-1), titles[START]?.parts[0]];
  const lost = shorten(titles, SHARED);
  // The start stands for the site, and so is given the name that the others lose.
  const siteName = ends.find((part) => lost.includes(part));
  for (const siblings of groupBy(titles, ({ parent }) => parent).values())
    shorten(siblings, SHARED_BY_SIBLINGS);
  const short = unnumbered(titles.map(({ parts }) => parts.join("")));
  return siteName && pages[0]?.id === START ? short.with(START, siteName) : short;
}

export function pathName(url: string): string {
  const route = /#!?(\/.+)/.exec(url)?.[1];
  if (route) return readable(route);
  const { path } = folderPathOf(url);
  // A site whose host is unknown has one under `.invalid`, which is reserved for that and names nothing.
  const isPathBetter = path.length > 1 || hostOf(url).endsWith(".invalid");
  return readable(isPathBetter ? path : url.replace(/^https?:\/\/|\/?(#.*)?$/g, ""));
}

/**
 * Removes the first (0) or last (-1) part of each title, if `many` titles share it. A title is a list in
 * which text and separators alternate, so the separator beside that part is removed with it. Returns those parts.
 */
function dropShared(titles: string[][], end: 0 | -1, many: number): (string | undefined)[] {
  const long = titles.filter(({ length }) => length > 1);
  const shared = [...groupBy(long, (parts) => parts.at(end))].filter(([, alike]) => alike.length >= many);
  for (const [, alike] of shared) for (const parts of alike) parts.splice(2 * end, 2);
  return shared.map(([part]) => part);
}

/** In a numbered manual, "Chapter 9. Functions" becomes "Functions", unless an earlier page of its group has that name. */
function unnumbered(names: string[], groupOf: (at: number) => number | undefined = () => START): string[] {
  const many = Math.max(SHARED.least, SHARED.share * names.filter(Boolean).length);
  if (names.filter((name) => NUMBERING.test(name)).length < many) return names;
  const bare = names.map((name) => name.replace(NUMBERING, ""));
  const taken = new Set<string>();
  return bare.map((name, at) => {
    const key = `${groupOf(at)} ${name}`;
    if (taken.has(key)) return names[at] ?? name;
    taken.add(key);
    return name;
  });
}
