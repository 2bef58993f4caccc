// URLs that a browser does not load by itself: those that wait for a script, and the images of previews.

import type { Attributes } from "../../../model/markup/elements.ts";
import type { LinkKind } from "../../../model/store/entry.ts";
import { trait } from "../names.ts";
import { srcsetUrls } from "../srcset.ts";

const LAZY_SOURCE = /^data-((lazy-|original-)?src(set)?|original|lazy|lazyload|flickity-lazyload)$/;
const LAZY_BACKGROUND = /^data-(bg|background|(bg|background)-(image|src)|poster)$/;
export const LAZY = trait(new RegExp(`${LAZY_SOURCE.source}|${LAZY_BACKGROUND.source}`));
const SHARING_IMAGE = /^(og:image(:url|:secure_url)?|twitter:image(:src)?)$/;

/** No standard says what these values hold, so they must begin like an address or end like a file's name. */
const ADDRESS = /^(https?:\/\/|\.{0,2}\/)|^[^\s:?#(]+\.[a-z][a-z\d]{1,4}([?#]|$)/i;
/** A part that a script fills in, as in `photo_{width}.jpg`. */
const PLACEHOLDER = /[{}<>]|%7B/i;

export const looksLikeAddress = (value: string): boolean => ADDRESS.test(value) && !PLACEHOLDER.test(value);

/** What `data-src` and its kin name. `kind` is what the element's `src` would be, if it can have one. */
export function lazyUrlsOf(attributes: Attributes, kind: LinkKind | undefined): [string, LinkKind][] {
  const urls: [string, LinkKind][] = [];
  for (const [name, written] of attributes) {
    const value = written.trim();
    if (LAZY_BACKGROUND.test(name)) urls.push([value, "image"]);
    if (!kind || !LAZY_SOURCE.test(name)) continue;
    if (!name.endsWith("srcset")) urls.push([value, kind]);
    else for (const url of srcsetUrls(value)) urls.push([url, "image"]);
  }
  return urls.filter(([href]) => looksLikeAddress(href));
}

/** The image that a `meta` element offers to those who share the page, and the element's name. */
export function sharingImageOf(attributes: Attributes): [href: string, name: string] | undefined {
  const name = ["property", "name"]
    .map((key) => attributes.get(key)?.trim().toLowerCase() ?? "")
    .find((written) => SHARING_IMAGE.test(written));
  const href = name && attributes.get("content")?.trim();
  return name && href ? [href, name] : undefined;
}
