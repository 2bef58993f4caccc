import { tally } from "../../../model/lists.ts";
import type { LanguageWords, UnknownWord } from "../../../model/rules/spelling/page-words.ts";
import { MOST_SLIP_USES, MOST_USES } from "../../../model/rules/spelling/page-words.ts";
import type { Place } from "../../../model/store/facts.ts";
import { isKnown, type Vocabulary } from "./vocabulary.ts";
import type { Word } from "./words.ts";

export const SHORTEST_WORD = 3;
/** Finding a word's fixes takes a millisecond, so one page of gibberish must not hold up a server. */
const MOST_UNKNOWN = 1000;

/** Gathers what one page adds to a crawl's vocabulary. */
export class PageTally {
  overflows = false;
  readonly vocabulary: Vocabulary;
  readonly #uses = new Map<string, number>();
  readonly #names: string[] = [];
  readonly #unfit: string[] = [];
  readonly #unknown: UnknownWord[] = [];

  constructor(vocabulary: Vocabulary) {
    this.vocabulary = vocabulary;
  }

  addName(name: string): void {
    const noted = name.length >= SHORTEST_WORD && this.vocabulary.note(name);
    if (!noted || isKnown(noted.standing) || noted.isName) return;
    noted.isName = true;
    this.#names.push(name);
  }

  addWord(used: Word, place: () => Place): void {
    const { written, lower: word, isJoined } = used;
    if (word.length < SHORTEST_WORD || word.includes("'")) return;
    const noted = this.vocabulary.note(word);
    if (!noted) this.overflows = true;
    if (!noted || noted.uses >= MOST_USES) return;
    const { standing } = noted;
    if (standing === "part" && isJoined) return;
    if (noted.uses === 0 && standing !== "right" && standing !== "unknown") this.#unfit.push(word);
    noted.uses++;
    tally(this.#uses, word);
    if (isKnown(standing) || noted.isName || noted.uses > MOST_SLIP_USES) return;
    const isForbidden = standing === "forbidden" && this.vocabulary.forbids(used);
    if (written !== word && !isForbidden) this.addName(word);
    else if (this.#unknown.length >= MOST_UNKNOWN) this.overflows = true;
    else {
      noted.guesses ??= this.vocabulary.guessAt(word, isForbidden);
      this.#unknown.push({ word, ...noted.guesses, ...(isForbidden && { forbidden: written }), ...place() });
    }
  }

  /** Nothing if the crawl has seen enough of all its words. */
  result(): LanguageWords | undefined {
    if (this.#uses.size + this.#names.length === 0) return undefined;
    const unfit = this.#unfit.length > 0 ? this.#unfit : undefined;
    return { uses: [...this.#uses], names: this.#names, unknown: this.#unknown, unfit };
  }
}
