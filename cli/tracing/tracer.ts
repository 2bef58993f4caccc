// From a link in a built page to the place in the sources that wrote it.

import { posix } from "node:path";
import { append, groupBy } from "../../worker/model/lists.ts";
import type { Referrer } from "../../worker/model/rules/finding.ts";
import type { CrawlData } from "../../worker/model/store/crawl-data.ts";
import type { Entry } from "../../worker/model/store/entry.ts";
import { partsOf } from "../../worker/model/url/href.ts";
import { type BuiltLink, BuiltPages } from "./built-pages.ts";
import { endOf, Fit, type NamedSource } from "./fit.ts";
import type { Spelling } from "./linking-file.ts";
import { lettersOf, namesIn, pathOf, textKey } from "./names.ts";
import { Pairing } from "./pairing.ts";
import { pathNamedBy, type SourceFile } from "./source-files.ts";

/** A text such as "here" is in too many files, or too often in a page, to say anything. */
const MOST_WITH_TEXT = 200;

/** A page while its links are given to the spellings that fit them best. */
interface Tracing {
  page: Entry;
  /** By their line, `href` and text, which is all that a finding says of them. */
  links: Map<string, BuiltLink[]>;
  byEnd: Map<string, BuiltLink[]>;
  byText: Map<string, BuiltLink[]>;
  /** A minified page shows equal links as one, so a link may have several. */
  spellings: Map<BuiltLink, Spelling[]>;
  shown: Set<Spelling>;
  /** The files other than its source that have been tried. */
  tried: Set<SourceFile>;
}

export class Tracer {
  readonly #pages: BuiltPages;
  readonly #sources: Map<string, SourceFile>;
  readonly #byNames: Map<string, SourceFile[]>;
  readonly #pairing: Pairing;
  readonly #withText = new Map<string, SourceFile[]>();
  readonly #tracings = new Map<Entry, Tracing>();

  constructor(data: CrawlData, sources: Map<string, SourceFile>) {
    this.#pages = new BuiltPages(data);
    this.#sources = sources;
    this.#byNames = groupBy(sources.values(), ({ path }) => namesIn(path).join("/"));
    this.#pairing = new Pairing(this.#pages, [...sources.values()]);
    for (const source of sources.values())
      for (const key of new Set(source.links.map(({ text }) => textKey(text))))
        append(this.#withText, key, source);
  }

  /** Whether any page was made from these sources. */
  get hasPairs(): boolean {
    return this.#pages.all.some((page) => this.#pairing.sourceOf(page));
  }

  sourceAt(url: string): SourceFile | undefined {
    return this.#pairing.sourceOf(this.#pages.at(url));
  }

  /** How many pages of a source show one of its links. A page that is not translated may be built in each language. */
  pagesShowing(spelling: Spelling): number {
    const source = this.#sources.get(spelling.file.path);
    const tracings = (source ? this.#pairing.pagesOf(source) : []).map((page) => this.#tracingOf(page));
    return tracings.filter(({ shown }) => shown.has(spelling)).length;
  }

  /** None for a link that a template wrote, and several where equal links share a line, as in a minified page. */
  spellingsOf({ url, line, text, href }: Referrer): Spelling[] {
    const page = this.#pages.at(url);
    if (!page || page.node === null || href === undefined) return [];
    const tracing = this.#tracingOf(page);
    const equal = tracing.links.get(`${line} ${href} ${text}`) ?? [];
    for (const link of equal)
      if (!link.isApart && !tracing.spellings.has(link)) this.#traceInOtherFiles(tracing, link);
    return equal.flatMap((link) => tracing.spellings.get(link) ?? []);
  }

  #tracingOf(page: Entry): Tracing {
    const known = this.#tracings.get(page);
    if (known) return known;
    const all = this.#pages.linksOf(page);
    const links = groupBy(all, ({ line, href, text }) => `${line} ${href} ${text}`);
    const byEnd = groupBy(all, endOf);
    const byText = groupBy(all, ({ text }) => textKey(text) || undefined);
    const tracing: Tracing = {
      page,
      links,
      byEnd,
      byText,
      spellings: new Map(),
      shown: new Set(),
      tried: new Set(),
    };
    this.#tracings.set(page, tracing);
    const source = this.#pairing.sourceOf(page);
    if (!source) return tracing;
    tracing.tried.add(source);
    this.#assign(tracing, source.links, () => true);
    this.#assign(tracing, source.mentions, ({ isApart }) => !isApart);
    return tracing;
  }

  /** A page may include other files, or gather many, as a book's page for printing does. */
  #traceInOtherFiles(tracing: Tracing, link: BuiltLink): void {
    const { page, tried, spellings } = tracing;
    const own = this.#pairing.sourceOf(page);
    const named = new Set(own?.namedPaths.map(stemOf));
    const others = this.#withText.get(textKey(link.text)) ?? [];
    if (others.length > MOST_WITH_TEXT) return;
    // Each version and language has its own copy of what it includes.
    const near = own?.path ?? pathOf(page.url);
    for (const other of others.toSorted((a, b) => nearness(b.path, near) - nearness(a.path, near))) {
      if (spellings.has(link)) return;
      if (tried.has(other)) continue;
      tried.add(other);
      const holds = this.#pairing.holds(page, other);
      const isPartial = this.#pairing.pagesOf(other).length === 0;
      const isIncluded = named.has(stemOf(other.path)) && (isPartial || holds !== "no");
      const isOpen = ({ isApart, isRepeated }: BuiltLink): boolean => !isApart && (isIncluded || !isRepeated);
      if (isIncluded || holds === "yes") this.#assign(tracing, other.links, isOpen);
    }
  }

