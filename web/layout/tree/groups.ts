import { readable } from "../../../worker/model/url/folder-path.ts";

/** Fewer pages than this are no group. */
const SMALLEST_GROUP = 6;
const MOST_NAMED_GROUPS = 24;
const MOST_RANGES = 12;
/** URLs nest without end; groups do not. */
const MOST_NESTING = 3;
/** A word of a URL with the punctuation after it. */
const WORD = /[^/\-_.?&=]*[/\-_.?&=]*/y;

export interface Group<T> {
  name: string;
  members: (T | Group<T>)[];
}

export interface Crowding {
  /** More siblings than this are split up. */
  most: number;
  /** The size to aim for when splitting them in alphabetical order. */
  usual: number;
}

/** Splits a crowd of siblings by what their paths begin with, and what is left over into ranges. */
export function group<T extends { path: string }>(
  items: T[],
  crowding: Crowding,
  nesting = 0,
): (T | Group<T>)[] {
  if (items.length <= crowding.most) return items;
  const named = nesting < MOST_NESTING ? byNextWord(items) : [];
  const taken = new Set(named.flatMap(([, members]) => members));
  const rest = items.filter((item) => !taken.has(item));
  const groups = named.map(([prefix, members]): Group<T>[] => {
    const inner = group(members, crowding, nesting + 1);
    return [{ name: prefixName(prefix), members: inner }];
  });
  return [...groups.flat(), ...(rest.length <= crowding.most ? rest : ranges(inOrder(rest), crowding))];
}

function byNextWord<T extends { path: string }>(items: T[]): [prefix: string, members: T[]][] {
  const shared = sharedWords(items).length;
  const buckets = new Map<string, T[]>();
  for (const item of items) {
    WORD.lastIndex = shared;
    const prefix = item.path.slice(0, shared + (WORD.exec(item.path)?.[0].length ?? 0));
    const bucket = buckets.get(prefix) ?? [];
    bucket.push(item);
    buckets.set(prefix, bucket);
  }
  const large = [...buckets].filter(([, { length }]) => length >= SMALLEST_GROUP && length < items.length);
  // Very many equal buckets, such as days, read better as ranges.
  if (large.length > 2 * MOST_NAMED_GROUPS) return [];
  return large.sort((a, b) => b[1].length - a[1].length).slice(0, MOST_NAMED_GROUPS);
}

/** The whole words that every path begins with. */
function sharedWords(items: { path: string }[]): string {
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

/** Page 9 comes before page 10, whatever the locale. */
function inOrder<T extends { path: string }>(items: T[]): T[] {
  const padded = (digits: string): string => digits.padStart(12, "0");
  const keyed = items.map((item) => ({ item, key: item.path.toLowerCase().replace(/\d+/g, padded) }));
  return keyed.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key)).map(({ item }) => item);
}

function ranges<T extends { path: string }>(sorted: T[], crowding: Crowding): Group<T>[] {
  const count = Math.min(MOST_RANGES, Math.ceil(sorted.length / crowding.usual));
  const shared = sharedWords(sorted).length;
  const stub = (item?: T): string => readable(item?.path.slice(shared) ?? "").replace(/\/$|\.\w{2,5}$/, "");
  return Array.from({ length: count }, (_, index) => {
    const start = Math.round((index * sorted.length) / count);
    const slice = sorted.slice(start, Math.round(((index + 1) * sorted.length) / count));
    // A range may run well over the limit before another level of stems is worth its space.
    const members = slice.length > 2 * crowding.most ? ranges(slice, crowding) : slice;
    return { name: `${stub(slice[0])} – ${stub(slice.at(-1))}`, members };
  });
}
