import type { Store } from "../../model/store/crawl-data.ts";
import { type Entry, isSettled } from "../../model/store/entry.ts";
import { waitsIn } from "../../model/store/queues.ts";
import { withoutSession } from "../http/cookies.ts";
import { actOf } from "../visit/action-links.ts";
import { changesLanguage, choosesOtherLanguage } from "../visit/language-cookies.ts";
import type { Purpose } from "../visit/pipeline.ts";
import { withoutSecrets } from "../visit/secrets.ts";
import { KNOWN, type Step, type VisitPolicy } from "../visit/visit.ts";
import type { UrlPolicy } from "./url-policy.ts";

/** How a crawl visits an entry: what it reads each body for, and at which redirect it stops. */
export function visitPolicyFor(
  entry: Entry,
  crawl: { store: Store; urls: UrlPolicy; robots: boolean; steps: Map<string, Promise<Step>> },
): VisitPolicy {
  const { store, urls, robots, steps } = crawl;
  const isSitemap = entry.lane === "sitemaps";
  const crawled = entry.lane === "pages" || entry.lane === "listed";
  const kind = isSitemap ? "sitemap" : crawled ? "page" : entry.kind;
  return {
    steps,
    wantedAs: kind,
    referrer: referrerOf(entry, store),
    setsAside: (cookie, url) => changesLanguage(store, entry, cookie, url),
    wrap: !urls.actions.hasSession && choosesOtherLanguage(store, entry.url) ? withoutSession : undefined,
    obeysRobots: (url) => robots && urls.isOnSite(url),
    // An app shows what it makes of a missing page only once its scripts have run.
    renders: (url) => (crawled && urls.isPage(url)) || (entry.kind === "probe" && url === entry.url),
    purpose(url): Purpose {
      if (isSitemap) return "sitemap";
      // If a click leads out of the scope, a later link may still name a fragment there, so the anchors are kept.
      if (crawled) return urls.isPage(url) ? "page" : "anchors";
      // A resource is read only if it may show a missing anchor, or a soft 404 that is the user's to mend.
      const worthReading =
        entry.anchored || entry.kind === "listed" || urls.isOnSite(url) || store.find(url)?.anchored;
      return worthReading ? "anchors" : "resource";
    },
    stopAt(url) {
      const known = isSitemap ? undefined : store.find(url);
      // A page that a bound kept out stays out, though a resource redirects to it.
      const keptOut = !crawled && (known?.lane === "pages" || known?.lane === "listed");
      if (known && (isSettled(known) || keptOut)) return KNOWN;
      if (known?.outcome.kind === "skipped" && (known.outcome.why === "edition" || actOf(known)))
        return known.outcome;
      // An address that seems to act was queued on better evidence, which holds for where it leads too.
      const isVouchedFor = Boolean(waitsIn(known) || urls.actions.ofUrl(entry.url, kind));
      const why = urls.refusal(url, kind, isVouchedFor);
      return why && { kind: "skipped", why };
    },
  };
}

/** No browser comes from a sitemap or a list, so only a page or a stylesheet is a referrer. */
function referrerOf({ parent }: Entry, store: Store): string | undefined {
  if (parent === null) return undefined;
  const { kind, lane, url } = store.entry(parent);
  return kind === "list" || lane === "sitemaps" ? undefined : withoutSecrets(url);
}
