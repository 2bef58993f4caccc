import { diminishing, markupRule } from "../observations.ts";

export const duplicateId = markupRule({
  id: "duplicate-id",
  category: "accessibility",
  label: "Id used more than once",
  title: "Ids used more than once",
  advice: "Make each id unique in its page, since labels and links find only the first.",
  points: 10,
  harm: diminishing,
  *inspect({ elements }) {
    const seen = new Set<string>();
    for (const element of elements) {
      const id = element.attributes.get("id");
      if (id && seen.has(id)) yield element;
      else if (id) seen.add(id);
    }
  },
});
