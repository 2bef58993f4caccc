// Keeps a crawl to the language or version that the option `edition` names.

import {
  type LinkingPage,
  leadsElsewhere,
  offeredEditions,
  PAGES_ASKED,
} from "../../model/editions/follow.ts";
import { hreflangOf } from "../../model/editions/switchers.ts";
import { kindByName } from "../../model/graph/resources.ts";
import { destinationOf, type Store } from "../../model/store/crawl-data.ts";
import { hasRelation } from "../../model/store/entry.ts";
import { linkingPageOf } from "../../model/store/pages/editions.ts";
import type { FoundLink } from "../parse/found-links.ts";

/** Whether a link is known to lead to a page of another edition. */
export type EditionTest = (link: Pick<FoundLink, "url" | "kind" | "text" | "rel">) => boolean;

export class OtherEditions {
  readonly #wanted: string;
  #start: LinkingPage | undefined;

  constructor(wanted: string) {
    this.#wanted = wanted;
  }

  /** The test for the links of a page. Without one, it is for the addresses in a sitemap or a folder. */
  testFor(store: Store, page?: LinkingPage): EditionTest {
    if (store.size > 0) this.#start ??= linkingPageOf(store, destinationOf(store, store.entry(0)).entry.id);
    const start = this.#start ?? page;
    let isElsewhere: ((url: string) => boolean) | undefined;
    return (link) => {
      if (!start || !meansPage(link)) return false;
      // Most pages have no link that is new to the crawl.
      isElsewhere ??= leadsElsewhere(this.#wanted, start, page ?? withMostOffers(store, start));
      return isElsewhere(link.url);
    };
  }
}

/** All editions may share a download or a feed, wherever it lies. */
function meansPage(link: Parameters<EditionTest>[0]): boolean {
  if (link.kind === "other") return hreflangOf(link) !== undefined || hasRelation(link.rel, "canonical");
  return (link.kind === "page" || link.kind === "listed") && !kindByName(link.url);
}

/** Of a crawl's first pages, the one whose switchers name the most editions. */
function withMostOffers(store: Store, start: LinkingPage): LinkingPage {
  let best = { page: start, offers: 0 };
  for (const { id, node } of store.nodes()) {
    if (node === PAGES_ASKED) break;
    const page = linkingPageOf(store, id);
    const offers = offeredEditions([start, page]).length;
    if (offers > best.offers) best = { page, offers };
  }
  return best.page;
}
