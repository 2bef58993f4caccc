import { unnamed } from "../../markup/names.ts";
import { diminishing, markupRule } from "../observations.ts";

export const linkName = markupRule({
  id: "link-name",
  category: "accessibility",
  label: "Link without a name",
  title: "Links without a name",
  advice: "Give the link text, an image with alt text, or an aria-label.",
  points: 25,
  harm: diminishing,
  inspect: (page) => unnamed(page, "link"),
});
