// A crawl may end "complete" without having seen a site. These say so.

import type { CrawlData } from "../store/crawl-data.ts";
import { isPageType } from "../store/page-types.ts";

const FILE_KINDS: [type: RegExp, name: string][] = [
  [/^application\/pdf/, "a PDF"],
  [/^image\//, "an image"],
  [/^video\//, "a video"],
  [/^audio\//, "a sound file"],
];

/** A start that answered well, but with no page. */
export interface BareStart {
  url: string;
  /** What it is instead, as in "a PDF" or "empty". */
  is: string;
  /** How that is known, as a sentence. */
  detail: string;
}

/** A list and a folder have no such start, and a sitemap may stand in for one. */
export function bareStartOf(data: CrawlData): BareStart | undefined {
  const [first] = data.nodes();
  if (!data.start?.scope || data.start.folder || !first || first.lane === "sitemaps") return undefined;
  const { url, outcome } = first;
  if (outcome.kind !== "response" || outcome.status >= 300) return undefined;
  const { status, type, bytes } = outcome;
  const bare = (is: string, why: string): BareStart => ({
    url,
    is,
    detail: `${url} ${why}, so it has no links to follow.`,
  });
  if (status === 204 || bytes === 0) return bare("empty", `answers ${status} with no content`);
  if (type === "") return bare("a file", "has no Content-Type and does not look like HTML");
  const [, kind = "a file"] = FILE_KINDS.find(([pattern]) => pattern.test(type)) ?? [];
  return isPageType(type) ? undefined : bare(kind, `is served as ${type}`);
}

export const NOTHING_INCLUDED =
  "Only the start was read, since no page that it leads to matches an include pattern.";

export function startNotes(data: CrawlData): string[] {
  const bare = bareStartOf(data);
  if (bare) return [bare.detail];
  const isAlone = data.end?.stop === "complete" && data.start?.scope && data.nodeCount === 1;
  return isAlone && data.start?.options.include?.length ? [NOTHING_INCLUDED] : [];
}
