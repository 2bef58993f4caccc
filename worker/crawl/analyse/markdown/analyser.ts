import { MARKDOWN } from "../../../model/content/markdown.ts";
import type { Analyser } from "../analyser.ts";

/** Keeps each page's main content as Markdown. The code for that is loaded with the first page. */
export const markdownAnalyser: Analyser = {
  id: MARKDOWN,
  stored: "artifact",
  async run({ tree, url, answer }) {
    const { pageBlocks } = await import("./page-blocks.ts");
    const { blocks, isCut } = pageBlocks(tree(), url);
    return JSON.stringify({ blocks, isCut: isCut || Boolean(answer.truncated) });
  },
};
