import { getDomain } from "tldts";
import { isHreflang } from "../language-tag.ts";
import type { CrawlData } from "../store/crawl-data.ts";
import { verdictOf } from "../store/verdict.ts";
import { parseUrl } from "../url/parse-url.ts";
import { hostOf } from "../url/scope.ts";
import type { Work } from "../work.ts";

const MOST_OF_EACH = 250;

export interface RelatedSite {
  url: string;
  via: "hreflang" | "subdomain";
  locale?: string;
}

/** Sites that a crawl came across and that may belong in the same catalogue. */
export function* relatedSites(data: CrawlData): Work<RelatedSite[]> {
  const versions = yield* localeVersions(data);
  const known = new Set(versions.map(({ url }) => hostOf(url)));
  return [...versions, ...(yield* subdomains(data)).filter(({ url }) => !known.has(hostOf(url)))];
}

/** For each locale, the address given by the first page that names it. That is usually the locale's home page. */
function* localeVersions(data: CrawlData): Work<RelatedSite[]> {
  const byLocale = new Map<string, RelatedSite | undefined>();
  for (const { id, url: own } of data.nodes()) {
    yield;
    const { facts, canonical } = data.content(id) ?? {};
    for (const [locale, url] of facts?.alternates ?? []) {
      const key = locale.toLowerCase();
      if (byLocale.has(key) || key === "x-default" || !isHreflang(locale)) continue;
      byLocale.set(key, url === own || url === canonical ? undefined : { url, via: "hreflang", locale });
    }
    if (byLocale.size >= MOST_OF_EACH) break;
  }
  return [...byLocale.values()].filter((version) => version !== undefined).slice(0, MOST_OF_EACH);
}

/** Hosts that pages link to under the site's registrable domain. Hosts that only serve images or scripts are left out. */
function* subdomains(data: CrawlData): Work<RelatedSite[]> {
  const scope = data.start?.scope;
  if (!scope) return [];
  const domainOf = (host: string): string | null => getDomain(host, { allowPrivateDomains: true });
  const domain = domainOf(scope.host);
  const byHost = new Map<string, RelatedSite>();
  for (const { url, kind, outcome } of domain ? data.entries() : []) {
    yield;
    const host = hostOf(url);
    if (kind !== "page" || host === scope.host || byHost.has(host) || !host.includes(domain ?? "")) continue;
    const origin = parseUrl(url)?.origin;
    if (!origin || domainOf(host) !== domain || verdictOf(outcome) === "broken") continue;
    byHost.set(host, { url: `${origin}/`, via: "subdomain" });
    if (byHost.size >= MOST_OF_EACH) break;
  }
  return [...byHost.values()];
}
