import { isLanguageTag } from "../../language-tag.ts";
import { keyword } from "../../markup/elements.ts";
import { markupRule } from "../observations.ts";

export const language = markupRule({
  id: "language",
  category: "accessibility",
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
