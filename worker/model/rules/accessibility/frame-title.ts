import { unnamed } from "../../markup/names.ts";
import { diminishing, markupRule } from "../observations.ts";

export const frameTitle = markupRule({
  id: "frame-title",
  category: "accessibility",
  label: "Frame without a title",
  title: "Frames without a title",
  advice: "Say what the frame holds in its title attribute.",
  points: 10,
  harm: diminishing,
  inspect: (page) => unnamed(page, "frame"),
});
