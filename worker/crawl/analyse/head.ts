import type { Facts } from "../../model/store/facts.ts";
import { tidy } from "../../model/text.ts";
import type { Answer } from "../http/client.ts";
import { resolver } from "../parse/resolve.ts";
import { srcsetUrls } from "../parse/srcset.ts";
import { has, keyword, type Part } from "./outline.ts";
import { startTag } from "./start-tag.ts";

const LONGEST_DESCRIPTION = 200;
const LONGEST_WORDS = 40;
const MOST_ALTERNATES = 250;
const LONGEST_ALTERNATE = 500;

const SEARCH_ENGINES = new Set(["robots", "googlebot", "bingbot"]);
const HEAD_TAGS = new Set([
  "html",
  "head",
  "title",
  "base",
  "meta",
  "link",
  "style",
  "script",
  "noscript",
  "template",
]);
const CLASSIC_SCRIPT = /^$|(java|ecma)script/;

/** What a page tells search engines. */
export function searchFacts(parts: Part[], url: string, answer: Answer): Partial<Facts> {
  const metas = parts.filter(({ tag }) => tag === "meta");
  const description = metas.find((meta) => keyword(meta, "name") === "description" && has(meta, "content"));
  const base = parts.find((part) => part.tag === "base" && has(part, "href"))?.attributes.get("href");
  const baseAddress = resolver(url)(base ?? "");
  const resolve = resolver(baseAddress && !baseAddress.invalid ? baseAddress.url : url);
  const targetOf = ({ attributes }: Part): string => resolve(attributes.get("href") ?? "")?.url ?? "";

  const alternates = linksOf(parts, "alternate")
    .filter((link) => link.attributes.has("hreflang") && !/rss|atom/.test(keyword(link, "type")))
    .slice(0, MOST_ALTERNATES)
    .map((link): [string, string] => [
      tidy(link.attributes.get("hreflang") ?? "", LONGEST_WORDS),
      targetOf(link),
    ])
    .filter(([, target]) => target.startsWith("http") && target.length <= LONGEST_ALTERNATE);
  return {
    description: description && tidy(description.attributes.get("content") ?? "", LONGEST_DESCRIPTION),
    noindex: noindexOf(metas, answer),
    rivalCanonicals: new Set(linksOf(parts, "canonical").map(targetOf)).size > 1 || undefined,
    alternates: alternates.length > 0 ? alternates : undefined,
  };
}

function linksOf(parts: Part[], relation: string): Part[] {
  return parts.filter(
    (part) => part.tag === "link" && has(part, "href") && relationsOf(part).includes(relation),
  );
}

function relationsOf(link: Part): string[] {
  return keyword(link, "rel").split(/\s+/);
}

function noindexOf(metas: Part[], answer: Answer): string | undefined {
  // The look-behind passes over values such as `max-image-preview: none`.
  const forbids = (rules: string): boolean => /(^|[\s,;])(noindex|(?<!: ?)none)($|[\s,;])/.test(rules);
  const meta = metas.find(
    (one) => SEARCH_ENGINES.has(keyword(one, "name")) && forbids(keyword(one, "content")),
  );
  if (meta) return startTag(meta);
  const header = answer.header("x-robots-tag")?.toLowerCase() ?? "";
  const [, robot = "robots", rules = ""] = /^(?:(?!unavailable_after)(\w+):)?(.*)/.exec(header) ?? [];
  const applies = SEARCH_ENGINES.has(robot) && forbids(rules);
  return applies ? tidy(`X-Robots-Tag: ${header}`, 2 * LONGEST_WORDS) : undefined;
}

/** What a page has a browser fetch. */
export function loadingFacts(parts: Part[]): Partial<Facts> {
  // The head ends at the first element that cannot be in it, whether or not its tags are written.
  const bodyAt = parts.findIndex(({ tag, parent }) => !HEAD_TAGS.has(tag) && parent?.tag !== "head");
  const blocking = (bodyAt === -1 ? parts : parts.slice(0, bodyAt)).filter(blocksPainting);
  return {
    blocking: blocking[0] && [blocking.length, startTag(blocking[0])],
    spareImages: spareImages(parts) || undefined,
  };
}

function blocksPainting(part: Part): boolean {
  const { tag, attributes } = part;
  if (tag === "script") {
    const waits = ["async", "defer", "nomodule"].some((name) => attributes.has(name));
    return has(part, "src") && !waits && CLASSIC_SCRIPT.test(keyword(part, "type"));
  }
  if (tag !== "link" || !has(part, "href") || attributes.has("disabled")) return false;
  const relations = relationsOf(part);
  const isForAnyScreen = /^(|all|screen)$/.test(keyword(part, "media"));
  return relations.includes("stylesheet") && !relations.includes("alternate") && isForAnyScreen;
}

function spareImages(parts: Part[]): number {
  const spares = new Set<string>();
  let withoutSource = 0;
  for (const part of parts) {
    if (!has(part, "srcset")) continue;
    for (const url of srcsetUrls(part.attributes.get("srcset") ?? "")) spares.add(url);
    if (part.tag === "img" && !has(part, "src")) withoutSource++;
  }
  for (const { attributes } of spares.size > 0 ? parts : []) spares.delete(attributes.get("src") ?? "");
  return Math.max(0, spares.size - withoutSource);
}
