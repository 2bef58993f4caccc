import { urlPolicyOf } from "../../../worker/crawl/frontier/url-policy.ts";
import { type ListedLink, listSource } from "../../../worker/crawl/sources/list/source.ts";
import { run } from "../../../worker/crawl/sources/source.ts";
import { hasCredentials } from "../../../worker/crawl/visit/secrets.ts";
import type { Setup } from "../../../worker/crawl/visit/session.ts";
import { gapsIn, SITEMAPS_OFF } from "../../../worker/model/changes/gaps.ts";
import type { GraphView } from "../../../worker/model/graph/graph.ts";
import { destinationOf } from "../../../worker/model/store/crawl-data.ts";
import { MemoryStore } from "../../../worker/model/store/memory-store.ts";
import { isGone, isPermanent, statusOf } from "../../../worker/model/store/verdict.ts";
import { afterHost, hostOf, isInScope } from "../../../worker/model/url/scope.ts";

/** The site that a graph has just been made from. */
export interface Site {
  hasCredentials: boolean;
  /** Whether the crawl's scope and patterns take in a page. */
  covers(url: string): boolean;
  /** Those of some pages that answer 404 or 410, or have moved for good. */
  goneAmong(urls: string[]): Promise<Set<string>>;
}

/** Why nothing can be said to be gone. What the user or robots.txt left out is no such reason. */
export function whyUnsure(view: GraphView): string | undefined {
  if (view.header.stop !== "complete") return "The crawl was cut short";
  const leftOut = new Set<string>();
  for (const { url, verdict } of view.resources()) if (verdict === "unchecked") leftOut.add(url);
  for (const gap of gapsIn(view)) if (gap && gap !== SITEMAPS_OFF && !leftOut.has(gap.url)) return gap.why;
  return undefined;
}

/** A saved graph cannot be asked, so only the pages that it shows as missing are gone. */
export function savedSite(view: GraphView): Site {
  return {
    hasCredentials: false,
    covers: (url) => isInScope(view.header.scope, url),
    async goneAmong() {
      const gone = new Set<string>();
      for (const node of view.nodes()) if (isGone(node)) gone.add(node.url);
      return gone;
    },
  };
}

/** A page that no link leads to any more may still be there, so the site is asked, with the crawl's `setup`. */
export function liveSite(view: GraphView, setup: Setup): Site {
  const policy = urlPolicyOf(view.header.scope, setup.options);
  const [home] = view.nodes();
  // The site may have taken up https or `www.` since a page was exported.
  const today = (url: string): string =>
    home && hostOf(url) === hostOf(home.url) ? new URL(home.url).origin + afterHost(url) : url;
  return {
    hasCredentials: hasCredentials(setup.options),
    covers: (url) => policy.isPage(url) && !policy.refusal(url, "listed"),
    async goneAmong(urls) {
      const links = urls.map(
        (url): ListedLink => ({ url: today(url), fragment: "", kind: "listed", line: 0, text: "" }),
      );
      const store = new MemoryStore();
      // A list that is given no origin does not log in, and the setup has the crawl's cookies.
      const source = { ...listSource("exported pages", links), prepare: () => setup };
      for await (const _event of run(store, source, setup));
      return new Set(urls.filter((url) => isGoneIn(store, today(url))));
    },
  };
}

function isGoneIn(store: MemoryStore, url: string): boolean {
  const entry = store.find(url);
  if (!entry) return false;
  const { outcome } = entry;
  const hasMoved = outcome.kind === "redirect" && (outcome.via === "meta" || isPermanent(outcome));
  return hasMoved || isGone({ status: statusOf(destinationOf(store, entry).outcome) });
}
