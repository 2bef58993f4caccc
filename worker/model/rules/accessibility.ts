import { isLanguageTag } from "../language-tag.ts";
import { roleOf, unnamed } from "../markup/aria.ts";
import { has, keyword, type PageElement, textOf } from "../markup/elements.ts";
import { tidy } from "../text.ts";
import { elementRule } from "./element-rules.ts";
import { markupRule } from "./rule.ts";

export const imageAlt = elementRule({
  id: "image-alt",
  label: "Image without alternative text",
  title: "Images without alternative text",
  advice: 'Say what the image shows in its alt attribute, or write alt="" if it is decoration.',
  points: 35,
  inspect: (page) => unnamed(page, "image"),
});

export const formLabel = elementRule({
  id: "form-label",
  label: "Form field without a label",
  title: "Form fields without a label",
  advice: "Give the field a label element, around it or tied to it by for and id.",
  points: 30,
  inspect: (page) => unnamed(page, "field"),
  inspectsControls: true,
});

export const linkName = elementRule({
  id: "link-name",
  label: "Link without a name",
  title: "Links without a name",
  advice: "Give the link text, an image with alt text, or an aria-label.",
  points: 25,
  inspect: (page) => unnamed(page, "link"),
  inspectsControls: true,
});

export const buttonName = elementRule({
  id: "button-name",
  label: "Button without a name",
  title: "Buttons without a name",
  advice: "Give the button text, or an aria-label if it shows only an icon.",
  points: 25,
  inspect: (page) => unnamed(page, "button"),
  inspectsControls: true,
});

export const frameTitle = elementRule({
  id: "frame-title",
  label: "Frame without a title",
  title: "Frames without a title",
  advice: "Say what the frame holds in its title attribute.",
  points: 10,
  inspect: (page) => unnamed(page, "frame"),
});

export const language = markupRule({
  id: "language",
  label: "No valid language",
  title: "Pages without a valid language",
  advice: 'Name the language on the html element, as in lang="en" or lang="pt-BR".',
  points: 15,
  inspect({ elements, type }) {
    const root = elements.find(({ tag }) => tag === "html");
    if (!root) return [{ line: 1, text: "No html element" }];
    // Browsers heed xml:lang only in a page that is served as XML.
    const xmlTag = type === "application/xhtml+xml" && keyword(root, "xml:lang");
    return isLanguageTag(xmlTag || keyword(root, "lang")) ? [] : [root];
  },
});

const LONGEST_TEXT = 60;

export const headingOrder = elementRule({
  id: "heading-order",
  label: "Heading that skips a level",
  title: "Headings that skip a level",
  advice: "Go down one heading level at a time, and set sizes with CSS.",
  points: 10,
  *inspect({ elements }) {
    let lastLevel = Infinity;
    for (const element of elements) {
      const level = element.hidden ? 0 : headingLevel(element);
      if (level > lastLevel + 1) {
        yield {
          line: element.line,
          text: tidy(`h${level} after h${lastLevel}: ${textOf(element)}`, LONGEST_TEXT),
        };
      }
      lastLevel = level || lastLevel;
    }
  },
});

/** 0 for what is no heading. */
function headingLevel(element: PageElement): number {
  const native = /^h[1-6]$/.test(element.tag) ? Number(element.tag[1]) : 0;
  const role = roleOf(element) ?? (native ? "heading" : "");
  if (role !== "heading") return 0;
  const declared = Number.parseInt(keyword(element, "aria-level"), 10);
  return declared > 0 ? declared : native || 2;
}

export const ariaRole = elementRule({
  id: "aria-role",
  label: "ARIA role that does not exist",
  title: "ARIA roles that do not exist",
  advice: "Use a role that WAI-ARIA defines for authors, or remove the attribute.",
  points: 15,
  inspect: ({ elements }) =>
    elements.filter((element) => !element.hidden && has(element, "role") && !roleOf(element)),
});

export const duplicateId = elementRule({
  id: "duplicate-id",
  label: "Id used more than once",
  title: "Ids used more than once",
  advice: "Make each id unique in its page, since labels and links find only the first.",
  points: 10,
  *inspect({ elements }) {
    const seen = new Set<string>();
    for (const element of elements) {
      const id = element.attributes.get("id");
      if (id && seen.has(id)) yield element;
      else if (id) seen.add(id);
    }
  },
});

const LEAST_ZOOM = 2;

export const zoom = markupRule({
  id: "zoom",
  label: "Viewport that forbids zooming",
  title: "Pages that forbid zooming",
  advice: "Remove user-scalable=no, and any maximum-scale below 2, from the viewport.",
  points: 10,
  inspect: ({ elements }) => elements.filter(forbidsZoom),
});

function forbidsZoom(element: PageElement): boolean {
  if (element.tag !== "meta" || keyword(element, "name") !== "viewport") return false;
  const content = keyword(element, "content");
  const scale = /maximum-scale\s*=\s*([\d.]+)/.exec(content)?.[1];
  return /user-scalable\s*=\s*(no|0)(?![\w.])/.test(content) || Number(scale) < LEAST_ZOOM;
}
