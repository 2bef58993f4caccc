import { holdsUnnamedImage } from "../../model/markup/aria.ts";
import {
  has,
  isForAnyScreen,
  keyword,
  type Markup,
  type PageElement,
  relationsOf,
} from "../../model/markup/elements.ts";
import { startTag } from "../../model/markup/start-tag.ts";
import type { Rule } from "../../model/rules/rule.ts";
import { GRADE_VERSION } from "../../model/rules/version.ts";
import { type Names, packNames } from "../../model/selector-names.ts";
import {
  type Alternate,
  type Facts,
  type FaultyElement,
  MOST_PLACES,
  type Place,
} from "../../model/store/facts.ts";
import { metaDirectives } from "../parse/html/head-scan.ts";
import { urlsOf } from "../parse/html/link-attributes.ts";
import { headerLinks } from "../parse/link-header.ts";
import { pageResolver, resolver } from "../parse/resolve.ts";
import { resolveAlternates } from "../parse/translations.ts";
import type { Analyser, PageSource } from "./analyser.ts";

/** Gathers what these rules need of a page's markup, and runs those of them that inspect markup. */
export function factsAnalyser(rules: Rule[]): Analyser {
  async function run({ url, answer, content, tree }: PageSource): Promise<Facts> {
    const { elements } = tree();
    return {
      version: GRADE_VERSION,
      faults: markupFaults({ url, elements, anchors: content.anchors ?? [], type: answer.type }, rules),
      ...headFacts(elements, url, answer.header("link")),
      spareImages: spareImages(elements) || undefined,
    };
  }
  return { id: "facts", stored: "inline", run };
}

function markupFaults(page: Markup, rules: Rule[]): Facts["faults"] {
  const faults: Facts["faults"] = {};
  for (const rule of rules) {
    const found = [...(rule.inspect?.(page) ?? [])];
    if (found.length > 0)
      faults[rule.id] = {
        count: found.length,
        places: found.slice(0, MOST_PLACES).map((one) => placeOf(one, rule, page)),
      };
  }
  return faults;
}

function placeOf(found: PageElement | Place, { inspectsControls }: Rule, page: Markup): FaultyElement {
  if (!("tag" in found)) return found;
  const place = { line: found.line, text: startTag(found) };
  if (!inspectsControls) return place;
  return { ...place, names: namesOf(found), ...(holdsUnnamedImage(found, page) && { lacksOnlyAlt: true }) };
}

/** An element with more classes is likely to be displayed by one of them. */
const MOST_CLASSES = 20;

function namesOf({ tag, attributes }: PageElement): Names | undefined {
  const classes = attributes.get("class")?.match(/\S+/g) ?? [];
  if (classes.length > MOST_CLASSES || attributes.get("style")?.includes("display")) return undefined;
  return packNames([tag, `#${attributes.get("id") ?? ""}`, ...classes.map((name) => `.${name}`)]);
}

/** How many of a page's image URLs are only other sizes or formats of an image, or stand in for a lazy one. */
function spareImages(elements: readonly PageElement[]): number {
  const [all, shown] = [new Set<string>(), new Set<string>()];
  for (const { tag, attributes } of elements) {
    if (attributes.size === 0) continue;
    const images = urlsOf(tag, attributes, "video").filter(([, kind]) => kind === "image");
    const hrefs = images.map(([href]) => href).filter((href) => !href.startsWith("data:"));
    for (const href of hrefs) all.add(href);
    // Lazy sources come last, and many images may share the placeholder before them.
    const own = hrefs.at(-1);
    if (own && tag !== "source") shown.add(own);
  }
  return all.size - shown.size;
}

/** What only rules need of a page's head: its translations, and the lines of what the parser read there. */
function headFacts(elements: readonly PageElement[], url: string, linkHeader?: string): Partial<Facts> {
  const metas = elements.filter(({ tag }) => tag === "meta");
  const description = metas.find((meta) => keyword(meta, "name") === "description" && has(meta, "content"));
  const base = elements.find((element) => element.tag === "base" && has(element, "href"));
  const resolve = pageResolver(url, base?.attributes.get("href"));
  const targetOf = ({ attributes }: PageElement): string => resolve(attributes.get("href") ?? "")?.url ?? "";

  const inHead = linksOf(elements, "alternate")
    .filter((link) => link.attributes.has("hreflang") && !/rss|atom/.test(keyword(link, "type")))
    .map(
      ({ attributes, line }): Alternate => [
        attributes.get("hreflang") ?? "",
        attributes.get("href") ?? "",
        line,
      ],
    );
  const inHeader = headerLinks(linkHeader, "alternate")
    .filter(({ parameters }) => parameters.has("hreflang"))
    .map(({ href, parameters }): Alternate => [parameters.get("hreflang") ?? "", href]);
  const alternates = [...resolveAlternates(inHead, resolve), ...resolveAlternates(inHeader, resolver(url))];
  const canonicals = linksOf(elements, "canonical");
  const conditionalSheets = linksOf(elements, "stylesheet")
    .filter((link) => !isForAnyScreen(link))
    .map(targetOf);
  const noindex = metas.find((meta) => metaDirectives(meta.attributes).noindex);
  const title = elements.find(({ tag }) => tag === "title");
  return {
    rivalCanonicals: new Set(canonicals.map(targetOf)).size > 1 || undefined,
    alternates: alternates.length > 0 ? alternates : undefined,
    conditionalSheets: conditionalSheets.length > 0 ? conditionalSheets : undefined,
    lines: {
      title: title?.line,
      description: description?.line,
      canonical: canonicals.at(-1)?.line,
      noindex: noindex?.line,
    },
  };
}

function linksOf(elements: readonly PageElement[], relation: string): PageElement[] {
  return elements.filter(
    (element) => element.tag === "link" && has(element, "href") && relationsOf(element).includes(relation),
  );
}
