import { decodeXML } from "entities/decode";
import type { Alternate } from "../../../model/store/facts.ts";
import { tidy } from "../../../model/text.ts";
import { MOST_LINKS, type WrittenLink } from "../found-links.ts";
import type { TagListener } from "../tags.ts";
import { MOST_ALTERNATES, type SitemapTranslations } from "../translations.ts";
import type { TextWindow } from "./text-window.ts";

/** The elements that stand for one address: in a sitemap, an index of them, RSS and Atom. */
const RECORDS = new Set(["url", "sitemap", "item", "entry"]);

/** Where a record says when its page last changed. That becomes its link's text. */
const DATES = new Set(["lastmod", "updated", "pubdate"]);
const LONGEST_DATE = 64;

/** Adds the addresses of a sitemap, an index of them, RSS or Atom to `links`. */
export function recordListener(
  xml: TextWindow,
  links: WrittenLink[],
  translations: SitemapTranslations,
): TagListener {
  let record:
    | { tag: string; prefix: string; firstLink: number; date: string; alternates: Alternate[] }
    | undefined;
  let inDate = false;
  let open: WrittenLink | undefined;
  const add = (href: string, offset: number): WrittenLink => {
    const kind = record?.tag.endsWith("sitemap") ? "sitemap" : "listed";
    const link: WrittenLink = { href, kind, line: xml.lineAt(offset), text: "" };
    if (links.length <= 2 * MOST_LINKS) links.push(link);
    return link;
  };

  return {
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
}
