import { parseDate } from "../../../model/dates.ts";
import type { Attributes } from "../../../model/markup/elements.ts";
import { isJsonObject, type LinkedItem, valuesOf } from "../../../model/markup/linked-data.ts";
import type { PageDates } from "../../../model/store/entry.ts";
import type { HeaderOf } from "../parsed-body.ts";

const MODIFIED =
  /^(article:modified_time|og:updated_time|datemodified|last-?modified|last-?updated|revised|(dc|dcterms)\.(date\.)?modified)$/i;
const PUBLISHED = /^(article:published_time|datepublished|date|(dc|dcterms)\.(date|created|issued))$/i;

/** What visitors add to a page does not date it. */
const BY_VISITORS = new Set(["Comment", "Review"]);

/** A server that builds a page for each request stamps it with that moment, which says nothing. */
const JUST_NOW_MS = 2000;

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
  datesWith(header: HeaderOf): PageDates | undefined {
    const sent = header("last-modified") ?? "";
    const isStamp = Math.abs(Date.parse(header("date") ?? "") - Date.parse(sent)) <= JUST_NOW_MS;
    const lastModified = isStamp ? undefined : parseDate(sent);
    const dates = lastModified ? { ...this.#dates, lastModified } : this.#dates;
    return Object.keys(dates).length > 0 ? dates : undefined;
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
