/** "1,169". The first `toLocaleString` of a process takes as long as a short crawl. */
export function withCommas(count: number): string {
  return String(count).replace(/(?<!\.\d*)\B(?=(\d{3})+\b)/g, ",");
}

/** "1 page", "1,169 pages". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${withCommas(count)} ${count === 1 ? noun : plural}`;
}

const UNTIDY = /[^\S ]|\p{Cc}| {2}/u;

/** V8 copies shorter strings anyway. */
const SHORTEST_SLICE = 13;

/** A string sliced from a page keeps the whole page in memory. This one does not, and is quicker to look up. */
export function detached(text: string): string {
  return text.length < SHORTEST_SLICE ? text : [text[0], text.slice(1)].join("");
}

/** As a reader sees it: white space and control characters collapsed, and cut to a length. */
export function tidy(text: string, longest: number): string {
  const collapsed = (UNTIDY.test(text) ? text.replace(/[\s\p{Cc}]+/gu, " ") : text).trim();
  return shortened(collapsed, longest);
}

/** Cut to a length, with an ellipsis if it was longer. */
export function shortened(text: string, longest: number): string {
  if (text.length <= longest) return detached(text);
  return detached(`${text.slice(0, longest - 1).replace(/[\ud800-\udbff]$/, "")}…`);
}

/** With these and with control characters, a crawled site could forge output. */
const REORDERING = "\u202a-\u202e\u2066-\u2069";
const UNPRINTABLE = new RegExp(`[\\p{Cc}\u2028\u2029${REORDERING}]`, "gu");
const BETWEEN_WORDS = new RegExp(`[\\s\\p{Cc}${REORDERING}]+`, "gu");
/** A soft hyphen or a byte order mark would hide a word from a search. */
const UNSEEN = new RegExp(`[^\\P{Cc}\\t\\n\\f\\r]|[\xad\ufeff${REORDERING}]`, "gu");

/** Text from a site or a file, made safe for one line of a terminal. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, "\ufffd");
}

/** The same for text that is quoted in another, where nothing need show what was taken out. */
export const oneLine = (text: string): string => text.replace(BETWEEN_WORDS, " ").trim();

/** The same for a whole document, which keeps its white space. */
export const cleaned = (text: string): string => text.replace(UNSEEN, "");

/** Makes lines safe for a terminal, and ends each with a line break. */
export function* printableLines(lines: Iterable<string>): Generator<string> {
  for (const line of lines) yield `${printable(line)}\n`;
}

export const wordsIn = (text: string): string[] => text.trim().split(/\s+/);

/** A heading without the mark of its permalink. */
export const withoutPermalink = (heading: string): string => heading.replace(/\s*[¶#§]$/, "");
