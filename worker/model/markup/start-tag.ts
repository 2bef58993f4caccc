import { tidy } from "../text.ts";
import type { PageElement } from "./elements.ts";

const LONGEST_TAG = 120;
const TELLING = ["id", "name", "type", "role", "src", "href", "lang", "content", "class"];

/** Enough of an element's start tag to find it in the source. */
export function startTag({ tag, node }: PageElement): string {
  const shown = TELLING.filter((name) => node.hasAttribute(name)).slice(0, 3);
  const attributes = shown.map((name) => ` ${name}="${node.getAttribute(name)?.slice(0, LONGEST_TAG)}"`);
  return tidy(`<${tag}${attributes.join("")}>`, LONGEST_TAG);
}
