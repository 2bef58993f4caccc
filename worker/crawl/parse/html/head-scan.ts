import type { Attributes } from "../../../model/markup/elements.ts";
import { hasRelation } from "../../../model/store/entry.ts";
import { tidy } from "../../../model/text.ts";
import { type Directives, metaDirectives } from "./directives.ts";
import { relationsIn } from "./link-attributes.ts";
import { DateScan } from "./page-dates.ts";

const LONGEST_DESCRIPTION = 500;
const LONGEST_LANGUAGE = 35;

/** Gathers what a page says of itself in its `html`, `base`, `meta` and `link` elements. */
export class HeadScan {
  lang: string | undefined;
  description: string | undefined;
  base: string | undefined;
  canonical: string | undefined;
  directives: Directives = {};
  readonly dates = new DateScan();

  read(tag: string, attributes: Attributes): void {
    if (tag === "meta") this.#readMeta(attributes);
    else if (tag === "time") this.dates.readTime(attributes);
    else if (tag === "base") this.base ??= attributes.get("href");
    else if (tag === "html")
      this.lang ||= tidy(attributes.get("lang") ?? attributes.get("xml:lang") ?? "", LONGEST_LANGUAGE);
    else if (tag === "link" && hasRelation(relationsIn(attributes), "canonical"))
      this.canonical ||= attributes.get("href")?.trim();
  }

  #readMeta(attributes: Attributes): void {
    if (attributes.get("name")?.trim().toLowerCase() === "description")
      this.description ||= tidy(attributes.get("content") ?? "", LONGEST_DESCRIPTION);
    this.directives = { ...metaDirectives(attributes), ...this.directives };
    this.dates.readMeta(attributes);
  }
}
