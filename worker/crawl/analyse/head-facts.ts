import { has, keyword, type PageElement, relationsOf } from "../../model/markup/elements.ts";

import type { Facts } from "../../model/store/facts.ts";
import { tidy } from "../../model/text.ts";
import { metaDirectives } from "../parse/html/directives.ts";
import { pageResolver } from "../parse/resolve.ts";

const LONGEST_WORDS = 40;
const MOST_ALTERNATES = 250;
const LONGEST_ALTERNATE = 500;

/** What only rules need of a page's head: its translations, and the lines of what the parser read there. */
export function headFacts(elements: PageElement[], url: string): Partial<Facts> {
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
  const noindex = metas.find((meta) => metaDirectives(meta.attributes).noindex);
  const title = elements.find(({ tag }) => tag === "title");
  return {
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
