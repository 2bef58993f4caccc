// From a body's bytes to what it says. Each media type that the crawler reads is a row of the table here.

import { type Decoded, decode } from "../../model/decode.ts";
import { isPageType, MARKDOWN_TYPE, type PageType } from "../../model/store/page-types.ts";
import { readCss } from "./css.ts";
import { type ParsedPage, readHtml, startsLikeHtml } from "./html/html.ts";
import { scanPage } from "./html/html-scan.ts";
import type { AnswerFacts } from "./parsed-body.ts";

const SNIFFED_BYTES = 4096;

/** What only some bodies are read for. */
export interface Wanted {
  /** Of its menus: nothing, its `own` way through them, or `all` their items, as the start's speak for other pages. */
  menus: "none" | "own" | "all";
}

export interface PageReading {
  /** The answer's media type, or the one that the bytes show if it had none. */
  type: string;
  page: ParsedPage;
  /** What the renderer and the analysers go on with. Without it, they pass the body by. */
  html?: Decoded;
}

export type Reader = (bytes: Uint8Array, answer: AnswerFacts, wanted: Wanted) => Omit<PageReading, "type">;

interface Row {
  read: Reader;
  /** For a parser that cannot bear a body as large as the crawl allows. */
  mostBytes?: number;
}

const HTML: Row = {
  read(bytes, { url, headers }, { menus }) {
    const html = decode(bytes, "html", headers["content-type"]);
    const scan = scanPage(html.text, menus !== "none");
    return { page: readHtml(html, url, (name) => headers[name], menus === "all", undefined, scan), html };
  },
};

/** A body that is no page is read for its links, wherever it is named. */
const READERS = new Map<string, Row | undefined>(
  Object.entries({
    "text/html": HTML,
    "application/xhtml+xml": HTML,
    [MARKDOWN_TYPE]: undefined,
    "text/css": { read: (bytes, answer) => ({ page: readCss(bytes, answer) }) },
  } satisfies Record<PageType | "text/css", Row | undefined>),
);

/** Fills a row that only one kind of source needs, so that no other crawl loads its parser. */
export function addReader(type: string, row: Row): void {
  READERS.set(type, row);
}

/** How much of a body of this type is worth fetching. One without a type may turn out to be a page. */
export function readableBytes(type: string, wantsPage: boolean): number {
  const isWanted = type === "" || isPageType(type) ? wantsPage : READERS.has(type);
  return isWanted ? (READERS.get(type)?.mostBytes ?? Infinity) : 0;
}

/**
 * Reads a body, if a reader knows its type. The result depends on the arguments alone, which
 * are left as they are, and like them it is plain data that can be stored or sent to a thread.
 */
export function readPage(bytes: Uint8Array, answer: AnswerFacts, wanted: Wanted): PageReading | undefined {
  const type = answer.type || sniffedType(bytes, answer);
  const row = READERS.get(type);
  return row && { type, ...row.read(bytes, answer, wanted) };
}

function sniffedType(bytes: Uint8Array, { headers }: AnswerFacts): string {
  const { text } = decode(bytes.subarray(0, SNIFFED_BYTES), "html", headers["content-type"]);
  return startsLikeHtml(text) ? "text/html" : "";
}
