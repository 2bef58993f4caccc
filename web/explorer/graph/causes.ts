import type { AnyGraph } from "../../../worker/model/light/light-graph.ts";
import { tally } from "../../../worker/model/lists.ts";
import { type CauseGroup, groupByCause, headlineOf } from "../../../worker/model/rules/cause-groups.ts";
import { ruleOf } from "../../../worker/model/rules/table.ts";
import { oncePerGraph } from "../../layout/source.ts";
import { lookupOf } from "./lookup.ts";

export const causesOf = oncePerGraph(({ graph, nodes }) =>
  groupByCause(graph.findings, graph.url, graph.editions && nodes),
);

/**
 * How the address names each cause: by the kind and path of its first finding. A later one that has the same,
 * as two misspelt words on one page do, adds its word or its number.
 */
export const causeKeysOf = oncePerGraph((graph): Map<CauseGroup, string> => {
  const seen = new Map<string, number>();
  return new Map(
    causesOf(graph).map((cause) => {
      const { url = "", word } = cause.findings[0] ?? {};
      const key = `${cause.kind}:${lookupOf(graph).short(url)}`;
      const nth = tally(seen, key);
      return [cause, nth === 1 ? key : `${key} ${word ?? nth}`];
    }),
  );
});

/** The pages on which a cause is mended: those that hold its links or words, or else those that it is about. */
export function pagesToMend(graph: AnyGraph, { kind, findings }: CauseGroup): number[] {
  const lookup = lookupOf(graph);
  const isInHolders = ruleOf(kind)?.inLinks || findings[0]?.word;
  const pages = isInHolders ? lookup.holdersOf(findings) : lookup.subjectsOf(findings);
  // A sitemap may be all that holds a link, and a stylesheet or an image is no page.
  return [...new Set(pages.length > 0 ? pages : lookup.pagesOf(findings))];
}

/** The cause that the address names, what its chip says, and the pages that it picks. */
export function causeNamed(
  graph: AnyGraph,
  key: string,
): { cause: CauseGroup; headline: string; pages: number[] } | undefined {
  const cause = causesOf(graph).find((each) => causeKeysOf(graph).get(each) === key);
  return cause && { cause, headline: headlineOf(cause), pages: pagesToMend(graph, cause) };
}
