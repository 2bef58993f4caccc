import { isDeepStrictEqual } from "node:util";
import type { Options } from "../../../worker/crawl/options/options.ts";
import { type Graph, type GraphHeader, type GraphView, viewOf } from "../../../worker/model/graph/graph.ts";
import { MAX_GRAPH_BYTES, readGraph } from "../../../worker/model/graph/read-graph.ts";
import { groupBy } from "../../../worker/model/lists.ts";
import { Refusal } from "../../../worker/model/problem.ts";
import type { Finding } from "../../../worker/model/rules/finding.ts";
import { nameOfInput, readInput } from "../../io/input.ts";
import { flagOf } from "../../options/flags.ts";
import { notesOnRules, withRules } from "./saved-rules.ts";

/**
 * Reads a graph in place of a crawl. `typed` names the options that were given as flags. Those of a config
 * file are not held against it, since the same file serves the command that made the graph.
 */
export async function openSavedGraph(
  file: string,
  options: Options,
  typed: string[],
): Promise<{ view: GraphView; notes: string[] }> {
  const name = nameOfInput(file);
  const saved = viewOf(asCrawled(await readInput(file, MAX_GRAPH_BYTES, readGraph)));
  const { header } = saved;
  const unmet = typed.filter((option) => !canHonour(header, options, option));
  if (unmet.length > 0) {
    const flags = unmet.map((option) => spelled(option, options)).join(" and ");
    throw new Refusal(400, `${name} is a saved graph, so ${flags} cannot apply: that takes a new crawl.`);
  }

  const notes = [`Nothing was requested: ${name} holds the crawl of ${header.startedAt}.`];
  if (options.rules) return { view: withRules(saved, options.rules, name), notes };
  return { view: saved, notes: [...notes, ...notesOnRules(header)] };
}

function canHonour(header: GraphHeader, options: Record<string, unknown>, option: string): boolean {
  if (option === "base") return false;
  if (option === "rules" || options[option] === undefined) return true;
  return isDeepStrictEqual(options[option], header.options[option]);
}

function spelled(option: string, options: Record<string, unknown>): string {
  return options[option] === false ? flagOf(option).replace("--", "--no-") : flagOf(option);
}

/** Undoes what `check --format json` adds to a graph: its summary, its baseline's marks and `--strict`. */
function asCrawled(graph: Graph): Graph {
  if (!("check" in graph.graph)) return graph;
  const { check, ...header } = graph.graph;
  // A baseline splits a finding into its known places and its new ones.
  const split = groupBy(header.findings, ({ kind, url, message }) => `${kind} ${url} ${message}`);
  const findings = Array.from(split.values()).flatMap((parts): Finding[] =>
    parts.slice(0, 1).map(({ known, ...finding }: Finding & { known?: true }) => ({
      ...finding,
      severity: finding.kind === "unverified" ? "warning" : finding.severity,
      from: parts.flatMap(({ from }) => from),
    })),
  );
  return { ...graph, graph: { ...header, findings } };
}
