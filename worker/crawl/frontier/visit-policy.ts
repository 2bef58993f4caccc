import type { Store } from "../../model/store/crawl-data.ts";
import { type Entry, isSettled } from "../../model/store/entry.ts";
import type { Purpose } from "../visit/pipeline.ts";
import { KNOWN, type Step, type VisitPolicy } from "../visit/visit.ts";
import type { UrlPolicy } from "./url-policy.ts";

/** The rules by which a crawl visits an entry. */
export function visitPolicyFor(
  entry: Entry,
  crawl: { store: Store; policy: UrlPolicy; robots: boolean; steps: Map<string, Promise<Step>> },
): VisitPolicy {
  const { store, policy, robots, steps } = crawl;
  const isSitemap = entry.lane === "sitemaps";
  const crawled = entry.lane === "pages" || entry.lane === "listed";
  const kind = isSitemap ? "sitemap" : crawled ? "page" : entry.kind;
  return {
    steps,
    obeysRobots: (url) => robots && policy.isOnSite(url),
    purpose(url): Purpose {
      if (isSitemap) return "sitemap";
      // Pages not yet read may name a fragment of where a click leads, so its anchors are kept in any case.
      if (crawled) return policy.isPage(url) ? "page" : "anchors";
      // Elsewhere a page is read only where it can show a fault that is the user's to mend.
      const worthReading =
        entry.anchored || entry.kind === "listed" || policy.isOnSite(url) || store.find(url)?.anchored;
      return worthReading ? "anchors" : "resource";
    },
    stopAt(url) {
      const known = isSitemap ? undefined : store.find(url);
      // A page that a bound kept out stays out, though a resource redirects to it.
      const keptOut = !crawled && (known?.lane === "pages" || known?.lane === "listed");
      if (known && (isSettled(known) || keptOut)) return KNOWN;
      const why = policy.refusal(url, kind);
      return why && { kind: "skipped", why };
    },
  };
}
