import { has, keyword, type PageElement, relationsOf } from "../../model/markup/elements.ts";
import { startTag } from "../../model/markup/start-tag.ts";
import type { Facts } from "../../model/store/facts.ts";
import { tidy } from "../../model/text.ts";
import type { Answer } from "../http/client.ts";
import { pageResolver } from "../parse/resolve.ts";

const LONGEST_DESCRIPTION = 200;
const LONGEST_WORDS = 40;
const MOST_ALTERNATES = 250;
const LONGEST_ALTERNATE = 500;

const SEARCH_ENGINES = new Set(["robots", "googlebot", "bingbot"]);

/** What a page tells search engines. */
export function headFacts(elements: PageElement[], url: string, answer: Answer): Partial<Facts> {
  const metas = elements.filter(({ tag }) => tag === "meta");
  const description = metas.find((meta) => keyword(meta, "name") === "description" && has(meta, "content"));
  const base = elements.find((element) => element.tag === "base" && has(element, "href"));
  const resolve = pageResolver(url, base?.attributes.get("href"));
  const targetOf = ({ attributes }: PageElement): string => resolve(attributes.get("href") ?? "")?.url ?? "";

  const alternates = linksOf(elements, "alternate")
    .filter((link) => link.attributes.has("hreflang") && !/rss|atom/.test(keyword(link, "type")))
    .slice(0, MOST_ALTERNATES)
    .map((link): [string, string, number] => [
      tidy(link.attributes.get("hreflang") ?? "", LONGEST_WORDS),
      targetOf(link),
      link.node.line,
    ])
    .filter(([, target]) => target.startsWith("http") && target.length <= LONGEST_ALTERNATE);
  const canonicals = linksOf(elements, "canonical");
  const noindex = metas.find(
    (meta) => SEARCH_ENGINES.has(keyword(meta, "name")) && forbidsIndexing(keyword(meta, "content")),
  );
  const title = elements.find(({ tag }) => tag === "title");
  return {
    description: description && tidy(description.attributes.get("content") ?? "", LONGEST_DESCRIPTION),
    noindex: noindex ? startTag(noindex) : noindexHeader(answer),
    rivalCanonicals: new Set(canonicals.map(targetOf)).size > 1 || undefined,
    alternates: alternates.length > 0 ? alternates : undefined,
    lines: {
      title: title?.node.line,
      description: description?.node.line,
      canonical: canonicals.at(-1)?.node.line,
      noindex: noindex?.node.line,
    },
  };
}

function linksOf(elements: PageElement[], relation: string): PageElement[] {
  return elements.filter(
    (element) => element.tag === "link" && has(element, "href") && relationsOf(element).includes(relation),
  );
}

function forbidsIndexing(directives: string): boolean {
  // The look-behind passes over values such as `max-image-preview: none`.
  return /(^|[\s,;])(noindex|(?<!: ?)none)($|[\s,;])/.test(directives);
}

function noindexHeader(answer: Answer): string | undefined {
  const header = answer.header("x-robots-tag")?.toLowerCase() ?? "";
  const [, robot = "robots", directives = ""] = /^(?:(?!unavailable_after)(\w+):)?(.*)/.exec(header) ?? [];
  const applies = SEARCH_ENGINES.has(robot) && forbidsIndexing(directives);
  return applies ? tidy(`X-Robots-Tag: ${header}`, 2 * LONGEST_WORDS) : undefined;
}
