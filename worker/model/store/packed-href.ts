// A link as it is written. Nearly always that is a lead such as `../` and then the end of its address,
// so a number says it all, and a crawl keeps no further string for each link.

import { detached } from "../text.ts";
import { percentDecoded } from "../url/parse-url.ts";
import { urlKey } from "../url/url-key.ts";

/** A number below `HREF_FORMS`, or the text of a link that has no such form. */
export type PackedHref = number | string;

const LEADS = ["", "/", "./", "../", "../../", "../../../", "../../../../", "../../../../../"];
/** A form is the sum of its lead's index, of this if the link has no escapes, and of `SLASH` for each further slash. */
const UNESCAPED = LEADS.length;
const SLASH = 2 * UNESCAPED;
export const HREF_FORMS = 15 * SLASH;

const LONGEST_HREF = 2000;
const WITH_PASSWORD = /^[^/?#]*[/\\]{2,}[^/?#]*@/;
const CONTROL = /\p{Cc}/u;
const SLASH_CODE = "/".charCodeAt(0);

/** Nothing for a link that is too long to keep, or holds a password or a control character. */
export function packHref(href: string, url: string, fragment: string): PackedHref | undefined {
  const key = urlKey(url);
  const form = formOf(href, key, fragment);
  if (form !== undefined) return form;
  const unescaped = formOf(href, percentDecoded(key), percentDecoded(fragment));
  if (unescaped !== undefined) return unescaped + UNESCAPED;
  const text = href.trim();
  return text.length > LONGEST_HREF || WITH_PASSWORD.test(text) || CONTROL.test(text)
    ? undefined
    : detached(text);
}

/** `url` may be any spelling that has the same `urlKey` as the one that it was packed with. */
export function unpackHref(packed: PackedHref, url: string, fragment: string): string {
  if (typeof packed === "string") return packed;
  const spelled = (part: string): string => (packed & UNESCAPED ? percentDecoded(part) : part);
  const segments = spelled(urlKey(url)).split("/");
  const tail = segments.slice(-1 - Math.floor(packed / SLASH)).join("/");
  return `${LEADS[packed % UNESCAPED]}${tail}${fragment && `#${spelled(fragment)}`}`;
}

/** This runs for every link of a crawl, so it compares in place and makes no string. */
function formOf(href: string, url: string, fragment: string): number | undefined {
  let end = href.length;
  if (fragment) {
    end -= fragment.length + 1;
    if (href[end] !== "#" || !href.endsWith(fragment)) return undefined;
  }
  let form = leadOf(href);
  const start = LEADS[form]?.length ?? 0;
  let inUrl = url.length;
  while (end > start) {
    const code = href.charCodeAt(--end);
    if (code !== url.charCodeAt(--inUrl)) return undefined;
    if (code === SLASH_CODE) form += SLASH;
  }
  const isWholeSegment = inUrl === 0 || url.charCodeAt(inUrl - 1) === SLASH_CODE;
  return isWholeSegment && form < HREF_FORMS ? form : undefined;
}

function leadOf(href: string): number {
  if (href[0] === "/") return LEADS.indexOf("/");
  return href[0] === "." ? LEADS.findLastIndex((lead) => href.startsWith(lead)) : 0;
}
