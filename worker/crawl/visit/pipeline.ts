// What happens to a body once it is fetched: it is read, rendered if need be, and analysed.

import { parseFields } from "../../model/content/fields.ts";
import type { Rule } from "../../model/rules/rule.ts";
import { PAGE_WORDS } from "../../model/rules/spelling/page-words.ts";
import { selectRules } from "../../model/rules/table.ts";
import type { Facts } from "../../model/store/facts.ts";
import { isPageType } from "../../model/store/page-types.ts";
import { type Analyser, analyse } from "../analyse/analyser.ts";
import { factsAnalyser } from "../analyse/facts.ts";
import { fieldsAnalyser } from "../analyse/fields.ts";
import { markdownAnalyser } from "../analyse/markdown/analyser.ts";
import { wordsAnalyser } from "../analyse/spelling/analyser.ts";
import { type Answer, type Client, HALTED } from "../http/client.ts";
import type { Limits } from "../options/limits.ts";
import type { Options } from "../options/options.ts";
import { MOST_LINKS } from "../parse/found-links.ts";
import type { ParsedPage } from "../parse/html/html.ts";
import { withLastModified } from "../parse/html/page-dates.ts";
import { answerFacts, withPart } from "../parse/parsed-body.ts";
import { readableBytes, readPage } from "../parse/read-page.ts";
import type { ShownPage } from "../render/fetched-page.ts";
import type { RenderStage } from "../render/render-stage.ts";
import type { NumberedHtml } from "../render/selectors.ts";
import { safeLinks } from "./action-links.ts";
import { excludingFilter, type LinkFilter } from "./excluded-links.ts";
import { hasCredentials } from "./secrets.ts";

/**
 * What a URL's body is read for: all that a `page` holds, the same and the menu of the `start`,
 * only the `anchors` and title of one,
 * a `sitemap`, or, as a `resource`, nothing. A stylesheet is read for its URLs in any case.
 */
export type Purpose = "start" | "page" | "anchors" | "sitemap" | "resource";

export const isForPage = (purpose: Purpose): boolean => purpose === "page" || purpose === "start";

/** Spares a second crawl what has not changed since the first. */
export interface PageCache {
  /** Wraps the innermost client, whose requests have all their headers. */
  around(client: Client): Client;
  readerFor(answer: Answer): typeof readPage;
}

/** The steps that differ from one crawl to the next. */
export interface Pipeline {
  limits: Limits;
  cache?: PageCache;
  skipsMenus?: boolean;
  /** Chooses the links that the crawl may know of. */
  keepLinks: LinkFilter;
  analysers: Analyser[];
  /** Runs a page's analysis, which may keep the thread busy for long. */
  schedule: AnalysisScheduler;
  /** Some rule needs to know how each body was sent. */
  keepsDelivery: boolean;
}

export type AnalysisScheduler = (html: string, analysis: () => Promise<void>) => Promise<void>;

/** The pipeline that a crawl's options ask for, with any further analysers at its end. */
export function pipelineFor(
  options: Options,
  limits: Limits,
  more: Analyser[],
  schedule: AnalysisScheduler,
): Pipeline {
  const rules = selectRules(options.rules);
  const isNeeded = (what: Rule["needs"]): boolean => rules.some(({ needs }) => needs === what);
  const analysers = [
    ...(options.field ? [fieldsAnalyser(parseFields(options.field))] : []),
    ...(options.content === "markdown" ? [markdownAnalyser] : []),
    ...(isNeeded("dom") ? [factsAnalyser(rules)] : []),
    ...(isNeeded("words") && !more.some(({ id }) => id === PAGE_WORDS)
      ? [wordsAnalyser(options.ignoreWords)]
      : []),
    ...more,
  ];
  const included = excludingFilter(options.exclude);
  const safe = hasCredentials(options) ? safeLinks(options) : undefined;
  const keepLinks: LinkFilter = safe ? (links) => safe(included(links)) : included;
  return { limits, keepLinks, analysers, schedule, keepsDelivery: isNeeded("headers") };
}

