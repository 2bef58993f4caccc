import type { Rule } from "../rule.ts";
import { searchMarkupRule } from "./indexing.ts";

/** Several are allowed: HTML permits them, and search engines do not mind. */
export const h1: Rule = searchMarkupRule({
  id: "h1",
  category: "discoverability",
  label: "Page without a main heading",
  title: "Pages without a main heading",
  advice: "Put the page’s subject in an h1 element.",
  points: 10,
  inspect({ elements }) {
    const headings = elements.filter(({ tag }) => tag === "h1");
    if (headings.some(({ worded }) => worded)) return [];
    return [headings[0] ? { line: headings[0].line, text: "The h1 is empty" } : { line: 0, text: "No h1" }];
  },
});
