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

/** A string sliced from a page keeps the whole page in memory. This one does not. */
export function detached(text: string): string {
  return text.length < SHORTEST_SLICE ? text : ` ${text}`.slice(1);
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

/** Control characters, and those that reorder text, which a crawled site could use to forge output. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Text from a site or a file, made safe for one line of a terminal. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, "\ufffd");
}

/** Makes lines safe for a terminal, and ends each with a line break. */
export function* printableLines(lines: Iterable<string>): Generator<string> {
  for (const line of lines) yield `${printable(line)}\n`;
}

export const wordsIn = (text: string): string[] => text.trim().split(/\s+/);
