import type { GraphNode, PagesView, Resource } from "../graph/graph.ts";
import { isLoaded } from "../graph/resources.ts";
import { STOPS } from "../store/crawl-data.ts";
import type { MissedRequest } from "../store/entry.ts";
import { isGone } from "../store/verdict.ts";
import { afterHost, hostOf, isInScope, type Scope } from "../url/scope.ts";
import { urlKey } from "../url/url-key.ts";
import { type UrlAnswer, whyLacks, whyMissed, whyUnread } from "./answers.ts";

/** Something that a crawl did not read, and that may link to pages which it therefore never found. */
export interface Gap {
  url: string;
  /** Equal for the same gap in two crawls. */
  key: string;
  why: string;
}

export const SITEMAPS_OFF: Gap = { url: "", key: "sitemaps", why: "Sitemaps were not read" };

/** A crawl's gaps, other than the pages that a bound kept it from. Gives undefined between them, for a pause. */
export function* gapsIn(view: PagesView): Generator<Gap | undefined> {
  const { scope, options, unreadSitemaps = [] } = view.header;
  const gap = (url: string, why: string): Gap => ({ url, key: urlKey(afterHost(url)), why });
  for (const node of view.nodes()) {
    const why = whyMissed(node);
    yield why ? gap(node.url, why) : undefined;
  }
  for (const resource of view.resources()) yield resourceGap(resource, scope);

  for (const url of unreadSitemaps) yield gap(url, `The sitemap ${url} could not be read`);
  if (options.sitemap === false) yield SITEMAPS_OFF;
}

/** Whether a page loads it, and the crawl does not know its size or its headers. */
export function isUnreadAsset({ kind, verdict }: Resource): boolean {
  return isLoaded(kind) && (verdict === "unchecked" || verdict === "unverified");
}

const BOUNDS: ReadonlySet<string | undefined> = new Set([...STOPS, "budget"]);

export function resourceGap(resource: Resource, scope: Scope | null): Gap | undefined {
  const { url, kind, verdict, why, redirectsTo = url } = resource;
  const hasFailed = verdict !== "ok" && verdict !== "unchecked" && !isGone(resource);
  const isUnreadPage =
    kind === "page" && isInScope(scope, redirectsTo) && !BOUNDS.has(why) && !isGone(resource);
  if (!isUnreadPage && !(kind === "stylesheet" && hasFailed)) return undefined;
  // What robots.txt or a pattern leaves out of a folder is one gap, since a shop's filters make new URLs every day.
  const [, folder] = afterHost(url).split(/[/?]/, 2);
  return {
    url,
    key: `${why ?? verdict} /${folder}`,
    why: whyUnread(resource) ?? `${url} was left out by a pattern`,
  };
}

// A page that was read may have done without a request. If that request failed in the other crawl too, it hid
// nothing. If it did not, the page may lack a part, and its faults with it.

/** A session's id or a build's hash, which is another each time. */
const TOKEN = /(?=[a-z]*\d)[a-z\d]{8,}(-[a-z\d]{4,})*/gi;

type Page = Pick<GraphNode, "url" | "missed" | "needsScripts">;

/** Each request that a page did without, as a gap. A page that was not read is one already. */
export function missedGaps({ url: page, missed = [], needsScripts }: Page): Gap[] {
  return needsScripts
    ? []
    : missed.map((request) => ({ url: "", key: keyOf(request, page), why: whyLacks(page, request) }));
}

/** Marks the answer of a page that missed a request whose key is not among the `usual` ones. */
export function withNewMiss<Answer extends UrlAnswer>(
  answer: Answer | undefined,
  usual: ReadonlySet<string>,
): Answer | undefined {
  const gap = answer && missedGaps(answer).find(({ key }) => !usual.has(key));
  return gap ? { ...answer, lacks: gap.why } : answer;
}

/** The site may be served at another address each time. */
function keyOf({ url, why }: MissedRequest, page: string): string {
  return `${(hostOf(url) === hostOf(page) ? afterHost(url) : url).replace(TOKEN, "*")} ${why}`;
}
