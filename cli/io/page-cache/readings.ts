// Keeps what `readPage` makes of a body, by a hash of all that it is given.

import { createHash } from "node:crypto";
import type { FoundLink } from "../../../worker/crawl/parse/found-links.ts";
import type { ParsedPage } from "../../../worker/crawl/parse/html/html.ts";
import { type PageReading, readPage } from "../../../worker/crawl/parse/read-page.ts";
import { decode } from "../../../worker/model/decode.ts";
import type { PackedHref } from "../../../worker/model/store/packed-href.ts";
import { MARKDOWN_TYPE } from "../../../worker/model/store/page-types.ts";
import type { Packs } from "./packs.ts";

/** Links are most of a reading, and are parsed far quicker without the names of their fields. */
type Row = [
  url: string | 0,
  fragment: string,
  line: number,
  text: string,
  href: PackedHref | null,
  rest?: Omit<FoundLink, "url" | "fragment" | "line" | "text" | "href">,
];

interface KeptReading extends Omit<ParsedPage, "links"> {
  type: string;
  encoding?: string;
  rows: Row[];
}

export function cachedReader(packs: Packs): typeof readPage {
  return (bytes, answer, wanted) => {
    const key = createHash("sha256")
      .update(JSON.stringify([answer, wanted]))
      .update(bytes)
      .digest("base64");
    const value = packs.get(key);
    if (!value) {
      const reading = readPage(bytes, answer, wanted);
      if (reading) packs.set(key, Buffer.from(JSON.stringify(toKeep(reading))));
      return reading;
    }

    const { type, encoding, rows, ...page }: KeptReading = JSON.parse(value.toString());
    let text: string | undefined;
    const html = encoding && {
      encoding,
      // Only a crawl that renders or analyses pages asks for this.
      get text(): string {
        if (type === MARKDOWN_TYPE) text ??= readPage(bytes, answer, wanted)?.html?.text;
        text ??= decode(bytes, "html", answer.headers["content-type"]).text;
        return text;
      },
    };
    return { type, page: { ...page, links: linksIn(rows) }, ...(html && { html }) };
  };
}

/** A row leaves out its URL, and the rest of its fields, if they are those of the row above. */
function toKeep({ type, html, page: { links, ...page } }: PageReading): KeptReading {
  let above = { url: "", rest: "" };
  const rows = links.map(({ url, fragment, line, text, href = null, ...rest }): Row => {
    const own = { url, rest: JSON.stringify(rest) };
    const row: Row = [url === above.url ? 0 : url, fragment, line, text, href];
    if (own.rest !== above.rest) row[5] = rest;
    above = own;
    return row;
  });
  return { ...page, type, encoding: html?.encoding, rows };
}

function linksIn(rows: Row[]): FoundLink[] {
  let url = "";
  let rest: NonNullable<Row[5]> = { kind: "page" };
  return rows.map((row) => {
    if (row[0] !== 0) url = row[0];
    rest = row[5] ?? rest;
    const { invalid, kind, region, rel, declares, label } = rest;
    const [, fragment, line, text] = row;
    const href = row[4] ?? undefined;
    return { url, fragment, invalid, kind, line, text, region, rel, declares, label, href };
  });
}
