// What it takes to break, cut and set a site's own words, in whatever script they are written.

import { segmentsOf, UNSPACED } from "../../worker/model/segments.ts";

export type Direction = "ltr" | "rtl";

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;
const LETTERS = /[\p{L}\p{M}]+/gu;

/**
 * A browser's own guess goes by the first letter, but many Arabic titles begin with a Latin name. So a text
 * also reads from the right if half of its words do.
 */
export function directionOf(text: string): Direction {
  if (!RIGHT_TO_LEFT.test(text)) return "ltr";
  const words = (text.match(LETTERS) ?? []).map((word) => RIGHT_TO_LEFT.test(word));
  return words[0] || 2 * words.filter(Boolean).length >= words.length ? "rtl" : "ltr";
}

let graphemes: Intl.Segmenter | undefined;

/** The start of a text, no longer than `length`. It never parts a letter from its marks, or splits an emoji. */
export function startOf(text: string, length: number): string {
  if (text.length <= length) return text;
  graphemes ??= new Intl.Segmenter("und", { granularity: "grapheme" });
  return text.slice(0, graphemes.segment(text).containing(length)?.index ?? 0);
}

/** A word with what follows it. A line may break after a space or the punctuation of a path. */
const SPACED_WORD = /[^\s/\-_?&]*[\s/\-_?&]*/g;
/** Hiragana after a Japanese word is its ending or its particle. */
const BEGINS_NO_LINE = /^[^\p{L}\p{N}\p{Ps}\p{Pi}]|^\p{sc=Hiragana}{1,2}$/u;
const ENDS_NO_LINE = /[\p{Ps}\p{Pi}]$/u;

/** The pieces of a text between which a line may break. */
export function unbreakablesIn(text: string): string[] {
  if (!UNSPACED.test(text)) return text.match(SPACED_WORD) ?? [];
  const pieces: string[] = [];
  let piece = "";
  for (const { segment } of segmentsOf(text)) {
    if (piece && !BEGINS_NO_LINE.test(segment) && !ENDS_NO_LINE.test(piece)) {
      pieces.push(piece);
      piece = "";
    }
    piece += segment;
  }
  return [...pieces, piece];
}
