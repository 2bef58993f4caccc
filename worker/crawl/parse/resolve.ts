import { percentEncodeAfterEncoding } from "@exodus/bytes/whatwg.js";
import { detached, tidy } from "../../model/text.ts";
import { parseUrl } from "../../model/url/parse-url.ts";
import { LONGEST_URL } from "../options/target.ts";

export interface Address {
  /** Without its fragment, or as written if it is `invalid`. */
  url: string;
  fragment: string;
  invalid?: true;
}

/** Undefined for what is not ours to check, such as `mailto:` or `data:`. */
export type Resolve = (href: string) => Address | undefined;

/** Most hrefs are a plain path and fragment, which need no URL parser. */
const PLAIN_PATH = /^(\/|(?:\.\.\/)*)((?:[\w-][\w.-]*\/)*(?:[\w-][\w.-]*)?)$/;
const PLAIN_FRAGMENT = /^[\w.-]{0,500}$/;
const QUERY_ESCAPES = " \"#'<>";
const NOT_A_LINK = "/cdn-cgi/l/email-protection";

/** Resolves hrefs as a browser does on a page with this base URL and encoding. */
export function resolver(base: string, encoding = "UTF-8"): Resolve {
  const { origin, pathname } = new URL(base);
  const folders = pathname.split("/").slice(0, -1);
  const prefixes = folders.map(
    (_, climbs) => `${origin}${folders.slice(0, folders.length - climbs).join("/")}/`,
  );
  const root = `${origin}/`;
  const legacy = !encoding.startsWith("UTF-");

  /** A page may link to many anchors of another. Each such link gets the same string, which is hashed only once. */
  const anchored = new Map<string, string>();

  /** Nothing if the path needs the URL parser. */
  function urlAt(path: string): string | undefined {
    const plain = path.length < LONGEST_URL / 2 ? PLAIN_PATH.exec(path) : null;
    if (!plain) return undefined;
    const lead = plain[1] ?? "";
    const prefix = lead === "/" ? root : (prefixes[lead.length / "../".length] ?? root);
    // `join` makes one flat string: it lets go of the page, and is the quickest kind to look up.
    const url = path ? [prefix, plain[2]].join("") : base;
    return url.endsWith(NOT_A_LINK) ? undefined : url;
  }

  function plainAddress(href: string): Address | undefined {
    const hash = href.indexOf("#");
    const path = hash === -1 ? href : href.slice(0, hash);
    const fragment = hash === -1 ? "" : href.slice(hash + 1);
    const known = fragment ? anchored.get(path) : undefined;
    const url = known ?? urlAt(path);
    if (fragment && url && !known) anchored.set(path, url);
    return url && PLAIN_FRAGMENT.test(fragment) ? { url, fragment: detached(fragment) } : undefined;
  }

  return (href) => plainAddress(href) ?? parsed(legacy ? withLegacyQuery(href, encoding) : href, base);
}

/** The same for a page at `url`, which may name another base in a `base` element. */
export function pageResolver(url: string, baseHref: string | undefined, encoding?: string): Resolve {
  const own = resolver(url, encoding);
  const base = baseHref === undefined ? undefined : own(baseHref);
  return base && !base.invalid ? resolver(base.url, encoding) : own;
}

function parsed(href: string, base: string): Address | undefined {
  const url = parseUrl(href, base);
  if (!url) return { url: tidy(href, 500), fragment: "", invalid: true };
  if (url.protocol !== "https:" && url.protocol !== "http:") return undefined;
  if (url.username || url.password) url.username = url.password = "";
  const { href: whole } = url;
  const hash = whole.indexOf("#");
  const bare = hash === -1 ? whole : whole.slice(0, hash);
  if (bare.length > LONGEST_URL) return { url: tidy(whole, 500), fragment: "", invalid: true };

  // A fragment is never sent, and one this long is a script's data, as in a link to a playground.
  const isAnchor = hash !== -1 && whole.length - hash <= LONGEST_URL;
  const [fragment = ""] = isAnchor ? whole.slice(hash + 1).split(":~:", 1) : [];
  return bare.endsWith(NOT_A_LINK) ? undefined : { url: bare, fragment };
}

/** A query is sent in the page's encoding, though the path and fragment are always UTF-8. */
function withLegacyQuery(href: string, encoding: string): string {
  return href.replace(/^([^#?]*\?)([^#]*)/, (_, before: string, query: string) => {
    const encode = (run: string): string => percentEncodeAfterEncoding(encoding, run, QUERY_ESCAPES);
    return before + query.replace(/[^\0-\x7f]+/g, encode);
  });
}
