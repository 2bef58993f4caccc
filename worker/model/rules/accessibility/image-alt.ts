import { unnamed } from "../../markup/names.ts";
import { diminishing, markupRule } from "../observations.ts";

export const imageAlt = markupRule({
  id: "image-alt",
  category: "accessibility",
  label: "Image without alternative text",
  title: "Images without alternative text",
  advice: 'Say what the image shows in its alt attribute, or write alt="" if it is decoration.',
  points: 35,
  harm: diminishing,
  inspect: (page) => unnamed(page, "image"),
});
