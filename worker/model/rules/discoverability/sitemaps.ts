import { NONE } from "../../store/crawl-index.ts";
import type { Entry } from "../../store/entry.ts";
import { usualSitemaps } from "../../store/sitemap-listing.ts";
import { describeOutcome, verdictOf } from "../../store/verdict.ts";
import {
  diminishing,
  type Fault,
  faultIf,
  faultsAt,
  type Page,
  type RuleContext,
  type RuleSpec,
} from "../rule.ts";
import { forContent, hasReadSitemaps, namedPage } from "./indexing.ts";

export const unlisted: RuleSpec = {
  id: "unlisted",
  label: "Page in no sitemap",
  title: "Pages in no sitemap",
  advice: "List the page in a sitemap, and name the sitemap in robots.txt.",
  needs: "sitemaps",
  dependsOn: "pages",
  points: 8,
  judge: (crawl) =>
    forContent(crawl, (page) => {
      if (!crawl.sitemaps.listAnyPage) return faultIf("No sitemap lists any page of the site");
      const isListed = crawl.sitemaps.listed[page.node];
      return faultIf(!isListed && !namedPage(crawl, page) && "Not listed");
    }),
};

export const sitemapNonIndexable: RuleSpec = {
  id: "sitemap-non-indexable",
  label: "Listed page that cannot be indexed",
  title: "Pages in a sitemap that cannot be indexed",
  advice: "List only the pages that search engines should show, each at its canonical address.",
  needs: "sitemaps",
  dependsOn: "pages",
  points: 6,
  judge: (crawl) => (page) =>
    crawl.sitemaps.listed[page.node] ? faultIf(whyNotIndexable(crawl, page)) : undefined,
};

function whyNotIndexable({ data, entryOf, indexing }: RuleContext, { node, content }: Page): string | false {
  if (content.noindex) return "It says noindex";
  if (indexing.canonicals.named.has(node)) return `Its canonical link names ${content.canonical}`;
  const original = entryOf[indexing.copyOf(node) ?? NONE];
  return original !== undefined && `It is a copy of ${data.entry(original).url}`;
}

export const sitemapRule: RuleSpec = {
  id: "sitemap",
  label: "Fault in a sitemap",
  title: "Faults in sitemaps",
  advice: "Name each sitemap in robots.txt, make it readable, and list only this site's working pages in it.",
  plural: "notes on sitemaps",
  dependsOn: "pages",
  points: 7,
  harm: diminishing,
  siteWide: true,
  find: (crawl) => (url) =>
    url.entry.lane === "sitemaps" ? faultOfSitemap(crawl, url.entry) : faultOfListed(url.entry),
  judge(crawl, faults) {
    if (!hasReadSitemaps(crawl)) return () => undefined;
    const own = faults
      .filter(({ severity }) => severity !== "info")
      .map(({ entry, message }) => `${entry.url}: ${message}`);
    return () => faultsAt([...own, ...deadPages(crawl)].map((text) => ({ line: 0, text })));
  },
};

function faultOfListed(entry: Entry): Fault | false {
  const { kind, outcome } = entry;
  const message = "A sitemap names this address on another host, so it was not fetched";
  return kind === "listed" && outcome.kind === "skipped" && outcome.why === "scope" && { entry, message };
}

/** An address that was only guessed need not be a sitemap at all. */
function faultOfSitemap({ data, start }: RuleContext, entry: Entry): Fault | false {
  const isGuess = entry.parent === null && !start.sitemaps.includes(entry.url);
  const verdict = verdictOf(entry.outcome);
  if (verdict === "broken" || verdict === "unverified") {
    return !isGuess && { entry, message: `The sitemap could not be read: ${describeOutcome(entry.outcome)}` };
  }
  const { flaw, outside } = data.content(entry.id) ?? {};
  if (flaw) return { entry, severity: isGuess ? "info" : "warning", message: flaw };
  const isUsual = entry.node === 0 || usualSitemaps(entry.url, start.scope?.prefix).includes(entry.url);
  if (isGuess && !isUsual && data.links(entry.id).length > 0)
    return {
      entry,
      message: "Neither robots.txt nor an index names this sitemap, so search engines may miss it",
    };
  if (!outside) return false;
  return { entry, severity: "info", message: `Addresses outside the scope, not fetched: ${outside}` };
}

/** These are findings of the rule `broken`, but they count against the sitemap too. */
function deadPages({ data, sitemaps }: RuleContext): string[] {
  return sitemaps.broken
    .map((id) => data.entry(id))
    .map(({ url, outcome }) => `${url} is listed: ${describeOutcome(outcome)}`);
}
