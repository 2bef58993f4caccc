import { groupBy, tally } from "../lists.ts";
import { folderPathOf, readable } from "../url/folder-path.ts";
import { pageNumberOf } from "../url/pager.ts";
import { hostOf } from "../url/scope.ts";
import type { Work } from "../work.ts";
import { START } from "./forest.ts";
import type { SitePage } from "./site.ts";

const SEPARATOR = /( [-–—|·•»/] | :: |: )/;
const NUMBERING = /^(\p{L}+\s)?(\d+|[IVX]+|[A-Z])(\.\d+)*\.\s+(?=\S)/u;
/** A title's first or last part is taken for the site's name if this many of the titles have it. */
const SHARED = { share: 0.3, least: 3 };
const MOST_SHARED_PARTS = 2;
/** A name that more siblings than this have does not tell them apart. */
const MOST_WITH_ONE_NAME = 2;
const LONGEST_TITLE = 300;

/** By page: its title without the part that the site's titles share, or else its `h1`, or else its path. */
export function* namePages(pages: SitePage[], parents: Int32Array): Work<string[]> {
  // An error page's title names the error, not the page.
  const named = pages.filter((page) => page.verdict === "ok" && page.main === page);
  const titles = shortened(named.map(({ title }) => title.slice(0, LONGEST_TITLE).trim()));
  yield pages.length;

  const namesakes = new Map<string, number>();
  const keyOf = ({ id }: SitePage, name: string): string => `${parents[id]} ${name}`;
  const choices = named.map(({ h1 = "" }, at) => [titles[at] ?? "", h1.replace(/\s*[¶#§]$/, "")]);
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

function shortened(titles: string[]): string[] {
  const parts = titles.map((title) => title.split(SEPARATOR));
  const many = Math.max(SHARED.least, SHARED.share * titles.filter(Boolean).length);
  for (let round = 0; round < MOST_SHARED_PARTS; round++) {
    dropShared(parts, -1, many);
    dropShared(parts, 0, many);
  }
  return unnumbered(
    parts.map((each) => each.join("")),
    many,
  );
}

export function pathName(url: string): string {
  const { path } = folderPathOf(url);
  // A site whose host is unknown has one under `.invalid`, which is reserved for that and names nothing.
  const isPathBetter = path.length > 1 || hostOf(url).endsWith(".invalid");
  return readable(isPathBetter ? path : url.replace(/^https?:\/\/|\/$/g, ""));
}

/**
 * Removes the first (0) or last (-1) part of each title, if `many` titles share it. A title is a list in
 * which text and separators alternate, so the separator beside that part is removed with it.
 */
function dropShared(titles: string[][], end: 0 | -1, many: number): void {
  const long = titles.filter(({ length }) => length > 1);
  for (const alike of groupBy(long, (parts) => parts.at(end)).values()) {
    if (alike.length >= many) for (const parts of alike) parts.splice(2 * end, 2);
  }
}

/** In a numbered manual, "Chapter 9. Functions" becomes "Functions", unless an earlier page has that name. */
function unnumbered(names: string[], many: number): string[] {
  if (names.filter((name) => NUMBERING.test(name)).length < many) return names;
  const bare = names.map((name) => name.replace(NUMBERING, ""));
  const taken = new Set<string>();
  return bare.map((name, at) => {
    if (taken.has(name)) return names[at] ?? name;
    taken.add(name);
    return name;
  });
}
