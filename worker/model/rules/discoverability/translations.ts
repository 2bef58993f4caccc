import { NONE } from "../../store/crawl-index.ts";
import type { Alternate } from "../../store/facts.ts";
import type { PageAt, RuleContext } from "../rule.ts";

/** A page's versions in other languages, as its head, its `Link` header and the sitemaps name them. */
export function alternatesOf({ sitemaps }: RuleContext, { entry, content }: PageAt): Alternate[] {
  const own = content.facts?.alternates ?? [];
  const inSitemaps = sitemaps.alternates.get(entry.node ?? NONE) ?? [];
  return [
    ...own,
    ...inSitemaps.filter(([code, url]) => !own.some((one) => one[0] === code && one[1] === url)),
  ];
}

/** The code by which a page names itself among its versions. */
export function localeOf(crawl: RuleContext, page: PageAt): string | undefined {
  const own = page.content.canonical ?? page.entry.url;
  return alternatesOf(crawl, page).find(([code, url]) => url === own && code !== "x-default")?.[0];
}