export function bytesWanted(purpose: Purpose, type: string, limits: Limits): number {
  if (purpose === "sitemap") return limits.sitemapBytes;
  return Math.min(limits.bodyBytes, readableBytes(type, purpose !== "resource"));
}

/** How gzip and zstd begin. */
const SIGNATURES = [
  [0x1f, 0x8b, 0x08],
  [0x28, 0xb5, 0x2f, 0xfd],
];

/** Every transport undoes these. */
const UNDONE = /^(gzip|br|deflate|identity)$/;

const SNIFFED_BYTES = 512;

/** Text has none of these control characters. UTF-16 has zeros, and ISO-2022-JP has escapes. */
const isBinary = (byte: number): boolean => (byte > 0 && byte < 9) || (byte > 13 && byte < 27);

/** Whether a body could not be decompressed, or still is compressed. Parsing it would find a page without links. */
export function isUndecodable(answer: Answer): boolean {
  if (answer.undecodable) return true;
  // A body without a type may be any file.
  if (!answer.body || answer.status >= 300 || answer.type === "") return false;
  return isCompressed(answer.body, answer.header("content-encoding"));
}

/**
 * Whether a body that should be text is still compressed. An unknown Content-Encoding alone does not
 * say so, since some servers put a charset there, and browsers ignore it.
 */
function isCompressed(body: Uint8Array, encoding = "identity"): boolean {
  if (SIGNATURES.some((signature) => signature.every((byte, at) => body[at] === byte))) return true;
  return !UNDONE.test(encoding) && body.subarray(0, SNIFFED_BYTES).some(isBinary);
}

/** Also corrects the answer: its type, if it had none, and `truncated`, if it holds too many links. */
export async function readBody(
  answer: Answer,
  url: string,
  purpose: Purpose,
  { cache, skipsMenus, keepLinks, analysers, schedule }: Pipeline,
  scripts?: RenderStage,
): Promise<ParsedPage | undefined | typeof HALTED> {
  if (!answer.body || answer.status >= 300) return undefined;

  const isStart = purpose === "start";
  const read = cache?.readerFor(answer) ?? readPage;
  const menus = skipsMenus ? "none" : isStart ? "all" : "own";
  const reading = read(answer.body, answerFacts(url, answer), { menus });
  if (!reading) return undefined;
  const { type, page: sent, html: decoded } = reading;
  answer.type = type;

  const shown =
    decoded &&
    (await scripts?.show({ url, answer, decoded, isStart, isPage: isForPage(purpose), page: sent }));
  if (shown && !("page" in shown)) return HALTED;
  const { html: settled, numbered }: Partial<ShownPage> = shown ?? {};
  const page = decoded ? withLastModified(shown?.page ?? sent, answer.header) : sent;
  if (purpose === "anchors" && isPageType(type))
    return { content: page.content, links: [], refresh: page.refresh };

  const links = keepLinks(page.links);
  if (links.length > MOST_LINKS) answer.truncated = true;
  let kept = { ...page, links: links.slice(0, MOST_LINKS) };
  if (!decoded || analysers.length === 0) return kept;

  const html = settled ?? decoded.text;
  await schedule(html, async () => {
    const source = { url, answer, html, content: page.content, domHtml: numbered?.html };
    const { content, artifacts } = await analyse(source, analysers);
    const placed = numbered && content?.facts ? { facts: bySelectors(content.facts, numbered) } : {};
    kept = withPart(kept, { content: { ...content, ...placed }, artifacts });
  });
  return kept;
}

/** The lines of rendered markup are in no file, so selectors take their place. */
function bySelectors(
  { faults = {}, alternates, lines, ...facts }: Facts,
  { selectorAt }: NumberedHtml,
): Facts {
  const placed = Object.entries(faults).map(([rule, { count, places }]) => [
    rule,
    { count, places: places.map((place) => ({ ...place, line: 0, selector: selectorAt(place.line) })) },
  ]);
  return {
    ...facts,
    faults: Object.fromEntries(placed),
    alternates: alternates?.map(([hreflang, url]) => [hreflang, url]),
  };
}
