import { THUMBNAIL } from "../../../model/content/thumbnail.ts";
import { askedFieldsOf } from "../../../model/graph/asked-fields.ts";
import { resourceKind } from "../../../model/graph/resources.ts";
import type { LinkTarget, PageReport, PageText } from "../../../model/jobs/job-map.ts";
import { Refusal } from "../../../model/problem.ts";
import type { Referrer } from "../../../model/rules/finding.ts";
import { type CrawlData, destinationOf, type Store } from "../../../model/store/crawl-data.ts";
import { NONE } from "../../../model/store/crawl-index.ts";
import type { Entry, Id, Link } from "../../../model/store/entry.ts";
import { statusOf, type Verdict, verdictOf } from "../../../model/store/verdict.ts";
import { withoutAnchor } from "../../../model/url/anchors.ts";
import type { Work } from "../../../model/work.ts";
import { type Listing, listing, offsetOf, type Paging } from "../../listing.ts";
import { pageRow } from "../store/page-list.ts";

const MOST_CLICKS = 50;
const MOST_LINKS = 500;
const WORST_FIRST: Verdict[] = ["broken", "unverified", "ok", "unchecked"];

/** Finds a page by its own URL, or by one that redirects to it. */
export function findPage(store: Store, url: string): Entry {
  const found = URL.canParse(url) ? store.find(withoutAnchor(url)) : undefined;
  const page = found?.node === null ? destinationOf(store, found).entry : found;
  if (!page || page.node === null) throw new Refusal(404, "The job has visited no page at this URL.");
  return page;
}

export function* reportOnPage(sql: SqlStorage, data: CrawlData, entry: Entry): Work<PageReport> {
  const page = pageRow(sql, entry.node ?? NONE);
  const path = page.depth === null ? [] : [page];
  for (let step = page; step.parent !== null && path.length < MOST_CLICKS; path.unshift(step))
    step = pageRow(sql, step.parent);

  const targets = new Map<Id, LinkTarget>();
  for (const link of data.links(entry.id)) {
    if (link.to !== entry.id && !targets.has(link.to)) targets.set(link.to, targetOf(data, link));
    yield;
  }
  const items = WORST_FIRST.flatMap((wanted) =>
    [...targets.values()].filter(({ verdict }) => verdict === wanted),
  );
  const links = { items: items.slice(0, MOST_LINKS), total: items.length };
  return { page, path, links };
}

export function textOfPage(data: CrawlData, { id, url }: Entry): PageText {
  const { content, field } = data.start?.options ?? {};
  if (content !== "markdown" && !field) {
    throw new Refusal(
      409,
      "The job does not keep its pages' text. Start one with the option content set to markdown.",
    );
  }
  const page = data.content(id) ?? {};
  const { markdown, fields, cut } = askedFieldsOf(data, id, page);
  return { url, title: page.title ?? "", markdown, fields, cut };
}

export function thumbnailOfPage(data: CrawlData, { id }: Entry): Uint8Array {
  const base64 = data.artifact(id, THUMBNAIL);
  if (!base64) throw new Refusal(404, "The page has no thumbnail. They are kept with the option thumbnails.");
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

function targetOf(data: CrawlData, { to, line, text }: Link): LinkTarget {
  const target = data.entry(to);
  const { entry: last, outcome } = destinationOf(data, target);
  return {
    url: target.url,
    kind: last.node === null ? resourceKind(target, last.url, outcome, data.start?.scope ?? null) : "page",
    verdict: verdictOf(outcome, data.start?.options.accept),
    status: statusOf(outcome),
    bytes: outcome.kind === "response" && outcome.status < 300 ? outcome.bytes : null,
    line,
    text,
  };
}

/** Links are stored with the page that holds them, so this has to read the links of every page. */
export function* listReferrers(
  data: CrawlData,
  page: Entry,
  { limit, cursor }: Paging,
): Work<Listing<Referrer>> {
  const offset = offsetOf(cursor);
  const names = new Set([page.id]);
  for (const entry of data.entries()) {
    if (entry.outcome.kind === "redirect" && destinationOf(data, entry).entry.id === page.id)
      names.add(entry.id);
    yield;
  }
  const items: Referrer[] = [];
  let total = 0;
  for (const { id, url } of data.nodes()) {
    const link = id !== page.id && data.links(id).find(({ to, kind }) => kind === "page" && names.has(to));
    if (link && total++ >= offset && items.length < limit)
      items.push({ url, line: link.line, text: link.text, selector: link.selector });
    yield;
  }
  return listing(items, offset, total);
}
