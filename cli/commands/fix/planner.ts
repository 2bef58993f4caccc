import type { GraphView } from "../../../worker/model/graph/graph.ts";
import { Refusal } from "../../../worker/model/problem.ts";
import { kindOnDisk } from "../../sources/folder/file-names.ts";
import { readSources } from "../../tracing/source-files.ts";
import { Tracer } from "../../tracing/tracer.ts";
import { NO_PAIRS } from "../../tracing/with-sources.ts";
import { EditableFolders } from "./files.ts";
import { type Plan, planFixes } from "./plan.ts";

export interface Planner {
  folders: EditableFolders;
  plan(view: GraphView): Plan;
}

/** For the command and for an agent alike. What cannot be mended is refused before the crawl. */
export function plannerFor(targets: string[], sourceFolders?: string[], redirects?: boolean): Planner {
  if (!sourceFolders && !targets.every(kindOnDisk))
    throw new Refusal(400, "To mend a live site, name the folder of its Markdown with --sources.");
  const sources = sourceFolders && readSources(sourceFolders);
  const folders = new EditableFolders(sourceFolders ?? targets);
  return {
    folders,
    plan(view) {
      const tracer = sources && view.crawl && new Tracer(view.crawl, sources);
      if (tracer && !tracer.hasPairs) throw new Refusal(400, NO_PAIRS);
      return planFixes(view, { tracer, redirects, mayEdit: folders.holds });
    },
  };
}
