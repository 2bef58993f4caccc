import { isHreflang } from "../../language-tag.ts";
import { NONE } from "../../store/crawl-index.ts";
import type { Place } from "../../store/facts.ts";
import { diminishing, faultIf, faultsAt, type Page, type RuleContext, type RuleSpec } from "../rule.ts";
import {
  alternatesOf,
  forSearch,
  isOutOfSight,
  requestedPage,
  roleOf,
  whyBroken,
  withoutIndex,
} from "./indexing.ts";

export const noindex: RuleSpec = {
  id: "noindex",
  label: "Page hidden from search engines",
  title: "Pages hidden from search engines",
  advice: "Remove noindex. If it is meant, have a sitemap and leave the page out of it.",
  needs: "dom",
  dependsOn: "pages",
  points: 40,
  judge: (crawl) => (page) => {
    const isMeant = isOutOfSight(crawl, page) && roleOf(crawl, page) !== "content";
    return faultIf(!isMeant && page.content.noindex, page.facts.lines?.noindex);
  },
};

/** Each costs a read of the other page, and a page may have hundreds. */
const MOST_RETURN_LINKS = 10;

export const hreflang: RuleSpec = {
  id: "hreflang",
  label: "Faulty hreflang link",
  title: "Faulty hreflang links",
  advice: "Use codes such as en-GB, and make the versions of a page name each other at working addresses.",
  needs: "dom",
  dependsOn: "pages",
  points: 12,
  harm: diminishing,
  judge: (crawl) => forSearch(crawl, (page) => faultsAt([...faultyLinks(crawl, page)])),
};

function* faultyLinks(crawl: RuleContext, page: Page): Generator<Place> {
  const { entry, content } = page;
  const own = [entry.url, content.canonical ?? entry.url].map(withoutIndex);
  const isOwn = (url: string): boolean => own.includes(withoutIndex(url));
  const isCanonical = own[0] === own[1];
  let returnLinks = 0;

  for (const [code, url, line = 0] of alternatesOf(crawl, page)) {
    if (!isHreflang(code)) yield { line, text: `"${code}" is no language or region code` };
    const target = isOwn(url) ? undefined : requestedPage(crawl, url);
    if (!target) continue;
    const failure = whyBroken(crawl, target);
    if (failure) yield { line, text: `${url}: ${failure}` };

    const mustReturn = !failure && isCanonical && target.node !== null && code !== "x-default";
    if (!mustReturn || returnLinks++ >= MOST_RETURN_LINKS) continue;
    const other = crawl.data.content(target.id);
    const returned =
      other?.facts && alternatesOf(crawl, { entry: target, node: target.node ?? NONE, content: other });
    const isKnown = returned && (returned.length > 0 || !crawl.sitemaps.lacksAlternates);
    if (isKnown && !returned.some(([, named]) => isOwn(named))) {
      yield { line, text: `${url} does not name this page in return` };
    }
  }
}
