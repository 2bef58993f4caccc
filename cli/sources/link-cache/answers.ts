// From what a link answered to its line in the cache, and back.

import type { Redirect } from "../../../worker/crawl/visit/redirects.ts";
import type { Trail } from "../../../worker/crawl/visit/visit.ts";
import { segmentsOf } from "../../../worker/model/segments.ts";
import type { CrawlData, Ending } from "../../../worker/model/store/crawl-data.ts";
import { showsAnchors } from "../../../worker/model/store/crawl-index.ts";
import { isPageType } from "../../../worker/model/store/page-types.ts";
import { isPermanent } from "../../../worker/model/store/verdict.ts";
import { domainOf } from "../../../worker/model/url/domain.ts";
import { withoutQuery } from "../../../worker/model/url/scope.ts";
import { smallWords } from "../../../worker/model/vocabulary/search.ts";
import type { CacheLine } from "./cache-file.ts";
import { concealed, givesAway, isConcealed, revealed } from "./conceal.ts";

export type CachedAnswer = Omit<CacheLine, "worked" | "failed" | "takenOver">;

/** Nothing unless a server answered. */
export function answerOf(data: CrawlData, url: string, ending: Ending): CachedAnswer | undefined {
  const { last, outcome, redirects } = ending;
  if (outcome.kind !== "response") return undefined;
  const content = data.content(last.id);
  const title = content?.title;
  const hops = redirects.map(({ status, to, via, fragment }) => ({
    status,
    to: concealed(data.entry(to).url),
    via: via === "meta" ? via : undefined,
    // A sign-in may hand its token over in a fragment.
    fragment: fragment?.replace(/=.*/s, "="),
  }));
  return {
    url: concealed(url),
    redirects: hops.length > 0 ? hops : undefined,
    status: outcome.status,
    type: outcome.type,
    // A page's size changes with every request, and no rule goes by that of another site's.
    bytes: isPageType(outcome.type) ? undefined : (outcome.bytes ?? undefined),
    title: title && !givesAway(title, [url, last.url]) ? title : undefined,
    showsAnchors: showsAnchors(outcome, content) || undefined,
    hasLinks: data.links(last.id).length > 0 || undefined,
  };
}

/** The visit that a line stands for. Nothing if too much of it was left out. */
export function trailOf(link: string, line: CacheLine, anchors: string[]): Trail | undefined {
  const { status, type = "", bytes = null, title } = line;
  const redirects: Trail["redirects"] = [];
  let url = link;
  for (const { via = "header", ...hop } of line.redirects ?? []) {
    const redirect: Redirect = { ...hop, kind: "redirect", via, to: revealed(hop.to, link) };
    redirects.push({ url, redirect });
    url = redirect.to;
  }
  // The address to which a link has moved is offered in its place, and so must be whole.
  const hidesNewAddress = isConcealed(url) && redirects.every(({ redirect }) => isPermanent(redirect));
  if (status === undefined || line.hasLinks || hidesNewAddress) return undefined;

  const page = line.showsAnchors ? { content: { title, anchors }, links: [] } : undefined;
  return { redirects, url, ending: { kind: "response", status, type, bytes, ms: 0 }, page };
}

const landingOf = ({ url, redirects }: CachedAnswer): string => redirects?.at(-1)?.to ?? url;

/** A title, a size or a signature may differ each time, and is no reason to write a line anew. */
export function isSameAnswer(a: CachedAnswer, b: CachedAnswer): boolean {
  const gist = ({ status, type, redirects = [] }: CachedAnswer): string =>
    [status, type, ...redirects.map((hop) => `${hop.status} ${withoutQuery(hop.to)}`)].join(" ");
  return gist(a) === gist(b);
}

/** Whether a link now lands on another domain, at a page whose title shares no word with the one that it had. */
export function isTakenOver(before: CachedAnswer, now: CachedAnswer): boolean {
  if (!before.title || !now.title || landingOf(before) === landingOf(now)) return false;
  const domain = domainOf(landingOf(before));
  if (domain === domainOf(landingOf(now))) return false;
  // A parked page is often named after the domain that is for sale.
  const words = wordsOf(now.title.toLowerCase().replaceAll(domain.replace(/:\d+$/, ""), " "));
  const small = smallWords().split(" ");
  return !wordsOf(before.title.toLowerCase()).some((word) => words.includes(word) && !small.includes(word));
}

function wordsOf(title: string): string[] {
  return [...segmentsOf(title)].filter(({ isWordLike }) => isWordLike).map(({ segment }) => segment);
}
