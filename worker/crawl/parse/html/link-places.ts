// Where in an HTML text each link's address is written. A crawl needs only lines, and does not pay for this.

import { decodeHTMLAttribute } from "entities/decode";
import { append } from "../../../model/lists.ts";
import type { Attributes } from "../../../model/markup/elements.ts";
import type { WrittenLink } from "../found-links.ts";
import { lineCounter } from "../lines.ts";
import { srcsetUrls } from "../srcset.ts";
import { scanTags, showValue } from "../tags.ts";
import { LinkScan } from "./link-scan.ts";

export type Span = [start: number, end: number];

export interface PlacedLink {
  link: WrittenLink;
  /** The offset of its tag's `<`. */
  tagAt: number;
  /** Its address, without quotes or white space around it. */
  value: Span;
}

const URL_ATTRIBUTES = ["href", "src", "srcset", "poster", "data"];

/** A link is left out if its address is empty, or stands in a style or a script. */
export function placeLinks(html: string): PlacedLink[] {
  const scan = new LinkScan(lineCounter(html));
  const placed: PlacedLink[] = [];
  scanTags(html, {
    open(tag, attributes, offset, _selfClosing, traits) {
      const known = scan.all.length;
      scan.read(tag, attributes, offset, "content", traits);
      const addresses = addressesIn(attributes, html);
      for (const link of scan.all.slice(known)) {
        const value = addresses.get(link.href.trim())?.shift();
        if (value) placed.push({ link, tagAt: offset - "<".length, value });
      }
    },
    close: (tag) => tag === "a" && scan.endLink(),
    text: (start, end) => scan.addText(html, start, end),
  });
  scan.endLink();
  return placed;
}

/** The places of the addresses in a tag, by what they mean. */
function addressesIn(attributes: Attributes, html: string): Map<string, Span[]> {
  const places = new Map<string, Span[]>();
  for (const name of URL_ATTRIBUTES) {
    const readValue = (_source: string, start: number, end: number): boolean => {
      const value = html.slice(start, end);
      let at = start;
      for (const written of name === "srcset" ? srcsetUrls(value) : [value.trim()]) {
        const href = decodeHTMLAttribute(written).trim();
        at = html.indexOf(written, at) + written.length;
        if (href) append(places, href, [at - written.length, at]);
      }
      return true;
    };
    showValue(attributes, name, { readValue });
  }
  return places;
}
