// A wiki or a CMS makes pages of its own around what people write: editors, histories, reports. It marks them
// noindex. What is wrong only there is seldom the authors' to mend, so reports keep it apart.

import { tally } from "../lists.ts";
import { type CrawlIndex, NONE } from "../store/crawl-index.ts";
import type { Entry, Link } from "../store/entry.ts";
import { withoutQuery } from "../url/scope.ts";

/** A path serves tools if this share of its pages with a query are tool pages, and at least this many. */
const TOOL_PATH = { share: 0.8, least: 3 };

/** Learns which links belong to a site's tools, from one pass over all its pages. */
export class ToolLinks {
  readonly #index: CrawlIndex;
  /** By the text of a link in a menu: the first page that it led to, and what all those that it led to were. */
  readonly #menuLinks = new Map<string, { first: number; varies: boolean; reachesContent: boolean }>();
  readonly #pagesByPath = new Map<string, number>();
  readonly #toolsByPath = new Map<string, number>();

  constructor(index: CrawlIndex) {
    this.#index = index;
  }

  learn(source: Entry, links: Link[]): void {
    if (source.node === null || !this.#index.indexing.hasToolPages) return;
    const isTool = this.isToolPage(source.node);
    if (source.url.includes("?")) {
      tally(this.#pagesByPath, withoutQuery(source.url));
      if (isTool) tally(this.#toolsByPath, withoutQuery(source.url));
    }
    for (const { to, region, text } of isTool ? [] : links) {
      const target = this.#index.nodeOf[to] ?? NONE;
      if (region !== "menu" || target === NONE) continue;
      const known = this.#menuLinks.get(text) ?? { first: target, varies: false, reachesContent: false };
      known.varies ||= target !== known.first;
      known.reachesContent ||= this.#index.indexing.isIndexable(target);
      this.#menuLinks.set(text, known);
    }
  }

  isToolPage(node: number | null): boolean {
    return node !== null && this.#index.indexing.isToolPage(node);
  }

  /** Whether menus have a link with this text that differs from page to page, and never leads to content. */
  isToolText(text: string): boolean {
    const known = this.#menuLinks.get(text);
    return known?.varies === true && !known.reachesContent;
  }

  isToolUrl(url: string): boolean {
    const path = url.includes("?") ? withoutQuery(url) : "";
    const tools = this.#toolsByPath.get(path) ?? 0;
    return tools >= TOOL_PATH.least && tools >= TOOL_PATH.share * (this.#pagesByPath.get(path) ?? 0);
  }
}
