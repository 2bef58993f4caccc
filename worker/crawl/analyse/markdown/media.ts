import { findAll, isElement, keyword, type PageElement } from "../../../model/markup/elements.ts";
import { cleaned, tidy, wordsIn } from "../../../model/text.ts";
import { srcsetUrls } from "../../parse/srcset.ts";
import { plainText, weigh } from "./weigh.ts";

/** What can only be linked to, by what it is called. */
export const EMBEDDED = new Map(
  Object.entries({ frame: "Frame", iframe: "Frame", video: "Video", audio: "Audio" }),
);
const MOST_SOURCES = 50;
const LONGEST_NAME = 2000;

/** Scripts that load images lazily keep the address in the first of these, while `src` holds a stand-in. */
const ADDRESSES =
  wordsIn(`data-src data-lazy-src data-original data-original-src data-orig-src data-lazy data-echo
  data-cfsrc data-actualsrc nitro-lazy-src data-srcset data-lazy-srcset src srcset data`);
const STAND_IN = /(blank|placeholder|spacer|lazy|transparent|1x1)[\w-]{0,20}\.(gif|png|svg)/i;
const NO_ADDRESS = /^\s*(data:|blob:|about:|#|$)/;

/** The address of an image, a frame or a recording, as it is written. One that only counts visitors has none. */
export function sourceOf(image: PageElement): string | undefined {
  if (["width", "height"].every((name) => /^[01](px)?$/.test(keyword(image, name)))) return undefined;
  const { children } = image.parent?.tag === "picture" ? image.parent : image;
  const source = children.length <= MOST_SOURCES ? children.find(isElement) : undefined;
  return addressIn(image) ?? (source && addressIn(source));
}

function addressIn({ attributes }: PageElement): string | undefined {
  for (const name of ADDRESSES) {
    const value = attributes.get(name) ?? "";
    const [address = ""] = name.endsWith("srcset") ? srcsetUrls(value) : [value];
    if (!NO_ADDRESS.test(address)) return address;
  }
  return undefined;
}

/** The address of the one image that an element is or holds, if it has no text and is no stand-in. */
export function sourcesIn(element: PageElement | undefined): string[] {
  if (!element || weigh(element).text > 0 || weigh(element).images !== 1) return [];
  const images = element.tag === "img" ? [element] : findAll(element, ({ tag }) => tag === "img");
  return images.flatMap((image) => sourceOf(image) ?? []).filter((source) => !STAND_IN.test(source));
}

/** A drawing that says that it is a picture counts too, though it has only its name to give. */
export function isImage(element: PageElement): boolean {
  const { tag } = element;
  if (tag === "svg") return keyword(element, "role") === "img" && element.parent?.tag === "figure";
  return tag === "img" || (tag === "object" && keyword(element, "type").startsWith("image/"));
}

export const nameOf = ({ attributes }: PageElement, attribute: string): string =>
  tidy(cleaned(attributes.get(attribute)?.slice(0, 2 * LONGEST_NAME) ?? ""), LONGEST_NAME);

/** The name of an icon that stands alone in a cell, such as a tick. */
export function iconIn(cell: PageElement): string {
  const { text, images, tables } = weigh(cell);
  const anyName = (icon: PageElement): string =>
    icon.tag === "title" ? plainText(icon) : nameOf(icon, "aria-label") || nameOf(icon, "title");
  const [icon] = text + images + tables === 0 ? findAll(cell, (inner) => anyName(inner) !== "") : [];
  return icon ? anyName(icon) : "";
}
