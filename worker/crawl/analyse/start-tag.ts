import { tidy } from "../../model/text.ts";
import type { Part } from "./outline.ts";

const LONGEST_TAG = 120;
const TELLING = ["id", "name", "type", "role", "src", "href", "lang", "content", "class"];

/** Enough of an element's start tag to find it in the source. */
export function startTag({ tag, element }: Part): string {
  const shown = TELLING.filter((name) => element.hasAttribute(name)).slice(0, 3);
  const attributes = shown.map((name) => ` ${name}="${element.getAttribute(name)?.slice(0, LONGEST_TAG)}"`);
  return tidy(`<${tag}${attributes.join("")}>`, LONGEST_TAG);
}
