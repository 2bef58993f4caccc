// What has become of a site's old addresses: which are gone, which redirect, and which nobody saw.

import type { GraphNode, GraphPages } from "../graph/graph.ts";
import { leadsToLogin } from "../store/pages/likeness.ts";
import { isGone } from "../store/verdict.ts";
import { folderPathOf } from "../url/folder-path.ts";
import { afterHost, hostOf, isInScope, withoutQuery } from "../url/scope.ts";
import { urlKey } from "../url/url-key.ts";
import { saysNotFound } from "../vocabulary/not-found.ts";
import { type UrlAnswer, whyUnread } from "./answers.ts";
import { whyIncomplete } from "./evidence.ts";
import type { Sides } from "./sides.ts";

type PageLook = Pick<GraphNode, "title" | "textHash" | "words" | "password">;

/** What an address gave at the new site, at the end of its redirects. */
export interface AddressAnswer
  extends Pick<UrlAnswer, "url" | "status" | "verdict" | "why" | "needsScripts"> {
  /** Where its redirects led, in order, as far as that is known. */
  hops: string[];
  page?: PageLook;
  /** It is what the site gives for an address that does not exist. */
  isErrorPage?: boolean;
}

export type Fate =
  | { kind: "stays" }
  | { kind: "redirects"; to: string }
  | { kind: "gone" }
  /** A crawl that missed nothing found no link to it, and it was not asked for. */
  | { kind: "unlinked" }
  | { kind: "unknown"; why: string };

/** Rules hold paths, so an address is known by its path and query on whichever host. */
export const pathKey = (url: string): string => urlKey(afterHost(url));

export const homeOf = ({ graph, nodes }: GraphPages): string => nodes[0]?.url ?? graph.url;

/** An address of the old site, at the new site's origin. */
export const atHostOf = (graph: GraphPages, url: string): string =>
  new URL(homeOf(graph)).origin + afterHost(url);

function errorPagesIn({ graph }: GraphPages): Set<string> {
  return new Set(graph.findings.flatMap(({ kind, url }) => (kind === "soft-404" ? url : [])));
}

/** The pages that work, on the start page's host. No rule for paths reaches a page on another, or an app's route. */
export function ownPagesOf(graph: GraphPages): GraphNode[] {
  const [host, errorPages] = [hostOf(homeOf(graph)), errorPagesIn(graph)];
  return graph.nodes.filter(({ url, verdict, status, title }) => {
    const works = verdict === "ok" && (status ?? 0) < 400 && !errorPages.has(url) && !saysNotFound(title);
    return works && hostOf(url) === host && !url.includes("#");
  });
}

/** A page's address, and the others on its host that led to it. */
export function addressesOf({ url, aliases }: GraphNode): string[] {
  const own = [url, ...aliases].filter((one) => hostOf(one) === hostOf(url) && !one.includes("#"));
  return [...new Map(own.map((one) => [pathKey(one), one])).values()];
}

/** What a graph knows of the addresses on its own host, by `pathKey`. */
export function answersIn(graph: GraphPages): Map<string, AddressAnswer> {
  const [host, errorPages] = [hostOf(homeOf(graph)), errorPagesIn(graph)];
  const answers = new Map<string, AddressAnswer>();
  function add(answer: AddressAnswer): void {
    if (hostOf(answer.url) === host) answers.set(pathKey(answer.url), answer);
  }
  for (const { url, status, verdict, why, redirectsTo } of graph.graph.resources)
    add({
      url,
      status,
      verdict,
      why,
      hops: redirectsTo ? [redirectsTo] : [],
      isErrorPage: errorPages.has(url),
    });
  for (const page of graph.nodes) {
    const { url, status, verdict, needsScripts } = page;
    const answer = { status, verdict, needsScripts, page, isErrorPage: errorPages.has(url) };
    for (const alias of page.aliases) add({ ...answer, url: alias, hops: [url] });
    add({ ...answer, url, hops: [] });
  }
  return answers;
}

/** Whether the site lies under another folder than it did, with the same paths below that. */
export const hasNewBase = ({ old, now }: Sides): boolean => afterHost(old.root) !== afterHost(now.root);

export const isAlike = (a?: PageLook, b?: PageLook): boolean =>
  a !== undefined && a.title === b?.title && a.textHash === b.textHash;

/** Gives a function that judges an address, which led to the page `before` on the old site. */
export function fatesBy(
  sides: Sides,
  answers: Map<string, AddressAnswer>,
): (address: string, before: GraphNode) => Fate {
  const { old, now } = sides;
  const [oldHome, newHome] = [old.graph.nodes[0], now.graph.nodes[0]];
  const oldAnswers = answersIn(old.graph);
  const pages = ownPagesOf(now.graph);
  const spellings = new Set(pages.map(({ url }) => folderPathOf(pathKey(url)).own));

  /** Whether a 200 hides that the page is missing: with an error page, the home page, or by ignoring the query. */
  function givesAnother({ url, page, isErrorPage, hops }: AddressAnswer, before: GraphNode): boolean {
    if (isAlike(page, newHome))
      return (
        pathKey(url) !== pathKey(homeOf(now.graph)) && !isAlike(before, oldHome) && !isAlike(before, page)
      );
    if (isErrorPage) return true;
    const bare = withoutQuery(pathKey(url));
    if (bare === pathKey(url) || hops.length > 0 || !isAlike(page, answers.get(bare)?.page)) return false;
    const wasAView = before.copyOf !== undefined || before.title === oldAnswers.get(bare)?.page?.title;
    return !wasAView && !isAlike(before, page);
  }

  function fateOfUnseen(url: string): Fate {
    const isOutside = !isInScope(now.graph.graph.scope, url);
    if (isOutside && hasNewBase(sides)) return { kind: "gone" };
    // A server may give `/a/` for `/a/index.html`, and a rule for the one would then catch the other.
    const mayBeRespelt = spellings.has(folderPathOf(pathKey(url)).own);
    const why = isOutside
      ? "It lies outside the scope of the crawl"
      : (whyIncomplete(now.evidence) ?? (mayBeRespelt && "It may be another spelling of a page that works"));
    return why ? { kind: "unknown", why } : { kind: "unlinked" };
  }

  return (address, before) => {
    const answer = answers.get(pathKey(address));
    if (!answer) return fateOfUnseen(atHostOf(now.graph, address));
    const { url, verdict, page, status } = answer;
    const to = answer.hops.at(-1);
    if (isGone(answer)) return { kind: "gone" };
    if (leadsToLogin(url, { to, page }) && !before.password)
      return { kind: "unknown", why: `${url} leads to a login page` };
    // What lies beyond the site is not asked for.
    if (to && verdict === "unchecked") return { kind: "redirects", to };
    if (verdict === "unchecked" && !isInScope(now.graph.graph.scope, url)) return fateOfUnseen(url);
    const why = whyUnread(answer) ?? ((status ?? 0) >= 400 && `${url} answered ${status}`);
    if (why) return { kind: "unknown", why };
    if (givesAnother(answer, before)) {
      // A site that has only this one page may be down.
      return pages.length > 1
        ? { kind: "gone" }
        : { kind: "unknown", why: `${url} gives what every other address does` };
    }
    return to && pathKey(to) !== pathKey(url) ? { kind: "redirects", to } : { kind: "stays" };
  };
}
