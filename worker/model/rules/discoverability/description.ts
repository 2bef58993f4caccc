import { faultIf } from "../observations.ts";
import type { Rule } from "../rule.ts";

export const description: Rule = {
  id: "description",
  category: "discoverability",
  label: "Page without a description",
  title: "Pages without a description",
  advice: "Sum the page up in a meta description, which search results show.",
  needs: "dom",
  points: 15,
  judge: () => (page) => faultIf(!page.content.description && "No description"),
};
