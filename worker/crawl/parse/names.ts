// A site uses the same few hundred names of tags and attributes a million times. So each is made once, with all that
// readers want to know of it.

/** One bit, which says that a name passes some test. Several are asked about at once by joining them with `|`. */
export type Traits = number;

export interface Name {
  /** In lower case. */
  text: string;
  traits: Traits;
}

/** Each name has one slot, which it loses to the next name that has the same. */
const SLOTS = 4096;
const LONGEST_KEPT = 40;

const tests: ((name: string) => boolean)[] = [];
const slots = new Array<Name | undefined>(SLOTS).fill(undefined);

/** Adds a trait. There is room for 30. */
export function trait(names: RegExp | ReadonlySet<string>): Traits {
  slots.fill(undefined);
  return 1 << (tests.push((name) => (names instanceof RegExp ? names.test(name) : names.has(name))) - 1);
}

/** The name that stands between two offsets. */
export function nameAt(source: string, start = 0, end = source.length): Name {
  let hash = 0;
  for (let at = start; at < end; at++) hash = (hash * 31 + lowerCodeAt(source, at)) & (SLOTS - 1);
  const known = slots[hash];
  if (known !== undefined && standsAt(known.text, source, start, end)) return known;

  const name = nameOf(source.slice(start, end).toLowerCase());
  if (end - start <= LONGEST_KEPT) slots[hash] = name;
  return name;
}

function lowerCodeAt(source: string, at: number): number {
  const code = source.charCodeAt(at);
  return code >= 0x41 && code <= 0x5a ? code + 0x20 : code;
}

function standsAt(text: string, source: string, start: number, end: number): boolean {
  if (text.length !== end - start) return false;
  for (let at = start; at < end; at++)
    if (text.charCodeAt(at - start) !== lowerCodeAt(source, at)) return false;
  return true;
}

function nameOf(written: string): Name {
  // V8 interns a key, which is then compared with a literal by its address, and holds no page in memory.
  const [text = written] = Object.keys({ [written]: true });
  return { text, traits: tests.reduce((all, test, bit) => (test(text) ? all | (1 << bit) : all), 0) };
}
