import { RE2JS } from "re2js";

/** Users' patterns run in linear time, whatever they are. Throws if the syntax is wrong. */
export function compilePattern(source: string): (text: string) => boolean {
  const pattern = RE2JS.compile(source);
  return (text) => pattern.test(text);
}

export function matchesAny(sources: string[]): (text: string) => boolean {
  const tests = sources.map(compilePattern);
  return (text) => tests.some((test) => test(text));
}

export type Span = [start: number, end: number];

/** Where a pattern matches in a text. Throws if the syntax is wrong. */
export function compileSearch(source: string, matchCase: boolean): (text: string) => Iterable<Span> {
  const pattern = RE2JS.compile(source, matchCase ? 0 : RE2JS.CASE_INSENSITIVE);
  return function* (text) {
    const matcher = pattern.matcher(text);
    while (matcher.find()) yield [matcher.start(), matcher.end()];
  };
}

/** What is wrong with a pattern's syntax, worded to follow its name. */
export function flawInPattern(source: string): string | undefined {
  try {
    compilePattern(source);
    return undefined;
  } catch (error) {
    return `is not a regular expression that RE2 reads (${(error as Error).message})`;
  }
}
