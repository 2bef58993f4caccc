// The words of a query, and where a text has them.

import { searchForm } from "../searches/text-search.ts";
import { segmentsOf, UNSPACED } from "../segments.ts";
import { wordsIn } from "../text.ts";
import { PARTICLE, smallWords, stemOf, withoutArticle } from "../vocabulary/search.ts";

export interface QueryWord {
  text: string;
  stem: string;
  /** By the stem with one character beside it: whether it is still a word of its own. */
  standsAlone: Map<string, boolean>;
}

export interface Query {
  /** Folded, as all else here is. */
  text: string;
  /** Those that a page is searched for. */
  words: QueryWord[];
  /** Each two words that stand side by side, as they were typed. */
  pairs: string[];
  /** It names a thing, so a page must have all its words. A longer one may ask in other words than the page's. */
  isShort: boolean;
}

/** How often a text has a word in any way, and how often as a word of its own, in any of its forms. */
export interface Uses {
  all: number;
  whole: number;
}

const MOST_WORDS_IN_SHORT = 2;
const MOST_WORDS = 12;
/** More uses than this add next to nothing to a page's rank. */
const MOST_USES = 30;
/** More letters than this, before a stem or after it, make another word. */
const LONGEST_AFFIX = 10;

/** Soft hyphens and joiners, the vowel marks of Arabic and Hebrew, and the stroke that stretches an Arabic word. */
const UNSEEN = /[\p{Default_Ignorable_Code_Point}\u0591-\u05bd\u05bf-\u05c7\u0640\u064b-\u065f\u0670]/gu;
/** What writers put for one another. */
const VARIANTS: Record<string, string> = { ٱ: "ا", ى: "ي", ی: "ي", ة: "ه", ک: "ك", ß: "ss", "’": "'" };
const VARIANT = new RegExp(`[${Object.keys(VARIANTS).join("")}]`, "g");
const ARABIC_DIGIT = /[٠-٩۰-۹]/g;

/** The Markdown writes H₂O as `H_2O`. */
const SCRIPT_SIGN = /(?<=\w)[_^](?=\d)/g;
const READING = /(?<=\p{sc=Han})\([\p{sc=Hiragana}\p{sc=Bopomofo}]+\)/gu;

const SPACED_LETTER = String.raw`(?:(?!${UNSPACED.source})[\p{L}\p{M}\p{N}])`;
const LETTERS_AT_START = new RegExp(`^${SPACED_LETTER}*`, "u");
const LETTERS_AT_END = new RegExp(`${SPACED_LETTER}*$`, "u");
/** `C++`, `Rc<T>`, `HTTP/2` and `--force` are lost if they are split into words. */
const SIGNS = /^(?:--?[a-z][\w-]*|\w[!-~]*(?:[</+#=@]|::)[!-~]*?)(?=[,.?]?$)/;

/** Removes the differences that must not hide a word. The text keeps its lines. */
export function folded(text: string): string {
  const form = searchForm(text)
    .replace(UNSEEN, "")
    .replace(SCRIPT_SIGN, "")
    .replace(VARIANT, (letter) => VARIANTS[letter] ?? letter)
    .replace(ARABIC_DIGIT, (digit) => String(digit.charCodeAt(0) % 16))
    .normalize("NFC");
  return form.search(READING) === -1 ? form : form.split("\n").map(withReadingsLast).join("\n");
}

/** Ruby would cut a word in two. */
function withReadingsLast(line: string): string {
  return line.replace(READING, "") + (line.match(READING)?.join("") ?? "");
}

/** `lang` is the site's language. */
export function readQuery(typed: string, lang?: string): Query {
  const text = wordsIn(folded(typed)).join(" ");
  const all = Array.from(text.matchAll(/\S+/g)).flatMap(({ 0: chunk, index }) => wordsOfChunk(chunk, index));
  const isShort = all.length <= MOST_WORDS_IN_SHORT;
  const small = new Set(wordsIn(folded(smallWords(lang))));
  const telling = all.filter(({ word, at }) => {
    const isParticle = PARTICLE.test(word) && at > 0 && text[at - 1] !== " ";
    return !isParticle && !small.has(word);
  });
  const sought = isShort || telling.length === 0 ? all : telling;

  const pairs = all.flatMap((first, place) => {
    const second = all[place + 1];
    const isTelling = second && (sought.includes(first) || sought.includes(second));
    return isTelling ? text.slice(first.at, second.at + second.word.length) : [];
  });
  const distinct = [...new Set(sought.map(({ word }) => word))].slice(0, MOST_WORDS);
  return {
    text,
    words: distinct.map((word) => ({ text: word, stem: stemOf(word), standsAlone: new Map() })),
    pairs,
    isShort,
  };
}

/** The words of what stands between two spaces. If it has none, as `=>` has not, it is one itself. */
function wordsOfChunk(chunk: string, at: number): { word: string; at: number }[] {
  const signs = SIGNS.exec(chunk)?.[0];
  const words = signs ? [] : [...segmentsOf(chunk)].filter(({ isWordLike }) => isWordLike);
  if (words.length > 0) return words.map(({ segment, index }) => ({ word: segment, at: at + index }));
  return /^[?؟!,،.。-]$/.test(chunk) && at > 0 ? [] : [{ word: signs ?? chunk, at }];
}

/** Splitting a site's whole text into words would take minutes, so it is split only where the stem stands. */
export function usesOf(word: QueryWord, text: string): Uses {
  const { stem } = word;
  const uses = { all: 0, whole: 0 };
  const core = withoutArticle(word.text);
  const isWholeAt = UNSPACED.test(stem) ? isWholeUnspaced : isWholeSpaced;
  let at = text.indexOf(stem);
  while (at !== -1 && uses.all < MOST_USES) {
    const isWhole = isWholeAt(word, text, at);
    if (isWhole) uses.whole++;
    if (isWhole || text.startsWith(core, at)) uses.all++;
    at = text.indexOf(stem, at + stem.length);
  }
  return uses;
}

function isWholeSpaced({ stem }: QueryWord, text: string, at: number): boolean {
  const end = at + stem.length;
  const before = LETTERS_AT_END.exec(text.slice(Math.max(at - LONGEST_AFFIX, 0), at))?.[0] ?? "";
  const after = LETTERS_AT_START.exec(text.slice(end, end + LONGEST_AFFIX))?.[0] ?? "";
  return stemOf(before + stem + after) === stem;
}

/** Each use of the segmenter takes memory that is freed late, so it is asked only once about each neighbouring character. */
function isWholeUnspaced({ stem, standsAlone }: QueryWord, text: string, at: number): boolean {
  function isAloneIn(part: string, from: number): boolean {
    const isAlone =
      standsAlone.get(part) ?? stemOf(segmentsOf(part).containing(from)?.segment ?? "") === stem;
    standsAlone.set(part, isAlone);
    return isAlone;
  }
  const [before = " ", after = " "] = [text[at - 1], text[at + stem.length]];
  return isAloneIn(before + stem, 1) && isAloneIn(stem + after, 0);
}
