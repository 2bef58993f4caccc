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
