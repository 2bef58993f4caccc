import type { GraphNode, GraphView } from "../graph/graph.ts";
import { askedNodes } from "../graph/one-edition.ts";
import { Refusal } from "../problem.ts";

/** The pages that have text of their own. It refuses at once, before anything is written. */
export function pagesWithText(view: GraphView): Iterable<GraphNode> {
  if (view.header.options.content !== "markdown") {
    throw new Refusal(
      400,
      "This crawl did not keep its pages' text. Crawl again with the option content set to markdown.",
    );
  }
  return (function* () {
    for (const node of askedNodes(view)) if (node.markdown) yield node;
  })();
}

/** One document, in which each page follows its front matter. */
export function markdownDocument(view: GraphView): Iterable<string> {
  const pages = pagesWithText(view);
  return (function* () {
    let separator = "";
    for (const page of pages) {
      yield separator + markdownFile(page);
      separator = "\n";
    }
  })();
}

/** A page's text after its front matter. The values are written as JSON, which is YAML too. */
export function markdownFile(page: GraphNode): string {
  const { url, title, description, lang, edition, lastmod, fields, cut, markdown } = page;
  const section = page.section?.length ? page.section : undefined;
  const matter = { url, title, description, lang, edition, lastmod, section, fields, cut };
  const lines = Object.entries(matter).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}: ${JSON.stringify(value).replace(UNPRINTABLE, escaped)}`,
  );
  return `---\n${lines.join("\n")}\n---\n\n${markdown}\n`;
}

/** JSON leaves these as they are, and YAML refuses them or takes them for line breaks. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\ufffe\uffff]/gu;
const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
