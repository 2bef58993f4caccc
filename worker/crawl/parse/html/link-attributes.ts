import type { Attributes } from "../../../model/markup/elements.ts";
import type { LinkKind } from "../../../model/store/entry.ts";
import { tidy } from "../../../model/text.ts";
import { trait } from "../names.ts";
import { srcsetUrls } from "../srcset.ts";
import { hasTrait } from "../tags.ts";

/** The attributes of an element that hold URLs, and what those URLs are. */
type UrlAttributes = Record<string, LinkKind>;

const NO_URLS: UrlAttributes = {};
const IMAGE: UrlAttributes = { src: "image", srcset: "image" };
const SVG_IMAGE: UrlAttributes = { href: "image", "xlink:href": "image" };
const BACKGROUND: UrlAttributes = { background: "image" };

/** Where elements keep their URLs. `a`, `link`, `source` and `input` depend on more than their name. */
const BY_TAG = new Map<string, UrlAttributes>([
  ["area", { href: "page" }],
  ["frame", { src: "page" }],
  ["iframe", { src: "page" }],
  ["img", IMAGE],
  ["script", { src: "script" }],
  ["video", { src: "video", poster: "image" }],
  ["audio", { src: "audio" }],
  ["track", { src: "file" }],
  ["embed", { src: "file" }],
  ["object", { data: "file" }],
  ["image", SVG_IMAGE],
  ["use", SVG_IMAGE],
  ["body", BACKGROUND],
  ["table", BACKGROUND],
  ["td", BACKGROUND],
]);

export const NAMES_URLS = trait(new Set([...BY_TAG.keys(), "input", "source", "link"]));

/** Relations that name a host, a vocabulary or an endpoint for POSTs: nothing that a GET should find. */
const NOT_FETCHED =
  /(^|\s)(preconnect|dns-prefetch|profile|pingback|webmention|edituri|openid\S*|schema\.\S+)(\s|$)/;

const PRELOADS: Record<string, LinkKind> = {
  style: "stylesheet",
  script: "script",
  image: "image",
  font: "font",
  video: "video",
  audio: "audio",
};

type FoundUrl = [href: string, kind: LinkKind];

/** The URLs that an element names. `media` is the `video` or `audio` element that it lies in. */
export function urlsOf(tag: string, attributes: Attributes, media: LinkKind): FoundUrl[] {
  const urls: FoundUrl[] = [];
  const kinds = urlAttributesOf(tag, attributes, media);
  for (const name in kinds) {
    const kind = kinds[name] as LinkKind;
    const value = attributes.get(name);
    // What `<use href="#icon">` names is often put into the page by a script.
    if (!value?.trim() || (kind === "image" && value.startsWith("#"))) continue;
    if (!name.endsWith("srcset")) urls.push([value, kind]);
    else for (const url of srcsetUrls(value)) urls.push([url, kind]);
  }
  return hasTrait(attributes, LAZY) ? urls.concat(lazyUrlsOf(attributes, kinds.src)) : urls;
}

function urlAttributesOf(tag: string, attributes: Attributes, media: LinkKind): UrlAttributes {
  if (tag === "input") return attributes.get("type")?.toLowerCase() === "image" ? IMAGE : NO_URLS;
  if (tag === "source") return { src: media, srcset: "image" };
  if (tag !== "link") return BY_TAG.get(tag) ?? NO_URLS;
  const rel = attributes.get("rel")?.toLowerCase() ?? "";
  return NOT_FETCHED.test(rel) ? NO_URLS : { href: kindOfRelation(rel, attributes), imagesrcset: "image" };
}

function kindOfRelation(rel: string, attributes: Attributes): LinkKind {
  if (rel.includes("stylesheet")) return "stylesheet";
  if (rel.includes("icon")) return "image";
  if (rel.includes("modulepreload")) return "script";
  const as = rel.includes("preload") ? (attributes.get("as")?.toLowerCase() ?? "") : "";
  return (Object.hasOwn(PRELOADS, as) && PRELOADS[as]) || "other";
}

const LONGEST_REL = 100;

/** An element's `rel`, in lower case and with single spaces. Nothing if it has none. */
export function relationsIn(attributes: Attributes): string | undefined {
  const rel = attributes.get("rel");
  return (rel && tidy(rel.toLowerCase(), LONGEST_REL)) || undefined;
}

const CONTROL = trait(
  /^(aria-(controls|expanded|selected)$|(on|@|[\w-]+[:-])click\b|(data|uk)-(.+-)?(toggle|target|tabs?|slide)\b)/,
);

/** Whether an `a` element says that a script takes its clicks, as those of tabs, accordions and carousels do. */
export function isControl(attributes: Attributes): boolean {
  const role = attributes.get("role");
  return role === "tab" || role === "button" || hasTrait(attributes, CONTROL);
}

/** Rails, Turbo, Phoenix, Yii, Unpoly, Inertia and ASP.NET name a method. htmx and Intercooler have an attribute for each. */
const METHOD_ATTRIBUTE = /^((data-)?((turbo|ajax|up|http|request)-)?method)$/;
const OTHER_METHOD = /^\s*(post|put|patch|delete)\s*$/i;
const OTHER_METHOD_ATTRIBUTE = /^(data-)?(hx|ic)-(post|put|patch|delete)(-to|-from)?$/;
const CONFIRM_ATTRIBUTE = /^((data-)?((turbo|ajax|up|hx|ic|request)-)?|wire:)confirm(ation|-message|-text)?$/;
const CLICK_HANDLER = /^(on|@|[\w-]+:)click\b/;
const TELLING = trait(/method|hx-|ic-|confirm|click/);

/** What an `a` element's attributes say that a click does, besides a GET. */
export function declarationIn(attributes: Attributes): "method" | "confirm" | undefined {
  if (!hasTrait(attributes, TELLING)) return undefined;
  let asks = false;
  for (const [name, value] of attributes) {
    const script = CLICK_HANDLER.test(name) ? value : "";
    const namesMethod = METHOD_ATTRIBUTE.test(name) && OTHER_METHOD.test(value);
    if (namesMethod || OTHER_METHOD_ATTRIBUTE.test(name) || /\.(requestS|s)ubmit\(/.test(script))
      return "method";
    asks ||= (CONFIRM_ATTRIBUTE.test(name) && value !== "false") || /confirm\w{0,20} ?\(/i.test(script);
  }
  return asks ? "confirm" : undefined;
}

// URLs that a browser does not load by itself: those that wait for a script, and the images of previews.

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
function lazyUrlsOf(attributes: Attributes, kind: LinkKind | undefined): [string, LinkKind][] {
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
