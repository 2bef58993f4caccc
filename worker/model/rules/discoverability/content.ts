import { NONE } from "../../store/crawl-index.ts";
import { isTruncated } from "../../store/entry.ts";
import { SimilarTexts } from "../../store/pages/sketch.ts";
import { counted } from "../../text.ts";
import { readableUrl } from "../../url/readable-url.ts";
import { againstThePage, FINE, faultIf, type RuleSpec } from "../rule.ts";
import { forContent, forSearch, isContent } from "./indexing.ts";

/** A page is thin only by both measures, since Thai and its like put no spaces between words. */
const LEAST_WORDS = 50;
const LEAST_CHARACTERS = 250;

export const thinContent: RuleSpec = {
  id: "thin-content",
  label: "Page with little text",
  title: "Pages with little text",
  advice: "Say more, merge the page with another, or mark it noindex.",
  points: 3,
  judge: (crawl) =>
    forContent(crawl, (page) => {
      const { words, textLength = 0, scripted } = page.content;
      if (words === undefined || scripted || isTruncated(page.entry)) return undefined;
      const isThin = words < LEAST_WORDS && textLength < LEAST_CHARACTERS;
      return faultIf(isThin && `${counted(words, "word")} outside its menus and footer`);
    }),
};

/** The crawl keeps every copy of a page as a node, and reports those that the site has not marked as such. */
export const duplicate: RuleSpec = {
  id: "duplicate",
  severity: "info",
  label: "Duplicate page",
  title: "The same page at several addresses",
  advice: "Redirect the copies to one address, or name it in a canonical link.",
  plural: "duplicate pages",
  dependsOn: "pages",
  points: 10,
  judge(crawl, faults) {
    const judge = againstThePage(crawl, faults);
    return (page) => {
      const seen = judge(page);
      const original = seen?.value ? crawl.entryOf[crawl.indexing.copyOf(page.node) ?? NONE] : undefined;
      return seen && original !== undefined ? { ...seen, group: crawl.data.entry(original).url } : seen;
    };
  },
  find({ data, indexing, entryOf, files, roles }) {
    return ({ entry, node, content }) => {
      const original = indexing.copyOf(node);
      if (original === undefined || content.noindex || indexing.canonicals.named.has(node)) return undefined;
      // A generator writes its error page wherever some host may look for it.
      if (roles[node] === "service") return undefined;
      const { url } = data.entry(entryOf[original] ?? 0);
      // Which addresses lead to one file is the host's choice, and cannot be mended in the folder.
      const file = files?.fileOf(url);
      return file && file === files?.fileOf(entry.url)
        ? undefined
        : { entry, message: `The same page as ${readableUrl(url)}` };
    };
  },
};

/** The sketch of a shorter text is too rough. */
const LEAST_SKETCHED_WORDS = 50;

export const nearDuplicate: RuleSpec = {
  id: "near-duplicate",
  label: "Page nearly the same as another",
  title: "Pages nearly the same as another",
  advice: "Merge the pages, say what sets each apart, or name one of them as canonical.",
  needs: "dom",
  dependsOn: "pages",
  points: 6,
  judge(crawl) {
    const { data, entryOf, indexing } = crawl;
    const texts = new SimilarTexts(data.nodeCount);
    crawl.learn((page) => {
      const { node, content } = page;
      if (!content.sketch || (content.words ?? 0) < LEAST_SKETCHED_WORDS || !indexing.isIndexable(node))
        return;
      if (isContent(crawl, page)) texts.add(node, content.sketch, crawl.editions.audienceOf(node));
    });
    return forSearch(crawl, ({ node }) => {
      const other = entryOf[texts.similarTo(node) ?? NONE];
      if (other === undefined) return FINE;
      const group = data.entry(entryOf[texts.firstLike(node)] ?? other).url;
      return { ...faultIf(`Nearly the same text as ${data.entry(other).url}`), group };
    });
  },
};
