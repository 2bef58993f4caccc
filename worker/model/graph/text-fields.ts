import { fieldsOf } from "../content/fields.ts";
import { markdownOf } from "../content/markdown.ts";
import type { CrawlData } from "../store/crawl-data.ts";
import type { Content, Id } from "../store/entry.ts";
import type { GraphNode } from "./graph.ts";

/** The fields of a node that the options `extract`, `field` and `content` ask for. */
export function textFieldsOf(
  data: CrawlData,
  id: Id,
  { extracted, extractedCut }: Content,
  isCopy = false,
): Pick<GraphNode, "extracted" | "fields" | "markdown" | "cut"> {
  const options = data.start?.options;
  const taken = options?.field ? fieldsOf(data, id) : undefined;
  const text = options?.content === "markdown" && !isCopy ? markdownOf(data, id) : undefined;
  const cut = [
    ...(extractedCut ? ["extracted"] : []),
    ...(taken?.cut.map((name) => `fields.${name}`) ?? []),
    ...(text?.isCut ? ["markdown"] : []),
  ];
  return {
    ...(extracted && { extracted }),
    ...(taken && { fields: taken.fields }),
    ...(text && { markdown: text.markdown }),
    ...(cut.length > 0 && { cut }),
  };
}
