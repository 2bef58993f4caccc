import { groupBy } from "../../../worker/model/lists.ts";
import { readable } from "../../../worker/model/url/folder-path.ts";

/** A prefix makes a group only if at least this many paths share it. */
const SMALLEST_GROUP = 6;
const MOST_NAMED_GROUPS = 24;
const MOST_RANGES = 12;
/** Groups by prefix nest at most this deep, however deep the URLs go. */
const MOST_NESTING = 3;
/** A word of a URL with the punctuation after it. */
const WORD = /[^/\-_.?&=]*[/\-_.?&=]*/y;

interface HasPath {
  path: string;
}

export interface PathGroup<T> {
  name: string;
  members: (T | PathGroup<T>)[];
}

export interface GroupLimits {
  /** More siblings than this are split up. */
  most: number;
  /** The size to aim for when splitting them in alphabetical order. */
  usual: number;
}

/**
 * Splits too long a list of siblings into groups by how their paths begin. If too many are still left over,
 * those are split into alphabetical ranges.
 */
export function group<T extends HasPath>(items: T[], limits: GroupLimits, nesting = 0): (T | PathGroup<T>)[] {
  if (items.length <= limits.most) return items;
  const named = nesting < MOST_NESTING ? byNextWord(items) : [];
  const taken = new Set(named.flatMap(([, members]) => members));
  const rest = items.filter((item) => !taken.has(item));
  const groups = named.map(([prefix, members]) => ({
    name: prefixName(prefix),
    members: group(members, limits, nesting + 1),
  }));
  return [...groups, ...(rest.length <= limits.most ? rest : ranges(inOrder(rest), limits))];
}

/** Groups items by the first word after those that all their paths share, and returns the largest groups. */
function byNextWord<T extends HasPath>(items: T[]): [prefix: string, members: T[]][] {
  const shared = sharedWords(items).length;
  const buckets = groupBy(items, ({ path }) => {
    WORD.lastIndex = shared;
    return path.slice(0, shared + (WORD.exec(path)?.[0].length ?? 0));
  });
  const large = [...buckets].filter(([, { length }]) => length >= SMALLEST_GROUP && length < items.length);
  // Very many groups, such as one for each day, are easier to read as a few ranges.
  if (large.length > 2 * MOST_NAMED_GROUPS) return [];
  return large.sort((a, b) => b[1].length - a[1].length).slice(0, MOST_NAMED_GROUPS);
}

/** The whole words that every path begins with. */
function sharedWords(items: HasPath[]): string {
  let shared = items[0]?.path ?? "";
  for (const { path } of items) {
    let length = 0;
    while (length < shared.length && shared[length] === path[length]) length++;
    shared = shared.slice(0, length);
  }
  let end = shared.length;
  while (end > 0 && !"/-_.?&=".includes(shared.charAt(end - 1))) end--;
  return shared.slice(0, end);
}

function prefixName(prefix: string): string {
  return readable(prefix.endsWith("/") ? prefix : `${prefix}…`);
}

/** Sorts by path, with page 9 before page 10, in the same way in every locale. */
function inOrder<T extends HasPath>(items: T[]): T[] {
  const padded = (digits: string): string => digits.padStart(12, "0");
  const keyed = items.map((item) => ({ item, key: item.path.toLowerCase().replace(/\d+/g, padded) }));
  return keyed.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key)).map(({ item }) => item);
}

/** Cuts a sorted list into equal parts, each named after its first and last item. */
function ranges<T extends HasPath>(sorted: T[], limits: GroupLimits): PathGroup<T>[] {
  const count = Math.min(MOST_RANGES, Math.ceil(sorted.length / limits.usual));
  const shared = sharedWords(sorted).length;
  const stub = (item?: T): string => readable(item?.path.slice(shared) ?? "").replace(/\/$|\.\w{2,5}$/, "");
  return Array.from({ length: count }, (_, index) => {
    const start = Math.round((index * sorted.length) / count);
    const slice = sorted.slice(start, Math.round(((index + 1) * sorted.length) / count));
    // Another level of groups takes much space, so a range is split again only at twice the limit.
    const members = slice.length > 2 * limits.most ? ranges(slice, limits) : slice;
    return { name: `${stub(slice[0])} – ${stub(slice.at(-1))}`, members };
  });
}
