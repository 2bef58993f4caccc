import { NONE } from "../../store/crawl-index.ts";
import { againstThePage } from "../observations.ts";
import type { Rule } from "../rule.ts";

/** The crawl keeps every copy of a page as a node, and reports those that the site has not marked as such. */
export const duplicate: Rule = {
  id: "duplicate",
  category: "discoverability",
  severity: "info",
  label: "Duplicate page",
  title: "The same page at several addresses",
  advice: "Redirect the copies to one address, or name it in a canonical link.",
  plural: "duplicate pages",
  byDefault: true,
  comparesPages: true,
  points: 10,
  judge: againstThePage,
  find({ data, indexing, entryOf }) {
    return ({ entry, content }) => {
      const node = entry.node ?? NONE;
      const original = indexing.copyOf(node);
      if (original === undefined || content.noindex || indexing.canonicals.named.has(node)) return undefined;
      return { entry, message: `The same page as ${data.entry(entryOf[original] ?? 0).url}` };
    };
  },
};
