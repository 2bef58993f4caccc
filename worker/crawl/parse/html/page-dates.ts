import { parseDate } from "../../../model/dates.ts";
import type { Attributes } from "../../../model/markup/elements.ts";
import { isJsonObject, type LinkedItem, valuesOf } from "../../../model/markup/linked-data.ts";
import type { PageDates } from "../../../model/store/entry.ts";
import type { Answer } from "../../http/client.ts";
import { type ParsedBody, withPart } from "../parsed-body.ts";

const MODIFIED =
  /^(article:modified_time|og:updated_time|datemodified|last-?modified|last-?updated|revised|(dc|dcterms)\.(date\.)?modified)$/i;
const PUBLISHED = /^(article:published_time|datepublished|date|(dc|dcterms)\.(date|created|issued))$/i;

/** What visitors add to a page does not date it. */
const BY_VISITORS = new Set(["Comment", "Review"]);

/** A server that builds a page for each request stamps it with that moment, which says nothing. */
const JUST_NOW_MS = 2000;

export function isStamp(header: Answer["header"]): boolean {
  return (
    Math.abs(Date.parse(header("date") ?? "") - Date.parse(header("last-modified") ?? "")) <= JUST_NOW_MS
  );
}

/** This is no part of a page's reading, since a site that is built again gives the same bytes a new date. */
export function withLastModified<Page extends ParsedBody>(page: Page, header: Answer["header"]): Page {
  const sent = header("last-modified");
  const lastModified = sent && !isStamp(header) && parseDate(sent);
  return lastModified
    ? withPart(page, { content: { dates: { ...page.content.dates, lastModified } } })
    : page;
}

/** Gathers the latest date of each kind that a page gives itself. */
export class DateScan {
  readonly #dates: PageDates = {};

  readMeta(attributes: Attributes): void {
    for (const key of ["name", "property", "itemprop", "http-equiv"]) {
      this.#note(attributes.get(key), attributes.get("content"));
    }
  }

  /** A bare `time` may be any date that the text mentions. */
  readTime(attributes: Attributes): void {
    const name = attributes.get("itemprop") || nameByClass(attributes.get("class") ?? "");
    this.#note(name, attributes.get("datetime"));
  }

  readItem({ types, properties, parent }: LinkedItem): void {
    if (parent && types.some((type) => BY_VISITORS.has(type))) return;
    for (const name of ["dateModified", "datePublished"]) {
      for (const value of valuesOf(properties[name])) {
        const written = isJsonObject(value) ? value["@value"] : value;
        if (typeof written === "string") this.#note(name, written);
      }
    }
  }

  /** Nothing if there is no date at all. */
  get dates(): PageDates | undefined {
    return this.#dates.modified || this.#dates.published ? this.#dates : undefined;
  }

  #note(name = "", written = ""): void {
    const kind = MODIFIED.test(name.trim()) ? "modified" : PUBLISHED.test(name.trim()) && "published";
    const time = kind && parseDate(written);
    if (kind && time) this.#dates[kind] = Math.max(this.#dates[kind] ?? 0, time);
  }
}

/** As microformats name them. */
function nameByClass(classes: string): string {
  if (/\b(updated|modified)\b/i.test(classes)) return "datemodified";
  return /\bpublished\b/i.test(classes) ? "datepublished" : "";
}
