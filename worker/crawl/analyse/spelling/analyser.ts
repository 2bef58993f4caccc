import { MOST_USES, PAGE_WORDS, type PageWords } from "../../../model/rules/spelling/page-words.ts";
import { lineCounter } from "../../parse/lines.ts";
import type { Analyser, PageSource } from "../analyser.ts";
import type { Dictionary } from "./dictionary.ts";
import { PageTally, SHORTEST_WORD } from "./page-tally.ts";
import { mainLanguageOf, type Passage, passagesOf, primaryLanguage } from "./passages.ts";
import { isKnown, Vocabulary } from "./vocabulary.ts";
import { excerptOf, lineOf, namesIn, type Word, wordsOf } from "./words.ts";

/** Text is taken for a language if its dictionary knows this share of the words. */
const LEAST_KNOWN = 0.65;
/** A passage with fewer words is taken for what its page is. */
const LEAST_WORDS = 6;
/** So many words tell whether a page that names no language is in English. */
const SAMPLE_WORDS = 20_000;
const MOST_LANGUAGES = 20;
/** A shorter text in another language than its page's is a name, as in a link to a translation. */
const SHORTEST_QUOTATION = 40;

/** Notes a page's words for the rule `spelling`. `named` has dictionaries by language, besides the English one. */
export function wordsAnalyser(ownWords: string[] = [], named = new Map<string, Dictionary[]>()): Analyser {
  const own = new Set(ownWords.map((word) => word.normalize().toLowerCase()));
  const vocabularies = new Map<string, Vocabulary>();

  async function run({ shownHtml, content, tree }: PageSource): Promise<string> {
    const passages = passagesOf(tree());
    const languages = new Set(passages.map(({ language }) => language || "en"));
    const english = languages.has("en") ? [(await import("./english.ts")).english] : [];
    const tallies = new Map<string, PageTally>();
    for (const language of languages) {
      const dictionaries = [...(language === "en" ? english : []), ...(named.get(language) ?? [])];
      if (dictionaries.length === 0) continue;
      const vocabulary = vocabularies.get(language) ?? new Vocabulary(dictionaries, own);
      vocabularies.set(language, vocabulary);
      tallies.set(language, new PageTally(vocabulary));
    }

    const sample: (Sorted | undefined)[] = [];
    const sampled = { known: 0, unknown: 0, all: 0 };
    // All of a long page's words at once would take twenty times its size.
    for (const passage of passages) {
      if (sampled.all >= SAMPLE_WORDS) break;
      const sorted = passage.language ? undefined : sortWords(passage, vocabularies.get("en"));
      sample.push(sorted);
      if (!sorted) continue;
      sampled.all += sorted.all;
      sampled.known += sorted.known;
      sampled.unknown += sorted.unknown;
    }

    const assumed = isMostlyKnown(sampled) ? "en" : "";
    const ownLanguage = primaryLanguage(content.lang ?? "") || mainLanguageOf(passages) || assumed;
    const quoted = new Set<string>();
    const lineAt = lineCounter(shownHtml);
    for (const [at, passage] of passages.entries()) {
      const language = passage.language || assumed;
      const tally = tallies.get(language);
      const isQuoted = language !== ownLanguage && passage.text.trim().length >= SHORTEST_QUOTATION;
      if (!tally && isQuoted && language && quoted.size < MOST_LANGUAGES) quoted.add(language);
      if (!tally) continue;
      const sorted = sample[at] ?? sortWords(passage, tally.vocabulary);
      for (const name of namesIn(sorted.code)) tally.addName(name);
      // A quotation in another language is seldom marked as one.
      if (sorted.all >= LEAST_WORDS && !isMostlyKnown(sorted)) continue;
      for (const word of sorted.rare)
        tally.addWord(word, () => ({ line: lineOf(passage, word, lineAt), text: excerptOf(passage, word) }));
    }
    const isChecked = ownLanguage === "en" || named.has(ownLanguage);
    return JSON.stringify({
      ...(!isChecked && { unchecked: [ownLanguage] }),
      ...(quoted.size > 0 && { quoted: [...quoted] }),
      ...checkedWords(tallies),
    } satisfies PageWords);
  }
  return { id: PAGE_WORDS, stored: "artifact", run };
}

/** A passage's words as one vocabulary sees them. Only those that are still `rare` in the crawl are of further use. */
interface Sorted {
  all: number;
  known: number;
  /** Capitalised words that are unknown are names, and say nothing of the language. */
  unknown: number;
  rare: Word[];
  code: string;
}

function sortWords(passage: Passage, vocabulary: Vocabulary | undefined): Sorted {
  const { words, common, code } = wordsOf(passage, vocabulary?.common);
  const sorted: Sorted = { all: words.length + common, known: common, unknown: 0, rare: [], code };
  for (const word of words) {
    const noted = vocabulary?.note(word.lower);
    if (noted ? isKnown(noted.standing) : vocabulary?.knows(word.lower)) sorted.known++;
    else if (word.written === word.lower) sorted.unknown++;
    if (!noted || (noted.uses < MOST_USES && word.lower.length >= SHORTEST_WORD)) sorted.rare.push(word);
    else if (isKnown(noted.standing)) vocabulary?.common.add(word.lower);
  }
  return sorted;
}

function isMostlyKnown({ known, unknown }: Pick<Sorted, "known" | "unknown">): boolean {
  return known >= LEAST_KNOWN * (known + unknown);
}

function checkedWords(tallies: Map<string, PageTally>): PageWords {
  const words: PageWords = {};
  for (const [language, tally] of tallies) {
    const added = tally.result();
    if (added) words.checked = { ...words.checked, [language]: added };
    if (tally.overflows) words.overflows = true;
  }
  return words;
}
