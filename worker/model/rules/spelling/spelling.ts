import { tally } from "../../lists.ts";
import type { CrawlData } from "../../store/crawl-data.ts";
import { counted } from "../../text.ts";
import type { Fault, RuleSpec } from "../rule.ts";
import { chooseFix } from "./choose-fix.ts";
import { PAGE_WORDS, type PageWords } from "./page-words.ts";
import { SiteWords } from "./site-words.ts";

const MOST_LANGUAGES_NAMED = 50;

export const spelling: RuleSpec = {
  id: "spelling",
  label: "Misspelt word",
  title: "Misspelt words",
  plural: "misspelt words",
  advice: "Correct the word. If it is right, add it to the site's own words, or mark it up as code.",
  needs: "words",
  dependsOn: "pages",
  find({ data, learn, note }) {
    const languages = new Map<string, SiteWords>();
    const uncheckedPages = new Map<string, number>();
    const quotingPages = new Map<string, number>();
    let overflowing = 0;
    learn(({ entry: { id, node, url } }) => {
      const words: PageWords = JSON.parse((node !== null && data.artifact(id, PAGE_WORDS)) || "{}");
      for (const [language, own] of Object.entries(words.checked ?? {})) {
        const site = languages.get(language) ?? new SiteWords();
        languages.set(language, site);
        site.add(url, own);
      }
      for (const language of words.unchecked ?? []) tally(uncheckedPages, language);
      for (const language of words.quoted ?? []) tally(quotingPages, language);
      if (words.overflows) overflowing++;
    });
    note(() => uncheckedText(uncheckedPages, quotingPages, overflowing));
    // A word belongs to no one URL, so all are found with the first.
    return ({ entry }) => entry.id === 0 && misspeltWords(data, [...languages.values()]);
  },
};

/** A word that is misspelt in several languages is one fault, at the first page that has it. */
function* misspeltWords(data: CrawlData, languages: SiteWords[]): Generator<Fault | undefined> {
  const faults = new Map<string, Fault>();
  for (const site of languages) {
    for (const [word, rare] of site.rare) {
      const written = rare.forbidden ?? word;
      const chosen = chooseFix(word, rare, site);
      const fix = written === word ? chosen : chosen?.replace(/^./u, (first) => first.toUpperCase());
      yield;
      const places = [...(faults.get(word)?.places ?? []), ...rare.places];
      const entry = (fix || rare.forbidden) && places[0] && data.find(places[0].url);
      if (!entry) continue;
      const message = fix
        ? `“${written}” may be a slip for “${fix}”`
        : `The dictionary lists “${written}” as a mistake`;
      faults.set(word, { entry, message, word, fix, places });
    }
  }
  yield* faults.values();
}

/** As in "de (12 pages), fr (1 page)". */
function listLanguages(pages: Map<string, number>): string {
  return [...pages]
    .filter(([language]) => language)
    .sort(([, a], [, b]) => b - a)
    .slice(0, MOST_LANGUAGES_NAMED)
    .map(([language, count]) => `${language} (${counted(count, "page")})`)
    .join(", ");
}

function uncheckedText(
  pages: Map<string, number>,
  quoting: Map<string, number>,
  overflowing: number,
): string[] {
  const unnamed = pages.get("");
  const [languages, quoted] = [listLanguages(pages), listLanguages(quoting)];
  const notes = [
    languages && `Spelling was not checked in languages without a dictionary: ${languages}.`,
    quoted && `Spelling was not checked in passages that pages in another language hold: ${quoted}.`,
    unnamed &&
      `Spelling was not checked on ${counted(unnamed, "page")} whose text names no language and is not English.`,
    overflowing &&
      `Spelling was checked only in part on ${counted(overflowing, "page")}: the site has too many different words.`,
  ];
  return notes.filter((note): note is string => typeof note === "string" && note !== "");
}
