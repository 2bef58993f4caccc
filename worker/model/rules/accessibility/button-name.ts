import { unnamed } from "../../markup/names.ts";
import { diminishing, markupRule } from "../observations.ts";

export const buttonName = markupRule({
  id: "button-name",
  category: "accessibility",
  label: "Button without a name",
  title: "Buttons without a name",
  advice: "Give the button text, or an aria-label if it shows only an icon.",
  points: 25,
  harm: diminishing,
  inspect: (page) => unnamed(page, "button"),
});