  /** Gives each spelling the link that it fits best, unless an earlier call gave that away. Equal ones pair off in order. */
  #assign(tracing: Tracing, spellings: Spelling[], isOpen: (link: BuiltLink) => boolean): void {
    const settled = new Set(tracing.spellings.keys());
    const claims = Array.from(
      groupBy(spellings, ({ href, text }) => `${href}\n${text}`).values(),
      (equal) => {
        const [first] = equal as [Spelling];
        const fit = new Fit(first, tracing.page.url, this.#sourceNamedBy(first));
        return { equal, fit, ...bestFitting(tracing, fit, first) };
      },
    );
    // A spelling whose own link the crawl did not keep must not take another's, so the best fits choose first.
    for (const { equal, fit, links } of claims.sort((a, b) => b.score - a.score)) {
      const mayTake = (link: BuiltLink): boolean => !tracing.spellings.has(link) || fit.mayShare(link);
      const best = links.filter((link) => isOpen(link) && !settled.has(link) && mayTake(link));
      const inContent = best.filter(({ isApart }) => !isApart);
      const free = (inContent.length > 0 ? inContent : best).filter((link) => !tracing.spellings.has(link));
      const own = free.filter(({ isRepeated }) => !isRepeated);
      const inTurn = own.length >= equal.length ? own : free;
      for (const [at, spelling] of equal.entries()) {
        const link = inTurn[at] ?? inContent.at(-1);
        if (!link) break;
        tracing.shown.add(spelling);
        append(tracing.spellings, link, fit.leadsTo(link) ? spelling : { ...spelling, isRewritten: true });
      }
    }
  }

  /** A link may leave out a source's ending, or start from a folder above its own. */
  #sourceNamedBy({ href, file: holder }: Spelling): NamedSource | undefined {
    const path = pathNamedBy(href, holder);
    if (path === undefined) return undefined;
    const file = this.#sources.get(path) ?? this.#sourceAbove(holder.path, partsOf(href).path);
    return file && { file, urls: this.#pairing.pagesOf(file).map(({ url }) => url) };
  }

  #sourceAbove(holder: string, path: string): SourceFile | undefined {
    const folders = posix.dirname(holder).split("/");
    for (let depth = folders.length; depth >= 0; depth--) {
      const names = namesIn(posix.join(...folders.slice(0, depth), path)).join("/");
      const [file, other] = this.#byNames.get(names) ?? [];
      if (file) return other ? undefined : file;
    }
    return undefined;
  }
}

function bestFitting(
  { byEnd, byText }: Tracing,
  fit: Fit,
  { text }: Spelling,
): { links: BuiltLink[]; score: number } {
  const withText = byText.get(textKey(text)) ?? [];
  const withEnd = fit.ends.flatMap((end) => byEnd.get(end) ?? []);
  const links = new Set([...withEnd, ...(withText.length > MOST_WITH_TEXT ? [] : withText)]);
  const byFit = groupBy(links, (link) => fit.of(link) || undefined);
  const score = Math.max(0, ...byFit.keys());
  return { links: byFit.get(score) ?? [], score };
}

const stemOf = (path: string): string => lettersOf(posix.parse(path.replace(/:.*/, "")).name);

/** How many folders two paths share, less those that only the first has. */
function nearness(path: string, other: string): number {
  const [own, others] = [namesIn(path), new Set(namesIn(other))];
  return own.reduce((sum, name) => sum + (others.has(name) ? 1 : -1), 0);
}
