import { parseDate } from "../../model/dates.ts";
import { keyword, type PageElement } from "../../model/markup/elements.ts";
import type { Facts } from "../../model/store/facts.ts";
import type { Answer } from "../http/client.ts";

const MODIFIED =
  /^(article:modified_time|og:updated_time|datemodified|last-?modified|last-?updated|revised|(dc|dcterms)\.(date\.)?modified)$/;
const PUBLISHED = /^(article:published_time|datepublished|date|(dc|dcterms)\.(date|created|issued))$/;
const LINKED_DATA = /"(dateModified|datePublished)"\s*:\s*"([^"]{4,64})"/g;

/** A server that builds a page for each request stamps it with that moment, which says nothing. */
const JUST_NOW_MS = 2000;

type Dates = Pick<Facts, "modified" | "published" | "lastModified">;

/** The latest date of each kind. */
export function datesOf(elements: PageElement[], answer: Answer): Dates {
  const dates: Dates = {};
  for (const [name, written] of datedValues(elements)) {
    const kind = MODIFIED.test(name) ? "modified" : PUBLISHED.test(name) ? "published" : undefined;
    const time = kind && parseDate(written);
    if (kind && time) dates[kind] = Math.max(dates[kind] ?? 0, time);
  }
  const header = answer.header("last-modified") ?? "";
  const isStamp = Math.abs(Date.parse(answer.header("date") ?? "") - Date.parse(header)) <= JUST_NOW_MS;
  if (header && !isStamp) dates.lastModified = parseDate(header);
  return dates;
}

function* datedValues(elements: PageElement[]): Generator<[name: string, value: string]> {
  for (const element of elements) {
    const { tag, attributes, node } = element;
    if (tag === "meta") {
      for (const key of ["name", "property", "itemprop", "http-equiv"]) {
        if (attributes.has(key)) yield [keyword(element, key), attributes.get("content") ?? ""];
      }
    } else if (tag === "time") {
      // A bare `time` may be any date that the text mentions.
      const name = keyword(element, "itemprop") || nameByClass(node.getAttribute("class") ?? "");
      yield [name, attributes.get("datetime") ?? ""];
    } else if (tag === "script" && keyword(element, "type") === "application/ld+json") {
      for (const [, name = "", value = ""] of (node.textContent ?? "").matchAll(LINKED_DATA)) {
        yield [name.toLowerCase(), value];
      }
    }
  }
}

/** As microformats name them. */
function nameByClass(classes: string): string {
  if (/\b(updated|modified)\b/i.test(classes)) return "datemodified";
  return /\bpublished\b/i.test(classes) ? "datepublished" : "";
}
