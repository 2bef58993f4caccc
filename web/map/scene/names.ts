import { groupBy } from "../../../worker/model/lists.ts";
import { folderPathOf, readable } from "../../../worker/model/url/folder-path.ts";
import { oncePerGraph } from "../../layout/once-per-graph.ts";

const SEPARATOR = /( [-–—|·•»/] | :: |: )/;
const NUMBERING = /^(\p{L}+\s)?(\d+|[IVX]+|[A-Z])(\.\d+)*\.\s+(?=\S)/u;
/** A title's first or last part is taken for the site's name if this many of the titles have it. */
const SHARED = { share: 0.3, least: 3 };
const MOST_SHARED_PARTS = 2;
/** If more pages than this have the same name, they are called by their paths instead. */
const MOST_WITH_ONE_NAME = 2;
const LONGEST_TITLE = 300;

/** A page's short name: its title without the part that the site's titles share, or else its path. */
export const pageNames = oncePerGraph(({ nodes }): ((id: number) => string) => {
  // An error page's title names the error, not the page.
  const titles = nodes.map(({ title, verdict }) =>
    verdict === "ok" ? title.slice(0, LONGEST_TITLE).trim() : "",
  );
  const parts = titles.map((title) => title.split(SEPARATOR));
  const many = Math.max(SHARED.least, SHARED.share * titles.filter(Boolean).length);
  for (let round = 0; round < MOST_SHARED_PARTS; round++) {
    dropShared(parts, -1, many);
    dropShared(parts, 0, many);
  }
  const shortened = parts.map((each) => each.join(""));
  const names = unnumbered(shortened, many);
  const namesakes = groupBy(names, (name) => name);
  return (id) => {
    const name = names[id] ?? "";
    const tellsApart = id === 0 || (namesakes.get(name)?.length ?? 0) <= MOST_WITH_ONE_NAME;
    return name && tellsApart ? name : pathName(nodes[id]?.url ?? "");
  };
});

export function pathName(url: string): string {
  const { path } = folderPathOf(url);
  return readable(path.length > 1 ? path : url.replace(/^https?:\/\/|\/$/g, ""));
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
