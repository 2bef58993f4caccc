// The names by which a selector picks elements: a tag, a `.class` or an `#id`. Many are kept, so each is a short code.

import { fingerprint } from "./fingerprint.ts";

const CODE_LENGTH = 5;

/** Codes, one after the other. */
export type Names = string;

export function packNames(names: Iterable<string>): Names {
  const codeOf = (name: string): string => (fingerprint(name) % 36 ** CODE_LENGTH).toString(36);
  return Array.from(names, (name) => codeOf(name).padStart(CODE_LENGTH, "0")).join("");
}

export function codesIn(names: Names): string[] {
  const codes: string[] = [];
  for (let at = 0; at < names.length; at += CODE_LENGTH) codes.push(names.slice(at, at + CODE_LENGTH));
  return codes;
}
