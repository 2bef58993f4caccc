import { faultIf } from "../../observations.ts";
import { scriptRule } from "./script-rule.ts";

export const scriptTitle = scriptRule(
  {
    id: "script-title",
    label: "Title that scripts set",
    title: "Titles that scripts set",
    advice: "Send the final title in the HTML, since link previews and many crawlers run no scripts.",
    points: 5,
  },
  () =>
    ({ content: { title, sent } }) => {
      const before = sent?.title ? `“${sent.title}”` : "no title";
      return faultIf(sent?.title !== undefined && title && `“${title}”, but the server sends ${before}`);
    },
);
