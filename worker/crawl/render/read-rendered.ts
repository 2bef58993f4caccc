import {
  type Content,
  hasRelation,
  type MissedRequest,
  type RenderedContent,
} from "../../model/store/entry.ts";
import { tidy } from "../../model/text.ts";
import { withoutFragment } from "../../model/url/anchors.ts";
import { domainOf } from "../../model/url/domain.ts";
import { afterHost, withoutQuery } from "../../model/url/scope.ts";
import { saysNotFound } from "../../model/vocabulary/not-found.ts";
import { type FoundLink, resolveLinks, type WrittenLink } from "../parse/found-links.ts";
import { type ParsedPage, readHtml } from "../parse/html/html.ts";
import { SHELL_TEXT_LENGTH } from "../parse/html/shell.ts";
import { resolver } from "../parse/resolve.ts";
import type { Snapshot } from "./browser/page-script.ts";
import type { FetchedPage, ShownPage } from "./fetched-page.ts";
import { NO_JSON, type PageRequest } from "./page/misses.ts";
import type { SettledPage } from "./page/page-load.ts";
import { withRoutes } from "./routes.ts";
import { numberElements } from "./selectors.ts";

const keyOf = ({ kind, url, fragment }: FoundLink): string => `${kind} ${url}#${fragment}`;

/** Parses a settled page. The links that the server sent stay as they are, with their lines. */
export function readRendered(fetched: FetchedPage, settled: SettledPage): ShownPage {
  const { url, answer, decoded, isStart, page: sent } = fetched;
  const { encoding } = decoded;
  const numbered = numberElements(settled.html);
  const base = withoutFragment(settled.base.startsWith("http") ? settled.base : url);
  const resolve = withRoutes(resolver(base, encoding), url, settled.hasIdQueries);
  const page = readHtml({ text: numbered.html, encoding }, url, answer.header, isStart, () => resolve);

  const { missed, isLacking, isPartial } = missedBy(fetched, page, settled);
  // A few words, or a picture, beside a menu only looked like a shell.
  const hasContent = page.content.textLength !== 0 || page.links.some(({ region }) => region === "content");
  const isSmallPage = hasContent && page.links.some(({ kind }) => kind === "page");

  // What a script prefetches is its guess at the next click, and no part of this page.
  const needed = page.links.filter(({ rel }) => !hasRelation(rel, "prefetch"));
  const made = needed.map((link) => ({
    ...link,
    line: 0,
    href: undefined,
    selector: numbered.selectorAt(link.line),
  }));
  const inMarkup = without(made, sent.links);
  const known = [...sent.links, ...inMarkup];
  const links = [...known, ...without(resolveLinks(unwrittenLinks(settled), resolve), known)];

  if (isLacking) {
    // What it shows in place of its content, such as an error, is not the page. Its links are the site's all the same.
    const content: Content = { ...unmeasured(sent.content), scripted: true, rendered: true, missed };
    return { page: { ...sent, content, links } };
  }

  const { scripted, ...parsed } = page.content;
  const isStillEmpty =
    scripted && sent.content.scripted && parsed.textHash === sent.content.textHash && !isSmallPage;
  const notFound = notFoundIn(settled, parsed);
  const part: RenderedContent = {
    rendered: true,
    ...(isStillEmpty && { scripted }),
    ...(missed.length > 0 && { missed }),
    ...(settled.errors.length > 0 && { scriptErrors: settled.errors }),
    ...(notFound && { notFound }),
  };
  const content = { ...(isPartial && sent.content.scripted ? unmeasured(parsed) : parsed), ...part };
  return { page: { ...page, content, links }, html: settled.html, numbered };
}

/** Without these, no rule takes a page for thin, or for the same as another. */
function unmeasured({ textHash, words, sketch, ...content }: Content): Content {
  return content;
}

function without(links: FoundLink[], known: FoundLink[]): FoundLink[] {
  const keys = new Set(known.map(keyOf));
  return links.filter((link) => !keys.has(keyOf(link)));
}

/** Popups, and code that was imported. Data is left out, since a script may well ask for what is not there. */
function unwrittenLinks({ opened, loaded }: SettledPage): WrittenLink[] {
  const code = loaded.filter(({ kind }) => kind === "script" || kind === "stylesheet");
  return [
    ...opened.map((href): WrittenLink => ({ href, kind: "page", line: 0, text: "window.open" })),
    ...code.map(({ url, kind }): WrittenLink => ({ href: url, kind, line: 0, text: "" })),
  ];
}

// Nearly every page misses something, if only a beacon. This tells the page that cannot be read without it.

/** A longer text is more than the notice of an error. */
const LONGEST_NOTICE = 200;
/** In a longer page, a later heading that says "Not found" is a topic. */
const LONGEST_ERROR_WORDS = 50;
/** A picture of these kinds is likely to be a spinner or an icon. */
const SPINNER = /\.(svg|gif)(\?|$)/i;
const MOST_MISSED = 10;
const LONGEST_URL = 300;

type Miss = PageRequest & { why: string };

