// From a link in a built page to the place in the sources that wrote it.

import { posix } from "node:path";
import { append, groupBy } from "../../worker/model/lists.ts";
import type { Referrer } from "../../worker/model/rules/finding.ts";
import type { CrawlData } from "../../worker/model/store/crawl-data.ts";
import type { Entry } from "../../worker/model/store/entry.ts";
import { parseUrl, percentDecoded } from "../../worker/model/url/parse-url.ts";
import { hostOf } from "../../worker/model/url/scope.ts";
import { type BuiltLink, BuiltPages } from "./built-pages.ts";
import type { Spelling } from "./linking-file.ts";
import { lastNameIn, lettersOf, namesIn, partsOf, sharedEnd, textKey } from "./names.ts";
import { Pairing } from "./pairing.ts";
import { pathNamedBy, type SourceFile } from "./source-files.ts";

/** How well a spelling fits a link. A target that only ends in the same names scores one for each. */
const FIT = { target: 40, text: 20 };
/** A text such as "here" is in too many files to say which of them a page includes. */
const MOST_WITH_TEXT = 200;

/** A page while its links are given to the spellings that fit them best. */
interface Tracing {
  page: Entry;
  links: BuiltLink[];
  byName: Map<string, BuiltLink[]>;
  /** A minified page shows equal links as one, so a link may have several. */
  spellings: Map<BuiltLink, Spelling[]>;
  /** The files other than its source that have been tried. */
  tried: Set<SourceFile>;
}

export class Tracer {
  readonly #pages: BuiltPages;
  readonly #sources: Map<string, SourceFile>;
  readonly #pairing: Pairing;
  readonly #withText = new Map<string, SourceFile[]>();
  readonly #tracings = new Map<Entry, Tracing>();

  constructor(data: CrawlData, sources: Map<string, SourceFile>) {
    this.#pages = new BuiltPages(data);
    this.#sources = sources;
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
    return tracings.filter(({ spellings }) => [...spellings.values()].flat().includes(spelling)).length;
  }

  /** None for a link that a template wrote, and several where equal links share a line, as in a minified page. */
  spellingsOf({ url, line, text, href }: Referrer): Spelling[] {
    const page = this.#pages.at(url);
    if (!page || page.node === null || href === undefined) return [];
    const tracing = this.#tracingOf(page);
    const equal = tracing.links.filter(
      (link) => link.line === line && link.text === text && link.href === href,
    );
    for (const link of equal)
      if (!link.isApart && !tracing.spellings.has(link)) this.#traceInOtherFiles(tracing, link);
    return equal.flatMap((link) => tracing.spellings.get(link) ?? []);
  }

  #tracingOf(page: Entry): Tracing {
    const known = this.#tracings.get(page);
    if (known) return known;
    const links = this.#pages.linksOf(page);
    const byName = groupBy(links, ({ url }) => lastNameIn(pathOf(url)));
    const tracing: Tracing = { page, links, byName, spellings: new Map(), tried: new Set() };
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
      if (isIncluded || holds === "yes")
        this.#assign(
          tracing,
          other.links,
          ({ isApart, isRepeated }) => !isApart && (isIncluded || !isRepeated),
        );
    }
  }

  /** Gives each spelling the link that it fits best, unless an earlier call gave that away. Equal ones pair off in order. */
  #assign(tracing: Tracing, spellings: Spelling[], isOpen: (link: BuiltLink) => boolean): void {
    const settled = new Set(tracing.spellings.keys());
    for (const spelling of spellings) {
      const best = this.#bestFitting(tracing, spelling).filter((link) => isOpen(link) && !settled.has(link));
      const inContent = best.filter(({ isApart }) => !isApart);
      const free = (inContent.length > 0 ? inContent : best).filter((link) => !tracing.spellings.has(link));
      const link = free.find(({ isRepeated }) => !isRepeated) ?? free[0] ?? inContent.at(-1);
      if (link) append(tracing.spellings, link, spelling);
    }
  }

  #bestFitting({ page, byName }: Tracing, spelling: Spelling): BuiltLink[] {
    const address = parseUrl(spelling.href, page.url);
    const path = pathNamedBy(spelling.href, spelling.file);
    const file = path === undefined ? undefined : this.#sources.get(path);
    const pages = file ? this.#pairing.pagesOf(file) : [];
    const paths = [
      path ?? "",
      pathOf(address?.href ?? spelling.href),
      ...pages.map(({ url }) => pathOf(url)),
    ];
    const names = new Set([...paths.map(lastNameIn), ...(file?.names ?? [])]);
    const anchor = lettersOf(percentDecoded(partsOf(spelling.href).hash));

    const fitOfTarget = ({ url, href, fragment }: BuiltLink): number => {
      if (href === spelling.href) return FIT.target;
      if (lettersOf(percentDecoded(fragment)) !== anchor) return 0;
      if (path === undefined) return isSameAddress(url, address) ? FIT.target : 0;
      if (hostOf(url) !== hostOf(page.url)) return 0;
      if (isSameAddress(url, address) || pages.some((each) => each === this.#pages.at(url)))
        return FIT.target;
      const target = namesIn(pathOf(url));
      // Its own words must all be there, unless it names a file that gives itself another address.
      const [written, shared] = [namesIn(partsOf(spelling.href).path), sharedEnd(namesIn(path), target)];
      if (file?.names.has(target.at(-1) ?? "")) return Math.max(1, shared);
      return sharedEnd(written, target) === written.length ? Math.max(written.length, shared) : 0;
    };
    const fitOf = (link: BuiltLink): number => {
      const fit = fitOfTarget(link);
      if (fit === 0 || (link.isApart && link.isRepeated)) return 0;
      if (hasText(spelling, link.text)) return fit + FIT.text;
      return link.isApart || link.isRepeated ? 0 : fit;
    };

    const byFit = groupBy(
      [...names].flatMap((name) => byName.get(name) ?? []),
      (link) => fitOf(link) || undefined,
    );
    return byFit.get(Math.max(...byFit.keys())) ?? [];
  }
}

export function hasText({ text, isMention }: Spelling, shown: string): boolean {
  return isMention ? lettersOf(text).includes(textKey(shown)) : textKey(text) === textKey(shown);
}

const pathOf = (url: string): string => parseUrl(url)?.pathname ?? url;

const stemOf = (path: string): string => lettersOf(posix.parse(path.replace(/:.*/, "")).name);

/** A generator may add or drop an ending or a slash. */
function isSameAddress(url: string, address: URL | undefined): boolean {
  const bare = (href: string): string =>
    percentDecoded(href).replace(/(\.mdx?|\.html?|\/)?(?=[?#]|$)([^#]*).*/, "$2");
  return address !== undefined && bare(url) === bare(address.href);
}

/** How many folders two paths share, less those that only the first has. */
function nearness(path: string, other: string): number {
  const [own, others] = [namesIn(path), new Set(namesIn(other))];
  return own.reduce((sum, name) => sum + (others.has(name) ? 1 : -1), 0);
}
