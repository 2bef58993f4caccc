import { decodeHTML } from "entities/decode";
import { INLINE_TAGS } from "../parse/html/main-text.ts";
import { scanTags } from "../parse/tags.ts";

const WORDED_ATTRIBUTES = new Set(["alt", "title", "aria-label", "placeholder"]);
const WORDED_META = /description|title|keywords|author|site_name|application-name|copyright/i;

/** As people type it: one kind of space and of quotation mark, and nothing invisible. */
export function asTyped(text: string): string {
  return text
    .normalize()
    .replace(/[\u00ad\u200b]/g, "")
    .replace(/\s{2,}|[^\S ]/g, " ")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"');
}

/** All that a reader can meet: the title and text, then alternative texts, tooltips and descriptions. */
export function pageText(html: string): string {
  const flow: string[] = [];
  const asides: string[] = [];
  let inCode = false;
  scanTags(html, {
    wants: (tag, name) => tag === "meta" || tag === "input" || WORDED_ATTRIBUTES.has(name),
    open(tag, attributes, _, selfClosing) {
      inCode = !selfClosing && (tag === "script" || tag === "style");
      if (!INLINE_TAGS.has(tag)) flow.push(" ");
      const describes =
        tag === "meta" && WORDED_META.test(attributes.get("name") ?? attributes.get("property") ?? "");
      const isButton = tag === "input" && /^(submit|button|reset)$/i.test(attributes.get("type") ?? "");
      for (const [name, value] of attributes) {
        const isWorded = (describes && name === "content") || (isButton && name === "value");
        if (isWorded || WORDED_ATTRIBUTES.has(name)) asides.push(value);
      }
    },
    close(tag) {
      inCode = false;
      if (!INLINE_TAGS.has(tag)) flow.push(" ");
    },
    text(start, end) {
      if (!inCode) flow.push(decodeHTML(html.slice(start, end)));
    },
  });
  return asTyped([flow.join(""), ...asides.filter(Boolean)].join(" · ")).trim();
}
