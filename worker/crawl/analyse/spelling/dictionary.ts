import { Beginnings } from "../../../model/beginnings.ts";
import { type Affix, type Affixes, readAffixes } from "./affixes.ts";

const SHORTEST_PART = 3;

const BEGINNING_SLOTS = 2 ** 21;

/**
 * What a dictionary says of a word, best first. One that is `unsuggested` is right, but must not be offered as
 * a fix, and a `part` is right only in a compound. A `forbidden` word is a mistake that the dictionary lists.
 */
const STANDINGS = ["right", "unsuggested", "forbidden", "part", "unknown"] as const;
export type Standing = (typeof STANDINGS)[number];

/** The flags of each entry of a stem. */
type Stems = Map<string, string[][]>;

/** One way in which a word is made of an entry. */
interface Form {
  flags: string[];
  affixes: Affix[];
}

/**
 * A Hunspell dictionary, without regard to case. It holds only the stems, and takes the affixes off a word
 * to look it up, since all the forms of a language would take many times the memory.
 */
export class Dictionary {
  readonly #affixes: Affixes;
  /** Stems with the same flags share one list. */
  readonly #stems: Stems = new Map();
  /** The stems that are capitalised. */
  readonly #names: Stems = new Map();
  /** Those of the stems. Of the words that are tried as fixes, few get past this. */
  readonly #beginnings = new Beginnings(BEGINNING_SLOTS);
  readonly #hasTwoSuffixes: boolean;

