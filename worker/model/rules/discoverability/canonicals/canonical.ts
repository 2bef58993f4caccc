import { NONE } from "../../../store/crawl-index.ts";
import { afterHost, hostOf, isOnSite } from "../../../url/scope.ts";
import { faultIf } from "../../observations.ts";
import type { Page, Rule, RuleContext } from "../../rule.ts";
import { isOutOfSight, namedPage, requestedPage, variedPage, whyBroken, withoutIndex } from "../indexing.ts";

export const canonical: Rule = {
  id: "canonical",
  category: "discoverability",
  label: "Faulty canonical link",
  title: "Canonical links that lead astray",
  advice: "Name one canonical address: that of this page, which answers 200 itself and may be indexed.",
  needs: "dom",
  comparesPages: true,
  dependsOn: "pages",
  points: 15,
  judge: (crawl) => (page) =>
    isOutOfSight(crawl, page) ? undefined : faultIf(faultOf(crawl, page), page.facts.lines?.canonical),
};

function faultOf(crawl: RuleContext, page: Page): string | undefined {
  const { canonical: address } = page.content;
  if (page.facts.rivalCanonicals) return "The page names several canonical addresses";
  if (!address || address === page.entry.url) return undefined;
  const fault = faultOfAddress(crawl, address) ?? faultOfTarget(crawl, page);
  return fault && `${address}: ${fault}`;
}

function faultOfAddress(crawl: RuleContext, address: string): string | undefined {
  // What a preview's pages will be once they are published cannot be told from the live site.
  const { publishedAt } = crawl.indexing.canonicals;
  if (publishedAt && hostOf(address) === hostOf(publishedAt.theirs)) return undefined;
  const target = requestedPage(crawl, address);
  const failure = target && whyBroken(crawl, target);
  if (failure) return failure;
  if (!isOnSite(crawl.start.scope, address)) return "It is on another host";
  return target?.outcome.kind === "redirect" ? "It redirects" : undefined;
}

function faultOfTarget(crawl: RuleContext, page: Page): string | undefined {
  const { canonicals, copyOf } = crawl.indexing;
  const target = namedPage(crawl, page.entry);
  if (!target) return undefined;
  if (target.content.noindex) return "It says noindex";
  if (canonicals.named.has(target.entry.node ?? NONE))
    return `It names another canonical address in turn, ${target.content.canonical}`;
  const isHome =
    afterHost(withoutIndex(target.entry.url)) === "/" || (target.entry.node === 0 && isRoot(crawl));
  const isAnotherPage = copyOf(page.entry.node ?? NONE) === undefined && !variedPage(crawl, page);
  return isHome && isAnotherPage ? "It is the home page" : undefined;
}

/** The crawl began at the top of its scope, so wherever that led is the home page. */
function isRoot({ start }: RuleContext): boolean {
  return afterHost(withoutIndex(start.url)).replace(/\/$/, "") === start.scope?.prefix;
}
