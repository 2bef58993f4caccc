import { counted } from "../../text.ts";
import { afterHost, hostOf, isOnSite } from "../../url/scope.ts";
import {
  againstThePage,
  type CrawledUrl,
  type Fault,
  faultIf,
  type Page,
  type RuleContext,
  type RuleSpec,
  wholePage,
} from "../rule.ts";
import { isOutOfSight, namedPage, requestedPage, variedPage, whyBroken, withoutIndex } from "./indexing.ts";

export const canonical: RuleSpec = {
  id: "canonical",
  label: "Faulty canonical link",
  title: "Canonical links that lead astray",
  advice: "Name one canonical address: that of this page, which answers 200 itself and may be indexed.",
  needs: "dom",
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
  if (target?.outcome.kind !== "redirect") return undefined;
  if (target.outcome.via !== "mirror") return "It redirects";
  return address.startsWith("http:") ? "It names the page over http" : undefined;
}

function faultOfTarget(crawl: RuleContext, page: Page): string | undefined {
  const { canonicals, copyOf } = crawl.indexing;
  const target = namedPage(crawl, page);
  if (!target) return undefined;
  if (target.content.noindex) return "It says noindex";
  if (canonicals.named.has(target.node))
    return `It names another canonical address in turn, ${target.content.canonical}`;
  const isHome = afterHost(withoutIndex(target.entry.url)) === "/" || (target.node === 0 && isRoot(crawl));
  const isAnotherPage = copyOf(page.node) === undefined && !variedPage(crawl, page);
  return isHome && isAnotherPage ? "It is the home page" : undefined;
}

/** The crawl began at the top of its scope, so wherever that led is the home page. */
function isRoot({ start }: RuleContext): boolean {
  return afterHost(withoutIndex(start.url)).replace(/\/$/, "") === start.scope?.prefix;
}

export const canonicalMismatch: RuleSpec = {
  id: "canonical-mismatch",
  label: "Canonical link to a different page",
  title: "Canonical links that name a different page",
  advice: "Make the page name itself as canonical, or search engines may leave it out.",
  plural: "pages whose canonical link names a different page",
  dependsOn: "pages",
  points: 25,
  judge: againstThePage,
  find(crawl) {
    const lists = new Set<number>();
    return (page): Fault | undefined => {
      const { entry, content } = page;
      const named = namedPage(crawl, page);
      if (!named || crawl.indexing.copyOf(page.node) !== undefined) return undefined;
      if (isOutOfSight(crawl, page) || content.scripted) return undefined;
      const fault = { entry, places: wholePage(entry) };
      if (!variedPage(crawl, page))
        return { ...fault, message: `Its canonical link names ${named.entry.url}, which has another text` };

      // Many sites do this to every page and order of a list, and mean it, so one hint stands for them all.
      if (lists.has(named.entry.id)) return undefined;
      lists.add(named.entry.id);
      const message = `Later pages or other orders of ${named.entry.url} name it as canonical, though their text differs`;
      return { ...fault, severity: "info", message };
    };
  },
};

/** A template is at fault, so the first page stands for all. */
export const canonicalIgnored: RuleSpec = {
  id: "canonical-ignored",
  label: "Canonical link that is no web address",
  title: "Canonical links that are no web addresses",
  advice: "Give the site’s generator the address that the site is published at.",
  plural: "notes on canonical links",
  dependsOn: "pages",
  find({ learn }) {
    let first: CrawledUrl | undefined;
    let pages = 0;
    learn((url) => {
      if (url.content.ignoredCanonical === undefined) return;
      first ??= url;
      pages++;
    });
    return ({ entry }) => {
      if (entry.id !== first?.entry.id) return undefined;
      const message = `Canonical links such as ${first.content.ignoredCanonical} are not http or https. They were ignored on ${counted(pages, "page")}, starting with this one`;
      return { entry, message, places: [] };
    };
  },
};

export const canonicalOrigin: RuleSpec = {
  id: "canonical-origin",
  label: "Canonical links to another origin",
  title: "Canonical links that nearly all name another origin",
  advice:
    "That is right for a preview or a build folder. On the live site, correct the address that its generator is given.",
  plural: "notes on canonical links",
  dependsOn: "pages",
  find({ indexing }) {
    const { publishedAt } = indexing.canonicals;
    return ({ entry }) => {
      if (!publishedAt || entry.node !== 0) return undefined;
      const message = `Nearly all canonical links name ${publishedAt.theirs}, so only their paths were compared`;
      return { entry, message, places: [] };
    };
  },
};
