import { isOfOneEdition } from "../editions/edition.ts";
import { untranslated } from "../editions/untranslated.ts";
import type { PagesView } from "../graph/graph.ts";
import { counted, withCommas } from "../text.ts";

/** The documents that one language lacks, each as the address of a page that has it. */
export interface Lack {
  edition: string;
  name: string;
  documents: number;
  lacks: string[];
}

/** Nothing for a crawl that was cut short or kept to one edition, since it may have missed any twin. */
export function lacksOf(view: PagesView): Lack[] {
  const { editions, stop, options } = view.header;
  if (!editions || stop !== "complete" || isOfOneEdition(options)) return [];
  const nodes = Array.from(view.nodes(true), ({ id, url, verdict, edition, twinOf, copyOf, role }) => {
    return { id, url, verdict, edition, twinOf, copyOf, role };
  });
  return untranslated(editions, nodes)
    .filter(({ lacks }) => lacks.length > 0)
    .map(({ edition: { id, name }, documents, lacks }) => ({
      edition: id || "start",
      name,
      documents,
      lacks: lacks.map((node) => nodes[node]?.url ?? ""),
    }));
}

export function describeLack({ name, documents, lacks }: Lack): string {
  return `${name} lacks ${withCommas(lacks.length)} of ${counted(documents, "document")}`;
}
