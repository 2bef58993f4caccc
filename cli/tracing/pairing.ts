// Which source each page was made from. No generator is imitated: a pair is known by what its two sides share.

import { posix } from "node:path";
import { append, tally } from "../../worker/model/lists.ts";
import type { Entry, Id } from "../../worker/model/store/entry.ts";
import type { BuiltPages } from "./built-pages.ts";
import { isOfHeading, isOfSection, marksOfPage, marksOfSource, titleMark } from "./marks.ts";
import { namesIn, pathOf, sharedEnd, wordsOfPath } from "./names.ts";
import type { SourceFile } from "./source-files.ts";

/** A name or a mark that more sources share says too little, and would make the work quadratic. */
const MOST_WITH_NAME = 100;
const MOST_WITH_MARK = 20;
/** So many marks are not shared by chance. */
const SEVERAL_MARKS = 3;
/** The least share of a source's marks that its page has: with its name, with its title, and with neither. */
const LEAST_SHARE = { named: 0.3, titled: 0.5, other: 0.8 };
const LEAST_OF_BEST_PAGE = 0.5;
const WEIGHT = { content: 2, name: 1, title: 0.5, folder: 0.5, word: 0.3, unnamedVersion: 0.1 };
/** Two sources that are closer than this cannot be told apart. */
const LEAST_LEAD = 0.02;
const VERSION = /^\d+\.\d/;

interface Overlap {
  /** Of the source's marks, on the page. */
  share: number;
  /** The same, but of two sources that a page holds whole, the one with more marks has more. */
  content: number;
  /** The page holds the source, whatever their names are. */
  isWhole: boolean;
}

interface Candidate extends Pick<Overlap, "content"> {
  source: SourceFile;
  isNamed: boolean;
  isTitled: boolean;
  /** The source's folder and the page's, less the folders that they share. */
  folders: string;
}

export class Pairing {
  readonly #pages: BuiltPages;
  /** A mark that no page has, such as a heading that got no anchor, is left out. */
  readonly #marks = new Map<SourceFile, string[]>();
  readonly #byName = new Map<string, SourceFile[]>();
  readonly #byMark = new Map<string, SourceFile[]>();
  readonly #candidates = new Map<Id, Candidate[]>();
  /** For two folders: on how many pages some other folder's source fitted better. */
  readonly #losses = new Map<string, number>();
  /** For a source: the most `content` on any page that has its name or title. */
  readonly #mostShown = new Map<SourceFile, number>();
  readonly #wordsOfSite = new Set<string>();
  readonly #wordsOfSources = new Set<string>();
  readonly #sourceOf = new Map<Id, SourceFile>();
  readonly #pagesOf = new Map<SourceFile, Entry[]>();

  constructor(pages: BuiltPages, sources: SourceFile[]) {
    this.#pages = pages;
    this.#index(sources);
    for (const page of pages.all) this.#findCandidates(page);
    for (const page of pages.all) this.#choose(page);
  }

  sourceOf(page: Entry | undefined): SourceFile | undefined {
    return page && this.#sourceOf.get(page.id);
  }

  pagesOf(source: SourceFile): Entry[] {
    return this.#pagesOf.get(source) ?? [];
  }

