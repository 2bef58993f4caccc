import type { PageElement } from "../../markup/elements.ts";
import { keyword, textOf } from "../../markup/elements.ts";
import { roleOf } from "../../markup/roles.ts";
import { tidy } from "../../text.ts";
import { diminishing, markupRule } from "../observations.ts";

const LONGEST_TEXT = 60;

export const headingOrder = markupRule({
  id: "heading-order",
  category: "accessibility",
  label: "Heading that skips a level",
  title: "Headings that skip a level",
  advice: "Go down one heading level at a time, and set sizes with CSS.",
  points: 10,
  harm: diminishing,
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
