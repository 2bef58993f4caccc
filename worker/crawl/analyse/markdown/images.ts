import { isElement, keyword, type PageElement } from "../../../model/markup/elements.ts";
import { wordsIn } from "../../../model/text.ts";
import { srcsetUrls } from "../../parse/srcset.ts";

/** Scripts that load images lazily keep the address in the first of these, while `src` holds a stand-in. */
const ADDRESSES =
  wordsIn(`data-src data-lazy-src data-original data-original-src data-orig-src data-lazy data-echo
  data-cfsrc data-actualsrc nitro-lazy-src src data-srcset data-lazy-srcset srcset`);
const NO_ADDRESS = /^\s*(data:|blob:|about:|#|$)/;

/** The address of an image or a frame, as it is written. One that only counts visitors has none. */
export function sourceOf(image: PageElement): string | undefined {
  if (["width", "height"].every((name) => /^[01](px)?$/.test(keyword(image, name)))) return undefined;
  const source = image.parent?.tag === "picture" && image.parent.children.slice(0, 3).find(isElement);
  return addressIn(image) ?? (source ? addressIn(source) : undefined);
}

function addressIn({ attributes }: PageElement): string | undefined {
  for (const name of ADDRESSES) {
    const value = attributes.get(name)?.slice(0, 10_000) ?? "";
    const [address = ""] = name.endsWith("srcset") ? srcsetUrls(value) : [value];
    if (!NO_ADDRESS.test(address)) return address;
  }
  return undefined;
}
