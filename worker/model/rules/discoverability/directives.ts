import { isHreflang, namesAudience } from "../../language-tag.ts";
import { remembering } from "../../lists.ts";
import { NONE } from "../../store/crawl-index.ts";
import { isSettled } from "../../store/entry.ts";
import type { Place } from "../../store/facts.ts";
import { diminishing, faultIf, faultsAt, type Page, type RuleContext, type RuleSpec } from "../rule.ts";
import { UNKNOWN_CODE } from "../version.ts";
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
  judge(crawl) {
    // Every page has the same few codes, and looking one up is slow.
    const whyWrong = remembering(faultOfCode);
    return forSearch(crawl, (page) => {
      const wrongCodes = alternatesOf(crawl, page).flatMap(([code, , line = 0]) => {
        const text = whyWrong(code);
        return text ? { line, text } : [];
      });
      return faultsAt([...wrongCodes, ...faultyLinks(crawl, page)]);
    });
  },
};

function faultOfCode(code: string): string | undefined {
  if (!isHreflang(code)) return `"${code}" is no language or region code`;
  return namesAudience(code) ? undefined : `"${code}" ${UNKNOWN_CODE}`;
}

function* faultyLinks(crawl: RuleContext, page: Page): Generator<Place> {
  const { data, nodeOf, entryOf, sitemaps } = crawl;
  const { entry, content } = page;
  const isOwn = ownAddressTest(crawl, page);
  const isCanonical = withoutIndex(entry.url) === withoutIndex(content.canonical ?? entry.url);
  let returnLinks = 0;

  for (const [code, url, line = 0] of alternatesOf(crawl, page)) {
    const target = isOwn(url) ? undefined : requestedPage(crawl, url);
    if (!target) continue;
    const failure = whyBroken(crawl, target);
    if (failure) yield { line, text: `${url}: ${failure}` };

    const node = nodeOf[target.id] ?? NONE;
    const id = entryOf[node];
    const mustReturn = !failure && isCanonical && id !== undefined && code !== "x-default";
    if (!mustReturn || returnLinks++ >= MOST_RETURN_LINKS) continue;
    const other = data.content(id);
    const returned = other?.facts && alternatesOf(crawl, { entry: data.entry(id), node, content: other });
    const isKnown = returned && (returned.length > 0 || !sitemaps.lacksAlternates);
    if (isKnown && !returned.some(([, named]) => isOwn(named))) {
      yield { line, text: `${url} does not name this page in return` };
    }
  }
}

/** Whether an address leads to a page. One that does so by a redirect is a matter for the rule `moved`. */
function ownAddressTest({ data, nodeOf, files }: RuleContext, page: Page): (url: string) => boolean {
  const { entry, node, content } = page;
  const own = [entry.url, content.canonical ?? entry.url].map(withoutIndex);
  const file = files?.fileOf(entry.url);
  return (url) => {
    if (own.includes(withoutIndex(url)) || (file && file === files?.fileOf(url))) return true;
    const named = data.find(url);
    if (named && isSettled(named)) return nodeOf[named.id] === node;
    // It was not requested, as one that only a sitemap names is not. Nearly every server adds a missing slash.
    return own.includes(`${url}/`);
  };
}
