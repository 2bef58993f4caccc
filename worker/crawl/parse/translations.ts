import type { Content } from "../../model/store/entry.ts";
import type { Alternate, Translations } from "../../model/store/facts.ts";
import { tidy } from "../../model/text.ts";
import type { resolver } from "./resolve.ts";

const LONGEST_CODE = 40;
export const MOST_ALTERNATES = 250;
const LONGEST_ALTERNATE = 500;
/** How many characters of addresses are kept of one sitemap's `hreflang` links. */
const SITEMAP_ROOM = 1_000_000;

type Resolve = ReturnType<typeof resolver>;

/** A page's `hreflang` links as they are written, made fit to keep. */
export function resolveAlternates(written: Alternate[], resolve: Resolve): Alternate[] {
  return written
    .slice(0, MOST_ALTERNATES)
    .map(([code, href, line = 0]): Alternate => [tidy(code, LONGEST_CODE), resolve(href)?.url ?? "", line])
    .filter(([, url]) => url.startsWith("http") && url.length <= LONGEST_ALTERNATE);
}

/** Gathers a sitemap's `hreflang` links. Every version of a page repeats the same ones, which are kept once. */
export class SitemapTranslations {
  readonly #groups = new Map<string, Translations>();
  readonly #resolve: Resolve;
  #room = SITEMAP_ROOM;

  constructor(resolve: Resolve) {
    this.#resolve = resolve;
  }

  add(href: string, written: Alternate[]): void {
    const page = written.length > 0 && this.#room > 0 && this.#resolve(href)?.url;
    if (!page) return;
    const key = written.join(" ");
    const group = this.#groups.get(key) ?? {
      pages: [],
      alternates: resolveAlternates(written, this.#resolve),
    };
    this.#room -= page.length + (this.#groups.has(key) ? 0 : key.length);
    this.#groups.set(key, group);
    group.pages.push(page);
  }

  content(): Pick<Content, "translations" | "moreTranslations"> {
    if (this.#groups.size === 0) return {};
    return { translations: [...this.#groups.values()], ...(this.#room <= 0 && { moreTranslations: true }) };
  }
}
