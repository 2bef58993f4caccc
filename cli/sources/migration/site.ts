import type { Options } from "../../../worker/crawl/options/options.ts";
import { parseTarget } from "../../../worker/crawl/options/target.ts";
import { siteSource } from "../../../worker/crawl/sources/source.ts";
import type { Setup } from "../../../worker/crawl/visit/session.ts";
import { homeOf } from "../../../worker/model/changes/old-addresses.ts";
import type { GraphPages } from "../../../worker/model/graph/graph.ts";
import type { Folder } from "../folder/folder.ts";
import { folderSource } from "../folder/source.ts";
import { runInTerminal } from "../run.ts";

/** One side of a migration. */
export interface Site {
  graph: GraphPages;
  /** How it was crawled. A saved graph has none, and cannot be asked. */
  setup?: Setup;
  folder?: Folder;
}

/** A plan reads only these findings, whichever rules the user has chosen. */
const RULES = ["soft-404", "moved", "redirect-chain"];

/** `place` is a folder or an address. */
export async function crawlSite(place: Folder | string, options: Options): Promise<Site> {
  const source = typeof place === "string" ? siteSource(parseTarget(place)) : folderSource(place, true);
  const { view, setup } = await runInTerminal(source, { ...options, rules: RULES });
  const graph = { ...view.header, resources: [...view.resources()], findings: [...view.findings()] };
  return {
    graph: { graph, nodes: [...view.nodes()] },
    setup,
    folder: typeof place === "string" ? undefined : place,
  };
}

/** The address of the folder that a site lies in. */
export function baseOfSite({ graph }: Site): string {
  return new URL(`${graph.graph.scope?.prefix ?? ""}/`, homeOf(graph)).href;
}
