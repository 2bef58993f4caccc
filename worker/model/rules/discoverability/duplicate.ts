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
  dependsOn: "pages",
  points: 10,
  judge: againstThePage,
  find({ data, indexing, entryOf, files }) {
    return ({ entry, content }) => {
      const node = entry.node ?? NONE;
      const original = indexing.copyOf(node);
      if (original === undefined || content.noindex || indexing.canonicals.named.has(node)) return undefined;
      const { url } = data.entry(entryOf[original] ?? 0);
      // Which addresses lead to one file is the host's choice, and cannot be mended in the folder.
      const file = files?.fileOf(url);
      return file && file === files?.fileOf(entry.url)
        ? undefined
        : { entry, message: `The same page as ${url}` };
    };
  },
};
