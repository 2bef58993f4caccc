import { isInTemplate } from "../../worker/model/content/template.ts";
import { fingerprint } from "../../worker/model/fingerprint.ts";
import { tally } from "../../worker/model/lists.ts";
import { type CrawlData, endingOf } from "../../worker/model/store/crawl-data.ts";
import { type Entry, hasRelation, type Id, type Link } from "../../worker/model/store/entry.ts";
import { unpackHref } from "../../worker/model/store/packed-href.ts";

export interface BuiltLink extends Pick<Link, "line" | "text" | "fragment"> {
  url: string;
  href: string | undefined;
  /** The page says that this is no part of its content. */
  isApart: boolean;
  /** Most pages have it, or many have it beside the same link. A template does that, and so do a page's versions. */
  isRepeated: boolean;
}

/** The working pages of a crawl, with what tells a template's links from their own. */
export class BuiltPages {
  readonly all: Entry[];
  readonly data: CrawlData;
  readonly #pagesWith = new Map<number, number>();

  constructor(data: CrawlData) {
    this.data = data;
    this.all = [...data.nodes()].filter((page) => endingOf(data, page).verdict === "ok");
    for (const { id } of this.all) {
      const links = this.#inOrder(id);
      for (const key of new Set([...links.flatMap(withNeighbours), ...links.map(withTarget)]))
        tally(this.#pagesWith, key);
    }
  }

  /** The page that a URL is, or redirects to. */
  at(url: string): Entry | undefined {
    const entry = this.data.find(url);
    return entry && endingOf(this.data, entry).last;
  }

  /** In the order of their lines. */
  linksOf({ id }: Entry): BuiltLink[] {
    return this.#inOrder(id).map((link, at, all): BuiltLink => {
      const { line, text, fragment, region, rel } = link;
      const { url } = this.data.entry(link.to);
      const href = link.href === undefined ? undefined : unpackHref(link.href, url, fragment);
      const isApart = region !== "content" || hasRelation(rel, "next") || hasRelation(rel, "prev");
      const pagesWith = (key: number): number => this.#pagesWith.get(key) ?? 0;
      const onSite = pagesWith(withTarget(link));
      const counts = [
        ...withNeighbours(link, at, all).map(pagesWith),
        onSite > this.all.length / 2 ? onSite : 0,
      ];
      const isRepeated = isInTemplate(Math.max(...counts), this.all.length);
      return { url, href, line, text, fragment, isApart, isRepeated };
    });
  }

  #inOrder(page: Id): Link[] {
    return this.data.links(page).toSorted((a, b) => a.line - b.line);
  }
}

/** A relative link in a template has another target on each page, so only texts count. A menu's last link has one steady neighbour. */
function withNeighbours({ text }: Link, at: number, links: Link[]): number[] {
  return [`${links[at - 1]?.text}\n${text}\n`, `\n${text}\n${links[at + 1]?.text}`].map(fingerprint);
}

const withTarget = ({ to, text }: Link): number => fingerprint(`${to} ${text}`);
