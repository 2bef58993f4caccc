import { saysNotFound } from "../../model/rules/links/soft-404.ts";
import { hasRelation } from "../../model/store/relations.ts";
import { tidy } from "../../model/text.ts";
import { withoutFragment } from "../../model/url/anchors.ts";
import { type FoundLink, resolveLinks, type WrittenLink } from "../parse/found-links.ts";
import { readHtml } from "../parse/html/html.ts";
import { resolver } from "../parse/resolve.ts";
import type { FetchedPage, ShownPage } from "./fetched-page.ts";
import type { SettledPage } from "./page/page-load.ts";
import { withRoutes } from "./routes.ts";
import { numberElements } from "./selectors.ts";

/** In a longer page, a later heading that says "Not found" is a topic. */
const LONGEST_ERROR_WORDS = 50;

const keyOf = ({ kind, url, fragment }: FoundLink): string => `${kind} ${url}#${fragment}`;

/** Parses a settled page. The links that the server sent stay as they are, with their lines. */
export function readRendered(
  { url, answer, decoded, isStart, page: sent }: FetchedPage,
  settled: SettledPage,
): ShownPage {
  const { encoding } = decoded;
  const numbered = numberElements(settled.html);
  const base = withoutFragment(settled.base.startsWith("http") ? settled.base : url);
  const resolve = withRoutes(resolver(base, encoding), url, settled.hasIdQueries);
  const page = readHtml({ text: numbered.html, encoding }, url, answer.header, isStart, () => resolve);

  // What a script prefetches is its guess at the next click, and no part of this page.
  const needed = page.links.filter(({ rel }) => !hasRelation(rel, "prefetch"));
  const made = needed.map((link) => ({ ...link, line: 0, selector: numbered.selectorAt(link.line) }));
  const inMarkup = without(made, sent.links);
  const known = [...sent.links, ...inMarkup];
  page.links = [...known, ...without(resolveLinks(unwrittenLinks(settled), resolve), known)];

  const { content } = page;
  content.rendered = true;
  if (!sent.content.scripted || content.textHash !== sent.content.textHash) delete content.scripted;
  if (settled.errors.length > 0) content.scriptErrors = settled.errors;
  const headings = (content.words ?? 0) > LONGEST_ERROR_WORDS ? [] : settled.headings;
  const notice = headings.map((heading) => tidy(heading, 100)).find(saysNotFound);
  if (notice) content.notFound = notice;
  return { page, html: settled.html, numbered };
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
