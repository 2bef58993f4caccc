// What a page tells search engines, in `meta` elements and in headers.

import type { Attributes } from "../../../model/markup/elements.ts";
import { tidy } from "../../../model/text.ts";

const LONGEST_SHOWN = 80;
const SEARCH_ENGINES = new Set(["robots", "googlebot", "bingbot"]);
/** The look-behinds pass over values such as `max-image-preview: none`. */
const NOINDEX = /(^|[\s,;])(noindex|(?<!: ?)none)($|[\s,;])/;
const NOFOLLOW = /(^|[\s,;])(nofollow|(?<!: ?)none)($|[\s,;])/;
/** In a header, a robot's name and a colon begin the directives that are for it alone. */
const ROBOT_NAME = /(?:^|,)\s*(?!unavailable_after|max-)([a-z][\w-]*)\s*:/;

export interface Directives {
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
