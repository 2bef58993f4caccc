import type { Markup, PageElement } from "../../model/markup/elements.ts";
import { elementsOf, has } from "../../model/markup/elements.ts";
import { startTag } from "../../model/markup/start-tag.ts";
import type { Rule } from "../../model/rules/rule.ts";
import type { Facts, Place } from "../../model/store/facts.ts";
import { MOST_PLACES } from "../../model/store/facts.ts";
import { srcsetUrls } from "../parse/srcset.ts";
import type { Analyser, PageSource } from "./analyser.ts";
import { headFacts } from "./head-facts.ts";

/** Gathers what these rules need of a page's DOM, and runs those of them that inspect markup. */
export function factsAnalyser(rules: Rule[]): Analyser {
  async function run({ url, answer, content, dom }: PageSource): Promise<Facts> {
    const elements = elementsOf(await dom());
    return {
      faults: markupFaults({ elements, anchors: content.anchors ?? [], type: answer.type }, rules),
      ...headFacts(elements, url),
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
      faults[rule.id] = { count: found.length, places: found.slice(0, MOST_PLACES).map(placeOf) };
  }
  return faults;
}

function placeOf(found: PageElement | Place): Place {
  return "node" in found ? { line: found.node.line, text: startTag(found) } : found;
}

/** How many of a page's image URLs are only other sizes or formats of an image. */
function spareImages(elements: PageElement[]): number {
  const spares = new Set<string>();
  let withoutSource = 0;
  for (const element of elements) {
    if (!has(element, "srcset")) continue;
    for (const url of srcsetUrls(element.attributes.get("srcset") ?? "")) spares.add(url);
    if (element.tag === "img" && !has(element, "src")) withoutSource++;
  }
  for (const { attributes } of spares.size > 0 ? elements : []) spares.delete(attributes.get("src") ?? "");
  return Math.max(0, spares.size - withoutSource);
}
