import { unnamed } from "../../markup/names.ts";
import { diminishing, markupRule } from "../observations.ts";

export const formLabel = markupRule({
  id: "form-label",
  category: "accessibility",
  label: "Form field without a label",
  title: "Form fields without a label",
  advice: "Give the field a label element, around it or tied to it by for and id.",
  points: 30,
  harm: diminishing,
  inspect: (page) => unnamed(page, "field"),
});
