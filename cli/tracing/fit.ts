// How well a spelling in a source fits a link of a built page.

import { namesHost, partsOf } from "../../worker/model/url/href.ts";
import { parseUrl, percentDecoded } from "../../worker/model/url/parse-url.ts";
import { hostOf } from "../../worker/model/url/scope.ts";
import type { BuiltLink } from "./built-pages.ts";
import type { Spelling } from "./linking-file.ts";
import { lastNameIn, lettersOf, namesIn, pathOf, sharedEnd, textKey } from "./names.ts";
import { pathNamedBy, type SourceFile } from "./source-files.ts";

/** A target that only ends in the same names scores one for each. */
const FIT = { href: 43, address: 42, source: 40, text: 20, exactAnchor: 0.5, rewritten: 0.25 };

/** The source that a spelling names, and the addresses of the pages that were made from it. */
export interface NamedSource {
  file: SourceFile;
  urls: string[];
}

export class Fit {
  /** What `endOf` may give for its link. */
  readonly ends: string[];
  readonly #spelling: Spelling;
  readonly #page: string;
  readonly #named: NamedSource | undefined;
  /** Where it leads if the generator left it as it is. */
  readonly #address: string;
  readonly #anchor: string;

  constructor(spelling: Spelling, page: string, named?: NamedSource) {
    const { href, file } = spelling;
    this.#spelling = spelling;
    this.#page = page;
    this.#named = named;
    this.#address = parseUrl(href, page)?.href ?? href;
    this.#anchor = anchorKey(partsOf(href).hash);
    const paths = [pathNamedBy(href, file) ?? "", ...[this.#address, ...(named?.urls ?? [])].map(pathOf)];
    const names = new Set([...paths.map(lastNameIn), ...(named?.file.names ?? [])]);
    this.ends = Array.from(names, (name) => `${name}#${this.#anchor}`);
  }

  /** 0 if the spelling cannot have made the link. */
  of(link: BuiltLink): number {
    const mayBeTemplate = link.isApart || link.isRepeated;
    const fit = this.#ofTarget(link);
    if (link.isApart && link.isRepeated) return 0;
    if (!hasText(this.#spelling, link.text)) return mayBeTemplate ? 0 : fit;
    // Anchors are compared by their letters, and a page may have both `#Boil`, which is dead, and `#boil`.
    const isExact = percentDecoded(`#${link.fragment}`) === percentDecoded(partsOf(this.#spelling.href).hash);
    if (fit > 0) return fit + FIT.text + (isExact ? FIT.exactAnchor : 0);
    return !mayBeTemplate && this.#isRewrittenAs(link) ? FIT.rewritten : 0;
  }

  /** Whether it names the link's target, so that a change to it changes that in the same way. */
  leadsTo(link: BuiltLink): boolean {
    return this.#ofTarget(link) > 0;
  }

  /** Whether it may have made a link that another spelling made too, since a minified page shows equal links as one. */
  mayShare(link: BuiltLink): boolean {
    return this.leadsTo(link) && hasText(this.#spelling, link.text);
  }

  #ofTarget({ url, href, fragment }: BuiltLink): number {
    const { href: written, file } = this.#spelling;
    if (href === written) return FIT.href;
    if (anchorKey(fragment) !== this.#anchor) return 0;
    if (bare(url) === bare(this.#address)) return FIT.address;
    if (this.#named?.urls.some((meant) => bare(meant) === bare(url))) return FIT.source;
    // An anchor alone has no name that could be found in another folder.
    if (written.startsWith("#") || namesHost(written) || !this.#isOnSite(url)) return 0;

    const target = namesIn(pathOf(url));
    const shared = sharedEnd(namesIn(pathNamedBy(written, file) ?? ""), target);
    if (this.#named?.file.names.has(target.at(-1) ?? "")) return Math.max(1, shared);
    const own = namesIn(partsOf(written).path);
    return sharedEnd(own, target) === own.length ? Math.max(own.length, shared) : 0;
  }

  /** A generator may look an anchor up on another page, or turn a link that it cannot place into an anchor. */
  #isRewrittenAs({ url, fragment }: BuiltLink): boolean {
    if (this.#spelling.isMention || !this.#isOnSite(url)) return false;
    const kept = this.#anchor || lastNameIn(partsOf(this.#spelling.href).path);
    return kept !== "" && anchorKey(fragment).includes(kept);
  }

  #isOnSite(url: string): boolean {
    return hostOf(url) === hostOf(this.#page);
  }
}

export const endOf = ({ url, fragment }: BuiltLink): string =>
  `${lastNameIn(pathOf(url))}#${anchorKey(fragment)}`;

/** A crawl keeps no text to highlight, which follows `:~:`. */
const anchorKey = (fragment: string): string => lettersOf(percentDecoded(fragment.replace(/:~:.*/, "")));

export function hasText({ text, isMention }: Spelling, shown: string): boolean {
  return isMention ? lettersOf(text).includes(textKey(shown)) : textKey(text) === textKey(shown);
}

/** An address without its fragment, and without the ending or the slash that a generator may add or drop. */
function bare(url: string): string {
  const { path, query } = partsOf(url);
  return percentDecoded(path).replace(/(\.mdx?|(\/index)?\.html?|\/)$/, "") + query;
}
