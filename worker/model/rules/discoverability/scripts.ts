import { NONE } from "../../store/crawl-index.ts";
import { type Content, isTruncated, type Link } from "../../store/entry.ts";
import { FINE, faultIf, faultsAt, type Judge, type RuleContext, type RuleSpec } from "../rule.ts";

type ScriptRuleText = Pick<RuleSpec, "id" | "label" | "title" | "advice" | "points">;

/** A rule about what only a page's scripts tell search engines. Its judge is shown the pages that were rendered. */
function scriptRule(text: ScriptRuleText, judgeFor: (crawl: RuleContext) => Judge): RuleSpec {
  function judge(crawl: RuleContext): Judge {
    const judgeRendered = judgeFor(crawl);
    return (page) => {
      const { rendered, noBrowser, notFound } = page.content;
      // An app has no other way to mark a missing page than by its scripts.
      if (noBrowser || notFound || isTruncated(page.entry)) return undefined;
      // `auto` passes over a page only if scripts added none of this to others like it.
      return rendered ? judgeRendered(page) : FINE;
    };
  }
  return { ...text, needs: "browser", judge };
}

export const scriptLinks = scriptRule(
  {
    id: "script-links",
    label: "Links that only scripts make",
    title: "Pages with links that only scripts make",
    advice: "Put these links in the HTML that the server sends, since many crawlers run no scripts.",
    points: 10,
  },
  ({ data, nodeOf }) =>
    ({ node, links }) => {
      const nodeAt = ({ to }: Link): number => nodeOf[to] ?? NONE;
      const clicks = links.filter(({ kind }) => kind === "page");
      // Only the links that the server sent have a line.
      const reached = new Set([NONE, node, ...clicks.filter(({ line }) => line > 0).map(nodeAt)]);
      const made = clicks.filter((link) => !reached.has(nodeAt(link)) && reached.add(nodeAt(link)));
      return faultsAt(made.map(({ to, selector }) => ({ line: 0, text: data.entry(to).url, selector })));
    },
);

export const scriptTitle = scriptRule(
  {
    id: "script-title",
    label: "Title that scripts set",
    title: "Titles that scripts set",
    advice: "Send the final title in the HTML, since link previews and many crawlers run no scripts.",
    points: 5,
  },
  () =>
    ({ content: { title, sent } }) => {
      const before = sent?.title ? `“${sent.title}”` : "no title";
      return faultIf(sent?.title !== undefined && title && `“${title}”, but the server sends ${before}`);
    },
);

export const scriptIndexing = scriptRule(
  {
    id: "script-indexing",
    label: "Canonical link or noindex that scripts set",
    title: "Canonical links or noindex that scripts set",
    advice: "Send both in the HTML as they are meant, since a search engine may act before it runs scripts.",
    points: 10,
  },
  () =>
    ({ content }) =>
      faultsAt(Array.from(changesIn(content), (text) => ({ line: 0, text }))),
);

function* changesIn({ canonical, noindex, sent = {} }: Content): Generator<string> {
  if (sent.canonical !== undefined)
    yield `Scripts change the canonical link from ${sent.canonical || "none"} to ${canonical ?? "none"}`;
  if (sent.noindex === "") yield "Scripts add noindex";
  else if (sent.noindex && !noindex) yield "Scripts remove noindex";
}
