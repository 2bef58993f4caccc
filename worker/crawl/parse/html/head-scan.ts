import type { Attributes } from "../../../model/markup/elements.ts";
import { hasRelation } from "../../../model/store/entry.ts";
import { tidy } from "../../../model/text.ts";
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

// What a page tells search engines, in `meta` elements and in headers.

const LONGEST_SHOWN = 80;
const SEARCH_ENGINES = new Set(["robots", "googlebot", "bingbot"]);
/** The look-behinds pass over values such as `max-image-preview: none`. */
const NOINDEX = /(^|[\s,;])(noindex|(?<!: ?)none)($|[\s,;])/;
const NOFOLLOW = /(^|[\s,;])(nofollow|(?<!: ?)none)($|[\s,;])/;
/** In a header, a robot's name and a colon begin the directives that are for it alone. */
const ROBOT_NAME = /(?:^|,)\s*(?!unavailable_after|max-)([a-z][\w-]*)\s*:/;

interface Directives {
  /** The element or the header that says so. */
  noindex?: string;
  nofollow?: true;
}

export function metaDirectives(attributes: Attributes): Directives {
  const name = attributes.get("name")?.trim().toLowerCase() ?? "";
  if (!SEARCH_ENGINES.has(name)) return {};
  const content = attributes.get("content") ?? "";
  return directivesIn(content.toLowerCase(), `<meta name="${name}" content="${content}">`);
}

/** Reads `X-Robots-Tag`. */
export function headerDirectives(header = ""): Directives {
  const value = header.toLowerCase();
  const [forAll = "", ...named] = value.split(ROBOT_NAME);
  const ours = named.filter((_, at) => at % 2 === 1 && SEARCH_ENGINES.has(named[at - 1] ?? ""));
  return directivesIn([forAll, ...ours].join(","), `X-Robots-Tag: ${value}`);
}

function directivesIn(list: string, source: string): Directives {
  return {
    ...(NOINDEX.test(list) && { noindex: tidy(source, LONGEST_SHOWN) }),
    ...(NOFOLLOW.test(list) && { nofollow: true }),
  };
}
