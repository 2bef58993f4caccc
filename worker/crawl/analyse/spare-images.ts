import type { PageElement } from "../../model/markup/elements.ts";
import { has } from "../../model/markup/elements.ts";
import { srcsetUrls } from "../parse/srcset.ts";

/** How many of a page's image URLs are only other sizes or formats of an image. */
export function spareImages(elements: PageElement[]): number {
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
