import { decodeXML } from "entities/decode";
import type { Alternate } from "../../model/store/facts.ts";
import { tidy } from "../../model/text.ts";
import { concat } from "../http/exchange.ts";
import { MOST_LINKS, resolveLinks, type WrittenLink } from "./found-links.ts";
import { startsLikeHtml } from "./html/html.ts";
import type { ParsedBody } from "./parsed-body.ts";
import { resolver } from "./resolve.ts";
import type { TagListener } from "./tags.ts";
import { scanTags } from "./tags.ts";
import { decode, lineCounter } from "./text.ts";
import { MOST_ALTERNATES, SitemapTranslations } from "./translations.ts";

/** The elements that stand for one address: in a sitemap, an index of them, RSS and Atom. */
const RECORDS = new Set(["url", "sitemap", "item", "entry"]);

/** Where a record says when its page last changed. That becomes its link's text. */
const DATES = new Set(["lastmod", "updated", "pubdate"]);
const LONGEST_DATE = 64;

/** XML, RSS, Atom or one URL a line, gzipped or not. */
export async function readSitemap(body: Uint8Array, url: string, mostBytes: number): Promise<ParsedBody> {
  const gzipped = body[0] === 0x1f && body[1] === 0x8b;
  const bytes = gzipped ? await gunzip(body, mostBytes) : body;
  const { text } = decode(bytes);
  const isMarkup = /^\s*</.test(text);
  const translations = new SitemapTranslations(resolver(url));
  const links = resolveLinks(isMarkup ? xmlLinks(text, translations) : textLinks(text), resolver(url));

  if (links.length > MOST_LINKS || bytes.length >= mostBytes) {
    const flaw = `The sitemap was read only up to its limit of ${MOST_LINKS} URLs or ${mostBytes} bytes`;
    return { content: { flaw, ...translations.content() }, links: links.slice(0, MOST_LINKS) };
  }
  if (links.length > 0) return { content: translations.content(), links };
  const flaw = startsLikeHtml(text) ? "The sitemap is really a web page" : "The sitemap lists no URLs";
  return { content: { flaw }, links };
}

async function gunzip(packed: Uint8Array, mostBytes: number): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  try {
    for await (const chunk of inSips(packed).pipeThrough(new DecompressionStream("gzip"))) {
      chunks.push(chunk);
      length += chunk.length;
      if (length >= mostBytes) break;
    }
  } catch {
    // A damaged archive gives what came before the damage.
  }
  return concat(chunks, length);
}

/** A decompressor unpacks each chunk whole, and one byte can become a thousand. */
function inSips(bytes: Uint8Array): ReadableStream<Uint8Array<ArrayBuffer>> {
  const SIP = 4096;
  let at = 0;
  return new ReadableStream({
    pull(stream) {
      if (at >= bytes.length) return stream.close();
      stream.enqueue(bytes.slice(at, at + SIP));
      at += SIP;
    },
  });
}

function* textLinks(text: string): Generator<WrittenLink> {
  const lineAt = lineCounter(text);
  for (const { 1: href = "", index } of text.matchAll(/^[ \t]*(https?:\/\/.*)/gim)) {
    yield { href, kind: "listed", line: lineAt(index), text: "" };
  }
}

function xmlLinks(xml: string, translations: SitemapTranslations): WrittenLink[] {
  const links: WrittenLink[] = [];
  const lineAt = lineCounter(xml);
  let record:
    | { tag: string; prefix: string; firstLink: number; date: string; alternates: Alternate[] }
    | undefined;
  let inDate = false;
  let open: WrittenLink | undefined;
  const add = (href: string, offset: number): WrittenLink => {
    const kind = record?.tag.endsWith("sitemap") ? "sitemap" : "listed";
    const link: WrittenLink = { href, kind, line: lineAt(offset), text: "" };
    if (links.length <= 2 * MOST_LINKS) links.push(link);
    return link;
  };

  const listener: TagListener = {
    wants: () => true,
    open(tag, attributes, offset) {
      const prefix = tag.slice(0, tag.indexOf(":") + 1);
      if (!record && RECORDS.has(tag.slice(prefix.length)))
        record = { tag, prefix, firstLink: links.length, date: "", alternates: [] };
      inDate = record?.prefix === prefix && DATES.has(tag.slice(prefix.length));
      const hreflang = tag.endsWith(":link") ? attributes.get("hreflang") : undefined;
      if (record && hreflang !== undefined && record.alternates.length < MOST_ALTERNATES)
        record.alternates.push([hreflang, attributes.get("href") ?? ""]);
      // The prefix must be the record's own: `image:loc` and `xhtml:link` name other things.
      if (!record || (tag !== `${record.prefix}loc` && tag !== `${record.prefix}link`)) return;
      const href = attributes.get("href");
      if (href === undefined) open = add("", offset);
      else if ((attributes.get("rel") ?? "alternate") === "alternate") add(href, offset);
    },
    close(tag) {
      open = undefined;
      inDate = false;
      if (tag !== record?.tag) return;
      for (const link of links.slice(record.firstLink)) link.text = tidy(record.date, LONGEST_DATE);
      translations.add(links[record.firstLink]?.href ?? "", record.alternates);
      record = undefined;
    },
    text(start, end) {
      if (open) open.href += decodeXML(xml.slice(start, end));
      if (inDate && record) record.date += xml.slice(start, end);
    },
    cdata(start, end) {
      if (open) open.href += xml.slice(start, end);
      if (inDate && record) record.date += xml.slice(start, end);
    },
  };
  scanTags(xml, listener, true);
  return links.filter((link) => link.href.trim() !== "");
}
