import { groupBy } from "../../../worker/model/lists.ts";
import { startOf } from "../writing.ts";

/** A first word makes a group only if at least this many names share it. */
const SMALLEST_GROUP = 6;
const MOST_NAMED_GROUPS = 24;
const MOST_RANGES = 12;
const MOST_NESTING = 3;
/** A word with the spaces and punctuation after it. */
const WORD = /[^\s/\-_.:]*[\s/\-_.:]*/y;
const WORD_END = /[\s/\-_.:]/;
/** Names that begin with "The", "How" or "5." have nothing in common. */
const SMALL_WORD = /^(\p{L}{1,3} |\d{1,2}\. ?)$/u;
/** Each end of a range's name has whole words, up to this many letters. */
const RANGE_END = { words: /^.{1,14}(?=\s|$)/u, letters: 14 };

interface Named {
  name: string;
}

export interface NamedGroup<T> extends Named {
  members: (T | NamedGroup<T>)[];
}

export interface GroupLimits {
  /** More siblings than this are split up. */
  most: number;
  /** The size to aim for when splitting them in alphabetical order. */
  usual: number;
}

interface Member<T> {
  item: T;
  words: string;
}

/**
 * Splits too long a list of siblings into groups by how their names begin. If too many are still left over,
 * those are split into alphabetical ranges.
 */
export function group<T extends Named>(items: T[], limits: GroupLimits): (T | NamedGroup<T>)[] {
  if (items.length <= limits.most) return items;
  return split(
    items.map((item) => ({ item, words: wordsOf(item.name) })),
    limits,
    0,
  );
}

/** A page that has only its address for a name goes by the words of the last part of its path. */
function wordsOf(name: string): string {
  if (!name.startsWith("/")) return name;
  const last = name.replace(/\?.*/, "").split("/").findLast(Boolean) ?? "";
  return last.replace(/\.\w{2,5}$/, "").replace(/[-_]+/g, " ");
}

function split<T>(members: Member<T>[], limits: GroupLimits, nesting: number): (T | NamedGroup<T>)[] {
  if (members.length <= limits.most) return members.map(({ item }) => item);
  const named = nesting < MOST_NESTING ? byNextWord(members) : [];
  const taken = new Set(named.flatMap(([, alike]) => alike));
  const rest = members.filter((member) => !taken.has(member));
  const groups = named.map(([prefix, alike]) => ({
    name: `${prefix.trimEnd()}…`,
    members: split(alike, limits, nesting + 1),
  }));
  return [
    ...groups,
    ...(rest.length <= limits.most ? rest.map(({ item }) => item) : ranges(inOrder(rest), limits)),
  ];
}

/** Groups members by the first word after those that all their names share, and returns the largest groups. */
function byNextWord<T>(members: Member<T>[]): [prefix: string, alike: Member<T>[]][] {
  const shared = sharedLength(members);
  const buckets = groupBy(members, ({ words }) => {
    WORD.lastIndex = shared;
    return words.slice(0, shared + (WORD.exec(words)?.[0].length ?? 0));
  });
  const large = [...buckets].filter(
    ([prefix, { length }]) => length >= SMALLEST_GROUP && length < members.length && !SMALL_WORD.test(prefix),
  );
  // Very many groups, such as one for each day, are easier to read as a few ranges.
  if (large.length > 2 * MOST_NAMED_GROUPS) return [];
  return large.sort((a, b) => b[1].length - a[1].length).slice(0, MOST_NAMED_GROUPS);
}

/** The length of the whole words that every name begins with. */
function sharedLength(members: Member<unknown>[]): number {
  const first = members[0]?.words ?? "";
  let end = first.length;
  for (const { words } of members) {
    let length = 0;
    while (length < end && first[length] === words[length]) length++;
    end = length;
  }
  while (end > 0 && !WORD_END.test(first.charAt(end - 1))) end--;
  return end;
}

/** Sorts by name, with part 9 before part 10, in the same way in every locale. */
function inOrder<T>(members: Member<T>[]): Member<T>[] {
  const padded = (digits: string): string => digits.padStart(12, "0");
  const keyed = members.map((member) => ({
    member,
    key: member.words.toLowerCase().replace(/\d+/g, padded),
  }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key))).map(({ member }) => member);
}

/** Cuts a sorted list into equal parts, each named after its first and last member. */
function ranges<T>(sorted: Member<T>[], limits: GroupLimits): NamedGroup<T>[] {
  const count = Math.min(MOST_RANGES, Math.ceil(sorted.length / limits.usual));
  const shared = sharedLength(sorted);
  const stub = (member?: Member<T>): string => rangeEndOf(member?.words.slice(shared) ?? "");
  return Array.from({ length: count }, (_, index) => {
    const start = Math.round((index * sorted.length) / count);
    const slice = sorted.slice(start, Math.round(((index + 1) * sorted.length) / count));
    // Another level of groups takes much space, so a range is split again only at twice the limit.
    const members = slice.length > 2 * limits.most ? ranges(slice, limits) : slice.map(({ item }) => item);
    return { name: [...new Set([stub(slice[0]), stub(slice.at(-1))])].join(" – "), members };
  });
}

function rangeEndOf(name: string): string {
  return RANGE_END.words.exec(name)?.[0] ?? startOf(name, RANGE_END.letters);
}
