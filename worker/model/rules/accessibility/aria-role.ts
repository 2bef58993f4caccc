import { has } from "../../markup/elements.ts";
import { roleOf } from "../../markup/roles.ts";
import { diminishing, markupRule } from "../observations.ts";

export const ariaRole = markupRule({
  id: "aria-role",
  category: "accessibility",
  label: "ARIA role that does not exist",
  title: "ARIA roles that do not exist",
  advice: "Use a role that WAI-ARIA defines for authors, or remove the attribute.",
  points: 15,
  harm: diminishing,
  inspect: ({ elements }) =>
    elements.filter((element) => !element.hidden && has(element, "role") && !roleOf(element)),
});
