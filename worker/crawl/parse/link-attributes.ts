import type { LinkKind } from "../../model/store/entry.ts";
import { srcsetUrls } from "./srcset.ts";
import type { Attributes } from "./tags.ts";

type Rule = [attribute: string, kind: LinkKind];

const BACKGROUND: Rule[] = [["background", "image"]];
const SVG_IMAGE: Rule[] = [
  ["href", "image"],
  ["xlink:href", "image"],
];

/** Where elements keep their URLs. `a`, `link`, `source` and `input` depend on more than their name. */
const RULES = new Map<string, Rule[]>(
  Object.entries({
    area: [["href", "page"]],
    frame: [["src", "page"]],
    iframe: [["src", "page"]],
    img: [
      ["src", "image"],
      ["srcset", "image"],
    ],
    script: [["src", "script"]],
    video: [
      ["src", "video"],
      ["poster", "image"],
    ],
    audio: [["src", "audio"]],
    track: [["src", "file"]],
    embed: [["src", "file"]],
    object: [["data", "file"]],
    image: SVG_IMAGE,
    use: SVG_IMAGE,
    body: BACKGROUND,
    table: BACKGROUND,
    td: BACKGROUND,
  }),
);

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

/** The URLs that an element names. `media` is the `video` or `audio` element that it lies in. */
export function urlsOf(
  tag: string,
  attributes: Attributes,
  media: LinkKind,
): [href: string, kind: LinkKind][] {
  const urls: [string, LinkKind][] = [];
  for (const [name, kind] of rulesFor(tag, attributes, media) ?? []) {
    const value = attributes.get(name);
    // What `<use href="#icon">` names is often put into the page by a script.
    if (!value?.trim() || (kind === "image" && value.startsWith("#"))) continue;
    if (!name.endsWith("srcset")) urls.push([value, kind]);
    else for (const url of srcsetUrls(value)) urls.push([url, kind]);
  }
  return urls;
}

function rulesFor(tag: string, attributes: Attributes, media: LinkKind): Rule[] | undefined {
  if (tag === "input")
    return attributes.get("type")?.toLowerCase() === "image" ? RULES.get("img") : undefined;
  if (tag !== "source" && tag !== "link") return RULES.get(tag);
  if (tag === "source")
    return [
      ["src", media],
      ["srcset", "image"],
    ];

  const rel = attributes.get("rel")?.toLowerCase() ?? "";
  return NOT_FETCHED.test(rel)
    ? undefined
    : [
        ["href", kindOfRelation(rel, attributes)],
        ["imagesrcset", "image"],
      ];
}

function kindOfRelation(rel: string, attributes: Attributes): LinkKind {
  if (rel.includes("stylesheet")) return "stylesheet";
  if (rel.includes("icon")) return "image";
  if (rel.includes("modulepreload")) return "script";
  const as = rel.includes("preload") ? (attributes.get("as")?.toLowerCase() ?? "") : "";
  return (Object.hasOwn(PRELOADS, as) && PRELOADS[as]) || "other";
}