interface Missed {
  /** If the page is lacking, the first is why. */
  missed: MissedRequest[];
  isLacking: boolean;
  /** It has some content, but the only data that was meant for it alone is missing. */
  isPartial: boolean;
}

/** `shown` is the parse of the settled page. */
function missedBy(fetched: FetchedPage, shown: ParsedPage, settled: SettledPage): Missed {
  const misses = settled.requests.filter((request): request is Miss => request.why !== undefined);
  if (misses.length === 0) return { missed: [], isLacking: false, isPartial: false };
  const domain = domainOf(fetched.url);
  // Other sites' scripts, what is posted to them, and streams nearly always serve counters, adverts and chats.
  const isLikely = ({ kind, url }: Miss): boolean =>
    kind === "data" || (kind !== "stream" && domainOf(url) === domain);
  const likely = misses.filter(isLikely);
  const cause = causeAmong(likely, fetched, shown, settled) ?? causeOfBlank(misses, fetched, shown);
  const kept = new Map<string, MissedRequest>();
  for (const { url: whole, why } of cause ? [cause, ...likely] : likely) {
    const url = tidy(withoutQuery(whole), LONGEST_URL);
    kept.set(`${url} ${why}`, { url, why });
  }
  return {
    missed: [...kept.values()].slice(0, MOST_MISSED),
    isLacking: cause !== undefined,
    isPartial: likely.some((miss) => isFor(fetched.url, miss)) && !hasOwnData(fetched.url, settled),
  };
}

/** A heading of a short page that says that nothing is there. */
function notFoundIn({ headings }: Snapshot, { words = 0 }: Content): string | undefined {
  if (words > LONGEST_ERROR_WORDS) return undefined;
  return headings.map((heading) => tidy(heading, 100)).find(saysNotFound);
}

/** Whether a request holds the last part of a page's address, as `/api/item/7.json` does for `/item/7`. */
export function namesPage(request: string, page: string): boolean {
  const parts = afterHost(page).split(/[/?#!&=]/);
  const name = wordsOf(parts.findLast(Boolean)?.replace(/\.\w+$/, "") ?? "");
  return name.trim() !== "" && wordsOf(afterHost(request)).includes(name);
}

function isFor(page: string, { kind, url, body = "" }: PageRequest): boolean {
  return namesPage(kind === "data" ? `${url} ${body}` : url, page);
}

function hasOwnData(page: string, { requests }: SettledPage): boolean {
  return requests.some((request) => request.kind === "data" && !request.why && isFor(page, request));
}

const wordsOf = (text: string): string => ` ${text.replace(/%2F/gi, "/").split(/\W+/).join(" ").trim()} `;

/** The miss for lack of which a page shows next to nothing, or only what it wrote on hearing of the failure. */
function causeAmong(
  misses: Miss[],
  { url, decoded, page: sent }: FetchedPage,
  shown: ParsedPage,
  settled: SettledPage,
): Miss | undefined {
  const { beforeFailure } = settled;
  const now = bodyOf(shown, url);
  if (now.length > LONGEST_NOTICE || misses.length === 0) return undefined;
  const earlier = beforeFailure && readHtml({ ...decoded, text: beforeFailure.html }, url);
  if (beforeFailure && earlier && notFoundIn(beforeFailure, earlier.content)) return undefined;
  const then = earlier ? bodyOf(earlier, url) : now;
  // A notice may link to help. More links than that are content.
  if (now.links > then.links + 1) return undefined;

  const isBare = Math.min(now.length, then.length) < SHELL_TEXT_LENGTH;
  const own = misses.find((miss) => isFor(url, miss));
  // Not every app marks its menu, so links are no sign of content where the page's own request failed.
  if (own && isBare) return own;
  if (hasOwnData(url, settled)) return undefined;
  if (isBare && then.links === 0) return misses.find(({ kind }) => kind !== "write") ?? misses[0];
  // These failures cannot be held back, so a shell's short text may be the notice of one.
  const unheld = misses.find(({ kind, why }) => kind === "script" || why === NO_JSON);
  return sent.content.scripted && !isBare && now.links <= 1 ? unheld : undefined;
}

/** A shell that is still as it was sent may have needed anything that it missed. */
function causeOfBlank(misses: Miss[], { url, page: sent }: FetchedPage, shown: ParsedPage): Miss | undefined {
  const { textHash, textLength, scripted } = shown.content;
  const isAsSent = textHash === sent.content.textHash && (scripted || bodyOf(shown, url).links === 0);
  return sent.content.scripted && (isAsSent || (scripted && textLength === 0)) ? misses[0] : undefined;
}

/** The length of a page's main text without that of its links, and how many pictures and ways onward it holds. */
function bodyOf({ content, links }: ParsedPage, url: string): { length: number; links: number } {
  const inBody = links.filter(({ region }) => region === "content");
  const linked = inBody.reduce(
    (sum, { kind, text }) => sum + (kind === "page" ? text.replace(/\s/g, "").length : 0),
    0,
  );
  const leading = inBody.filter(({ url: to }) => to !== url && afterHost(to) !== "/" && !SPINNER.test(to));
  return { length: (content.textLength ?? 0) - linked, links: leading.length };
}
