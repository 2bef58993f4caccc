import { fieldsOf } from "../content/fields.ts";
import { markdownOf } from "../content/markdown.ts";
import { THUMBNAIL, THUMBNAIL_PREFIX } from "../content/thumbnail.ts";
import type { CrawlData } from "../store/crawl-data.ts";
import { type Content, type Id, lacksData } from "../store/entry.ts";
import { withExtracted } from "../store/stored-extract.ts";
import { shortened } from "../text.ts";
import type { GraphNode } from "./graph.ts";

/** As much of a field as a cell of a table can use. */
const LONGEST_START = 200;

/** Whether a crawl with these options keeps something large for each page. */
export function keepsArtifacts({ field, content, thumbnails }: Record<string, unknown>): boolean {
  return Boolean(field || content === "markdown" || thumbnails);
}

/** The fields of a node that are read from its artifacts, and which of all that was asked for was cut. */
export function askedFieldsOf(
  data: CrawlData,
  id: Id,
  content: Content,
  isCopy = false,
): Pick<GraphNode, "fields" | "markdown" | "thumbnail" | "cut"> {
  const options = data.start?.options;
  const taken = takenFields(data, id, content);
  const hasText = options?.content === "markdown" && !isCopy && !lacksData(content);
  const text = hasText ? markdownOf(data, id) : undefined;
  const picture = options?.thumbnails ? data.artifact(id, THUMBNAIL) : undefined;
  const cut = [...(taken?.cut.map((name) => `fields.${name}`) ?? []), ...(text?.isCut ? ["markdown"] : [])];
  return {
    ...(taken && { fields: taken.fields }),
    ...(text && { markdown: text.markdown }),
    ...(picture && { thumbnail: THUMBNAIL_PREFIX + picture }),
    ...(cut.length > 0 && { cut }),
  };
}

/** For a light graph: each field as one short value, which is how its matches begin. */
export function fieldStartsOf(data: CrawlData, id: Id, content: Content): Pick<GraphNode, "fields"> {
  const taken = takenFields(data, id, content);
  const starts = Object.entries(taken?.fields ?? {}).map(([name, values]) => [
    name,
    [shortened(values.join(" · "), LONGEST_START)],
  ]);
  return taken ? { fields: Object.fromEntries(starts) } : {};
}

function takenFields(data: CrawlData, id: Id, content: Content): ReturnType<typeof withExtracted> {
  const rules = data.start?.options.field;
  return rules && withExtracted(fieldsOf(data, id), content, rules);
}
