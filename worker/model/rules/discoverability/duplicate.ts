import { NONE } from "../../store/crawl-index.ts";
import type { Id } from "../../store/entry.ts";
import { againstThePage } from "../observations.ts";
import type { CrawledUrl, Rule } from "../rule.ts";

/** Shorter pages are too often alike by chance. */
const LEAST_TEXT = 100;

/** The crawl keeps every copy of a page as a node, and each copy but the first is reported. */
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
  find({ data, nodeOf, learn }) {
    const firsts = new Map<number, Id>();
    learn((url) => {
      const key = textKeyOf(url);
      if (key === undefined) return;
      const first = firsts.get(key);
      if (first === undefined || Number(url.entry.node) < Number(nodeOf[first]))
        firsts.set(key, url.entry.id);
    });
    return (url) => {
      const { entry, content } = url;
      const first = firsts.get(textKeyOf(url) ?? NONE) ?? entry.id;
      if (first === entry.id || data.content(first)?.title !== content.title) return undefined;
      return { entry, message: `The same page as ${data.entry(first).url}` };
    };
  },
};

/** Nothing for a page whose canonical link already says that another one counts. */
function textKeyOf({ entry, content }: CrawledUrl): number | undefined {
  const { textHash = 0, textLength = 0, canonical } = content;
  if (textLength < LEAST_TEXT || (canonical && canonical !== entry.url)) return undefined;
  return textLength * 2 ** 32 + textHash;
}
