import { type CommonWords, isCapital, isSmallLetter } from "./common-words.ts";
import type { Passage } from "./passages.ts";

const LONGEST_WORD = 30;
const BETWEEN_CHUNKS = /[\s—–…]/;
/** Words with the punctuation of a sentence around them. Anything else is an address, a path or an identifier. */
const PLAIN = /^([(["'“‘«„¿¡*]*)(\p{L}[\p{L}\p{M}\u00ad'’-]*?)(?:['’]s)?[)\]"'”’»“*.,;:!?¶]*$/u;
const AFTER_WORD = ".,;:";
const LETTERS = /\p{L}+/gu;
const ASCII_LETTERS = /[a-z]+/g;

export interface Word {
  written: string;
  lower: string;
  /** Where it stands in its passage. */
  at: number;
  /** A hyphen joins it to another word, or stands for one, as in "Ein- und Ausgang". */
  isJoined: boolean;
}

export interface Words {
  words: Word[];
  /** How many more there are, which are common. */
  common: number;
  /** The text that is code or looks like it. */
  code: string;
}

export function wordsOf({ prose, code }: Passage, commonWords: CommonWords | undefined): Words {
  let common = 0;
  const words: Word[] = [];
  for (let index = 0, end = 0; index < prose.length; index = end + 1) {
    // Most chunks are small letters after at most one capital, and perhaps a comma. They need no pattern.
    const commonEnd = commonWords?.endOfWordAt(prose, index) ?? 0;
    const isCapitalised = commonEnd === 0 && isCapital(prose.charCodeAt(index));
    end = commonEnd || (isCapitalised ? index + 1 : index);
    while (commonEnd === 0 && end < prose.length && isSmallLetter(prose.charCodeAt(end))) end++;
    const letters = end - index;
    while (end < prose.length && !endsChunk(prose, end)) end++;
    const rest = end - index - letters;
    if (letters + rest === 0) continue;
    if (
      letters > 0 &&
      letters <= LONGEST_WORD &&
      (rest === 0 || (rest === 1 && AFTER_WORD.includes(prose.charAt(end - 1))))
    ) {
      if (commonEnd > 0) {
        common++;
        continue;
      }
      const written = prose.slice(index, index + letters);
      words.push({
        written,
        lower: isCapitalised ? written.toLowerCase() : written,
        at: index,
        isJoined: false,
      });
      continue;
    }
    const chunk = prose.slice(index, end);
    const [, opening = "", plain] = (chunk.length <= 3 * LONGEST_WORD && PLAIN.exec(chunk)) || [];
    if (!plain) code += ` ${chunk}`;
    const isJoined = plain?.includes("-") ?? false;
    for (const part of plain?.split("-") ?? []) {
      const written = /^[a-z]+$/i.test(part) ? part : asListed(part);
      if (written && written.length <= LONGEST_WORD)
        words.push({ written, lower: written.toLowerCase(), at: index + opening.length, isJoined });
    }
  }
  return { words, common, code };
}

function endsChunk(text: string, at: number): boolean {
  const code = text.charCodeAt(at);
  return code === 0x20 || ((code < 0x20 || code > 0x7e) && BETWEEN_CHUNKS.test(text.charAt(at)));
}

const asListed = (word: string): string => word.normalize().replaceAll("\u00ad", "").replaceAll("’", "'");

export function namesIn(code: string): string[] {
  return (code.toLowerCase().match(/[^\0-~]/.test(code) ? LETTERS : ASCII_LETTERS) ?? []).filter(
    ({ length }) => length <= LONGEST_WORD,
  );
}

const NEIGHBOURS = 30;

/** A word with a few whole words on either side. */
export function excerptOf({ text }: Passage, { at, written }: Word): string {
  const [start, end] = [at - NEIGHBOURS, at + written.length + NEIGHBOURS];
  const before = text.slice(Math.max(0, start), at);
  const after = text.slice(at, end);
  const whole =
    (start > 0 ? before.replace(/^\S*/, "") : before) +
    (end < text.length ? after.replace(/\s\S*$/, "") : after);
  return whole.replace(/\s+/g, " ").trim();
}

/** `lineAt` gives the line of an offset in the page's source. */
export function lineOf({ text, runs }: Passage, { at }: Word, lineAt: (offset: number) => number): number {
  const [start, offset] = runs.findLast(([begins]) => begins <= at) ?? [0, 0];
  return lineAt(offset) + text.slice(start, at).split("\n").length - 1;
}