  /** Takes the text of an .aff file, and of the .dic files that go with it. */
  constructor(affixes: string, ...lists: string[]) {
    this.#affixes = readAffixes(affixes);
    this.#hasTwoSuffixes = [...this.#affixes.suffixes.values()].flat().some(({ next }) => next.length > 0);
    const shared: Stems = new Map();
    for (const list of lists) {
      for (const [, written = "", flagText = ""] of list.matchAll(/^([^\s/]+)(?:\/(\S*))?/gm)) {
        const stem = written.toLowerCase();
        this.#beginnings.add(stem);
        const entries = shared.get(flagText) ?? [this.#affixes.flagsOf(flagText)];
        shared.set(flagText, entries);
        const stems = stem === written ? this.#stems : this.#names;
        const before = stems.get(stem) ?? entries;
        stems.set(stem, before === entries ? entries : [...before, ...entries]);
      }
    }
  }

  get letters(): string[] {
    return this.#affixes.letters;
  }

  /** Of a lower-case word, be it as a name or as a compound. */
  standingOf(word: string): Standing {
    const standing = this.simpleStandingOf(word);
    if (!this.#affixes.hasCompounds || (standing !== "part" && standing !== "unknown")) return standing;
    for (let at = SHORTEST_PART; at <= word.length - SHORTEST_PART; at++) {
      const last = this.simpleStandingOf(word.slice(at));
      if (!isUsable(last) || (last === "part" && !this.#mayEndCompound(word.slice(at)))) continue;
      const first = this.simpleStandingOf(word.slice(0, at));
      if (isUsable(first)) return [first, last].includes("unsuggested") ? "unsuggested" : "right";
    }
    return standing;
  }

  /** The same, but no compound is right. */
  simpleStandingOf(word: string): Standing {
    const asWord = this.#standingIn(this.#stems, word);
    if (asWord === "right" || asWord === "unsuggested") return asWord;
    return best(asWord, this.#standingIn(this.#names, word));
  }

  /** Whether it is an ordinary word, which may be offered as a fix. */
  offers(word: string): boolean {
    return this.#standingIn(this.#stems, word) === "right";
  }

  /** Whether it lists the word as a mistake, with a capital or without one. A name may look like a forbidden word. */
  forbids(word: string, isCapitalised: boolean): boolean {
    return this.#standingIn(isCapitalised ? this.#names : this.#stems, word) === "forbidden";
  }

  #mayEndCompound(part: string): boolean {
    const forms = [...this.#formsOf(part, this.#stems), ...this.#formsOf(part, this.#names)];
    return forms.some((form) => this.#affixes.compoundEnds.some((flag) => hasFlag(form, flag)));
  }

  #standingIn(stems: Stems, word: string): Standing {
    const forms = this.#formsOf(word, stems);
    if (forms.length === 0) return "unknown";
    const standings = forms.map((form) => this.#standingOfForm(form));
    // An entry for the very word overrules what affixes would make of other stems.
    const listed = standings.filter((_, at) => forms[at]?.affixes.length === 0);
    if (best(...listed) === "forbidden") return "forbidden";
    return standings.includes("unsuggested") ? "unsuggested" : best(...standings);
  }

  #standingOfForm(form: Form): Standing {
    const { FORBIDDENWORD, NEEDAFFIX, ONLYINCOMPOUND, NOSUGGEST } = this.#affixes.marks;
    if (hasFlag(form, FORBIDDENWORD)) return "forbidden";
    // An affix with this mark needs another affix in turn.
    const ends = form.affixes.length > 0 ? form.affixes.map(({ next }) => next) : [form.flags];
    if (ends.every((flags) => flags.includes(NEEDAFFIX))) return "unknown";
    if (hasFlag(form, ONLYINCOMPOUND)) return "part";
    return hasFlag(form, NOSUGGEST) ? "unsuggested" : "right";
  }

  #formsOf(word: string, stems: Stems): Form[] {
    const forms: Form[] = [];
    if (this.#mayBeSuffixedStem(word)) {
      for (const flags of stems.get(word) ?? []) forms.push({ flags, affixes: [] });
      this.#addSuffixed(forms, word, stems);
    }
    for (let length = 0; length < word.length; length++) {
      const prefixes = this.#affixes.prefixes.get(word.slice(0, length));
      if (!prefixes) break;
      for (const prefix of prefixes) {
        const stem = prefix.strip + word.slice(length);
        if (!this.#mayBeSuffixedStem(stem) || !prefix.condition.test(stem)) continue;
        for (const flags of stems.get(stem) ?? [])
          if (flags.includes(prefix.flag)) forms.push({ flags, affixes: [prefix] });
        this.#addSuffixed(forms, stem, stems, prefix);
      }
    }
    return forms;
  }

  /** False if the word goes on past any stem's beginning with something that no suffix ends in. */
  #mayBeSuffixedStem(word: string): boolean {
    const reach = this.#beginnings.reachIn(word);
    return reach === word.length || this.#hasTwoSuffixes || this.#affixes.suffixes.has(word.slice(reach));
  }

  /** `prefix` and `outer` are a prefix and a suffix that were already taken off. */
  #addSuffixed(forms: Form[], word: string, stems: Stems, prefix?: Affix, outer?: Affix): void {
    for (let at = word.length; at > 0; at--) {
      const suffixes = this.#affixes.suffixes.get(word.slice(at));
      if (!suffixes) break;
      for (const suffix of suffixes) {
        if (outer && !suffix.next.includes(outer.flag)) continue;
        const stem = word.slice(0, at) + suffix.strip;
        for (const flags of stems.get(stem) ?? []) {
          if (!takes(flags, suffix, prefix) || !suffix.condition.test(stem)) continue;
          forms.push({ flags, affixes: [suffix, prefix ?? [], outer ?? []].flat() });
        }
        if (!outer && this.#hasTwoSuffixes && suffix.condition.test(stem))
          this.#addSuffixed(forms, stem, stems, prefix, suffix);
      }
    }
  }
}

function hasFlag({ flags, affixes }: Form, flag: string): boolean {
  return flags.includes(flag) || affixes.some(({ next }) => next.includes(flag));
}

/** An entry takes both affixes itself, or one that allows the other. */
function takes(flags: string[], suffix: Affix, prefix?: Affix): boolean {
  if (!prefix) return flags.includes(suffix.flag);
  if (flags.includes(suffix.flag)) return flags.includes(prefix.flag) || suffix.next.includes(prefix.flag);
  return flags.includes(prefix.flag) && prefix.next.includes(suffix.flag);
}

const isUsable = (part: Standing): boolean => part !== "forbidden" && part !== "unknown";

export function best(...standings: Standing[]): Standing {
  return STANDINGS.find((standing) => standings.includes(standing)) ?? "unknown";
}