  /** Whether a page holds all that a source has, give or take. One with few marks is in many a page by chance. */
  holds(page: Entry, source: SourceFile): "no" | "perhaps" | "yes" {
    const marks = marksOfPage(page, this.#pages);
    const { share, isWhole } = this.#overlap(marks, source);
    // A page for printing has no source, and gives the links of its chapters other targets.
    const headings = this.sourceOf(page) ? [] : (this.#marks.get(source) ?? []).filter(isOfSection);
    const isGathered = headings.length >= SEVERAL_MARKS && headings.every((mark) => marks.has(mark));
    if (isWhole || isGathered) return "yes";
    return share < LEAST_SHARE.other ? "no" : "perhaps";
  }

  #index(sources: SourceFile[]): void {
    for (const source of sources) {
      for (const mark of marksOfSource(source)) append(this.#byMark, mark, source);
      const inFolder = namesIn(source.path).slice(-2).join("/");
      for (const name of new Set([...source.names, inFolder])) append(this.#byName, name, source);
      for (const word of wordsOfPath(source.path)) this.#wordsOfSources.add(word);
    }
    const shown = new Set<string>();
    for (const page of this.#pages.all) {
      for (const mark of marksOfPage(page, this.#pages)) if (this.#byMark.has(mark)) shown.add(mark);
      for (const word of folderWordsOf(page)) this.#wordsOfSite.add(word);
    }
    for (const mark of shown)
      for (const source of this.#byMark.get(mark) ?? []) append(this.#marks, source, mark);
  }

  #overlap(marks: Set<string>, source: SourceFile): Overlap {
    const own = this.#marks.get(source) ?? [];
    const found = own.filter((mark) => marks.has(mark));
    const share = own.length > 0 ? found.length / own.length : 1;
    // Links alone are not enough, since a menu shows all those of a table of contents.
    const isWhole = share >= LEAST_SHARE.other && found.length >= SEVERAL_MARKS && found.some(isOfHeading);
    return { share, content: found.length / (own.length + 1), isWhole };
  }

  #findCandidates(page: Entry): void {
    const marks = marksOfPage(page, this.#pages);
    const names = namesIn(pathOf(page.url));
    const ownNames = [names.at(-1) ?? "", ...(page.node === 0 ? [""] : [])];
    const sources = new Set([
      ...[...ownNames, names.slice(-2).join("/")].flatMap((name) =>
        few(this.#byName.get(name), MOST_WITH_NAME),
      ),
      ...[...marks].flatMap((mark) => few(this.#byMark.get(mark), MOST_WITH_MARK)),
    ]);

    const candidates = [...sources].flatMap((source): Candidate[] => {
      const { share, content, isWhole } = this.#overlap(marks, source);
      const isNamed = ownNames.some((name) => source.names.has(name));
      const isTitled = source.titles.some((title) => marks.has(titleMark(title)));
      const fits =
        (isNamed && (isTitled || share >= LEAST_SHARE.named)) ||
        (isTitled && share >= LEAST_SHARE.titled) ||
        isWhole;
      if (!fits) return [];
      return [{ source, content, isNamed, isTitled, folders: foldersOf(source, names) }];
    });
    this.#candidates.set(page.id, candidates);

    const rivals = candidates.filter(({ isNamed, isTitled }) => isNamed || isTitled);
    const best = Math.max(...rivals.map(({ content }) => content));
    for (const { source, content, folders } of rivals) {
      if (content < best) tally(this.#losses, folders);
      this.#mostShown.set(source, Math.max(content, this.#mostShown.get(source) ?? 0));
    }
  }

  #choose(page: Entry): void {
    const [best, next] = (this.#candidates.get(page.id) ?? [])
      .filter((candidate) => !this.#hasBetterPage(candidate))
      .map((candidate) => ({ source: candidate.source, score: this.#score(page, candidate) }))
      .sort((a, b) => b.score - a.score);
    if (!best || (next && best.score - next.score < LEAST_LEAD)) return;
    this.#sourceOf.set(page.id, best.source);
    append(this.#pagesOf, best.source, page);
  }

  /** A listing may quote a source, and a tag's page may have its name. */
  #hasBetterPage({ source, content, isNamed, isTitled }: Candidate): boolean {
    const most = this.#mostShown.get(source);
    return most !== undefined && (!(isNamed || isTitled) || content < most * LEAST_OF_BEST_PAGE);
  }

  /** A page is often the same in two versions. The pages around it that differ then show which folder is its own. */
  #score(page: Entry, { source, content, isNamed, isTitled, folders }: Candidate): number {
    return (
      WEIGHT.content * content +
      WEIGHT.name * Number(isNamed) +
      WEIGHT.title * Number(isTitled) +
      WEIGHT.folder / (1 + (this.#losses.get(folders) ?? 0)) +
      this.#scoreOfPath(page, source)
    );
  }

  /** A word such as `zh` or `2.7` speaks for the pages that have it, and against the others. */
  #scoreOfPath(page: Entry, source: SourceFile): number {
    const inAddress = wordsOfPath(pathOf(page.url));
    let score = 0;
    for (const word of wordsOfPath(source.path)) {
      if (this.#wordsOfSite.has(word)) score += inAddress.has(word) ? WEIGHT.word : -WEIGHT.word;
      // A version that no address names is the one at the plain addresses, and not the one under `next`.
      else if (VERSION.test(word)) score += (this.#isPlain(page) ? 1 : -1) * WEIGHT.unnamedVersion;
    }
    return score;
  }

  #isPlain(page: Entry): boolean {
    const inBase = wordsOfPath(this.#pages.data.start?.url ?? "");
    const words = [...wordsOfPath(pathOf(page.url))].filter((word) => this.#wordsOfSite.has(word));
    return words.every((word) => inBase.has(word) || this.#wordsOfSources.has(word));
  }
}

const few = (sources: SourceFile[] = [], most: number): SourceFile[] =>
  sources.length > most ? [] : sources;

function folderWordsOf({ url }: Entry): Set<string> {
  return wordsOfPath(pathOf(url).replace(/[^/]*(\/|\/index\.html?)?$/, ""));
}

function foldersOf({ path, names: own }: SourceFile, ofPage: string[]): string {
  const from = namesIn(posix.dirname(path));
  const isFrontOfFolder = own.has("") || from.length === namesIn(path).length;
  const to = isFrontOfFolder ? ofPage : ofPage.slice(0, -1);
  const shared = sharedEnd(from, to);
  return [from, to].map((names) => names.slice(0, names.length - shared).join("/")).join(" ");
}
