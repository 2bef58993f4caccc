import { NONE } from "../../../store/crawl-index.ts";
import { againstThePage } from "../../observations.ts";
import { type Fault, type Rule, wholePage } from "../../rule.ts";
import { isOutOfSight, namedPage, variedPage } from "../indexing.ts";

export const canonicalMismatch: Rule = {
  id: "canonical-mismatch",
  category: "discoverability",
  label: "Canonical link to a different page",
  title: "Canonical links that name a different page",
  advice: "Make the page name itself as canonical, or search engines may leave it out.",
  plural: "pages whose canonical link names a different page",
  byDefault: true,
  comparesPages: true,
  dependsOn: "pages",
  points: 25,
  judge: againstThePage,
  find(crawl) {
    const lists = new Set<number>();
    return (page): Fault | undefined => {
      const { entry, content } = page;
      const named = namedPage(crawl, entry);
      if (!named || crawl.indexing.copyOf(entry.node ?? NONE) !== undefined) return undefined;
      if (isOutOfSight(crawl, page) || content.scripted) return undefined;
      const fault = { entry, places: wholePage(entry) };
      if (!variedPage(crawl, page))
        return { ...fault, message: `Its canonical link names ${named.entry.url}, which has another text` };

      // Many sites do this to every page and order of a list, and mean it, so one hint stands for them all.
      if (lists.has(named.entry.id)) return undefined;
      lists.add(named.entry.id);
      const message = `Later pages or other orders of ${named.entry.url} name it as canonical, though their text differs`;
      return { ...fault, severity: "info", message };
    };
  },
};
