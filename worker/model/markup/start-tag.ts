import { tidy } from "../text.ts";
import type { PageElement } from "./elements.ts";

const LONGEST_TAG = 120;
const TELLING = ["id", "name", "type", "role", "src", "href", "lang", "content", "class"];

/** Enough of an element's start tag to find it in the source. */
export function startTag({ tag, attributes }: PageElement): string {
  return startTagOf(tag, (name) => attributes.get(name));
}

export function startTagOf(tag: string, attribute: (name: string) => string | undefined): string {
  const shown = TELLING.filter((name) => attribute(name) !== undefined).slice(0, 3);
  const attributes = shown.map((name) => ` ${name}="${attribute(name)?.slice(0, LONGEST_TAG)}"`);
  return tidy(`<${tag}${attributes.join("")}>`, LONGEST_TAG);
}
