// Addresses in plain text, which GitHub makes into links. markdown-it's own rule ends them elsewhere, and notes no offset.

import type { StateInline } from "markdown-it";
import { lengthAt } from "./cursor.ts";

export const STARTS_BARE_LINK = /(?<![a-z])https?:\/\/(?=[\p{L}\p{N}])|(?<![^\s*_~(])www\.(?=[\p{L}\p{N}])/u;
const BARE_LINK = new RegExp(`(?:${STARTS_BARE_LINK.source})[^\\s<]*`, "iuy");
const PUNCTUATION = "?!.,:;*_~'\"";
const LAST_ENTITY = /&[a-z\d]+;$/i;
const LONGEST_ENTITY = 33;

export function bareLink(state: StateInline, silent: boolean): boolean {
  if (silent || state.linkLevel > 0) return false;
  const length = lengthAt(BARE_LINK, state.src, state.pos);
  if (length === 0) return false;
  const address = withoutPunctuation(state.src.slice(state.pos, Math.min(state.pos + length, state.posMax)));
  state.push("bare_link", "a", 0).content = address;
  state.pos += address.length;
  return true;
}

/** What ends the sentence is no part of the address, and nor is a bracket that it did not open. */
function withoutPunctuation(word: string): string {
  const count = (character: string): number => word.split(character).length - 1;
  const unopened: Record<string, number> = { ")": count(")") - count("("), "]": count("]") - count("[") };
  let end = word.length;
  for (;;) {
    const last = word.charAt(end - 1);
    const entity = last === ";" && LAST_ENTITY.exec(word.slice(Math.max(0, end - LONGEST_ENTITY), end));
    const surplus = unopened[last] ?? 0;
    if (surplus > 0) unopened[last] = surplus - 1;
    else if (!PUNCTUATION.includes(last)) return word.slice(0, end);
    end -= entity ? entity[0].length : 1;
  }
}
