import type { GraphNode, Resource, Why } from "../graph/graph.ts";
import { type CrawlData, destinationOf } from "../store/crawl-data.ts";
import { describeMissed, isTruncated, type MissedRequest } from "../store/entry.ts";
import { describeStatus, isGone, statusOf, verdictOf } from "../store/verdict.ts";

/** What a crawl knows of one URL. */
export interface UrlAnswer
  extends Pick<
    GraphNode,
    "url" | "status" | "verdict" | "truncated" | "needsScripts" | "missed" | "axe" | "edition"
  > {
  /** Its links were wanted: it is a page or a stylesheet. */
  holdsLinks: boolean;
  /** Its node, if the answer comes from a graph. */
  id?: number;
  depth?: number | null;
  why?: Why;
  /** Why it may lack a part that another crawl saw. */
  lacks?: string;
}

export function answerOf(found: GraphNode | Resource | undefined): UrlAnswer | undefined {
  return found && { ...found, holdsLinks: "id" in found || found.kind === "stylesheet" };
}

/** The same from a crawl's entries, for one that is too large to hold as a graph. */
export function answerAt(data: CrawlData, url: string): UrlAnswer | undefined {
  const entry = data.find(url);
  if (!entry) return undefined;
  const { entry: last, outcome } = destinationOf(data, entry);
  const content = last.node === null ? undefined : data.content(last.id);
  return {
    url,
    status: statusOf(outcome),
    verdict: verdictOf(outcome, data.start?.options.accept),
    truncated: isTruncated(last) || undefined,
    needsScripts: content?.scripted,
    missed: content?.missed,
    axe: content?.axe && true,
    holdsLinks: last.node !== null || entry.kind === "stylesheet" || entry.lane === "sitemaps",
    depth: last.depth,
    why: outcome.kind === "skipped" ? outcome.why : undefined,
  };
}

/** Why the crawl did not get all of a URL's body, as a sentence without its full stop. */
export function whyUnread({
  url,
  status,
  verdict,
  truncated,
  needsScripts,
  missed: [cause] = [],
  lacks,
  why,
}: Omit<UrlAnswer, "holdsLinks">): string | undefined {
  if (needsScripts) return cause ? whyLacks(url, cause) : `${url} is empty until its scripts run`;
  if (lacks) return lacks;
  if (verdict === "ok") return truncated && `${url} was cut off`;
  if (verdict === "unchecked")
    return why === "robots" ? `robots.txt forbids ${url}` : `${url} was not requested`;
  if (status === null) return `${url} did not answer`;
  return status < 300
    ? `${url} answered, but not with its own content`
    : `${url} answered ${describeStatus(status)}`;
}

export function whyLacks(page: string, request: MissedRequest): string {
  return `${page} lacks data: its ${describeMissed(request)}`;
}

/** The same as `whyUnread`, but nothing for a URL that is gone, since that has no body to miss. */
export function whyMissed(answer: Omit<UrlAnswer, "holdsLinks">): string | undefined {
  return isGone(answer) ? undefined : whyUnread(answer);
}
