import { isDeepStrictEqual } from "node:util";
import type { Options } from "../../../worker/crawl/options/options.ts";
import { hasRun } from "../../../worker/model/changes/evidence.ts";
import { isOfOneEdition } from "../../../worker/model/editions/edition.ts";
import { flagOf } from "../../../worker/model/flaws.ts";
import { type Graph, type GraphHeader, type GraphView, viewOf } from "../../../worker/model/graph/graph.ts";
import { narrowedTo } from "../../../worker/model/graph/one-edition.ts";
import { MAX_GRAPH_BYTES, readGraph } from "../../../worker/model/graph/read-graph.ts";
import { groupBy } from "../../../worker/model/lists.ts";
import { Refusal } from "../../../worker/model/problem.ts";
import type { Finding } from "../../../worker/model/rules/finding.ts";
import type { Rule } from "../../../worker/model/rules/rule.ts";
import { selectRules } from "../../../worker/model/rules/table.ts";
import { nameOfInput, readInput } from "../../io/input.ts";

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
  const graph = asCrawled(await readInput(file, MAX_GRAPH_BYTES, readGraph));
  const holdsAll = !isOfOneEdition(graph.graph.options);
  const saved = viewOf(
    options.edition && holdsAll && typed.includes("edition") ? narrowedTo(options.edition, graph) : graph,
  );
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

/**
 * The graph with the findings of the named rules and categories. Refuses those that its crawl did not run.
 * Rules run on a crawl. A saved graph holds only their findings, so it can be narrowed to fewer rules, but no more.
 */
function withRules(view: GraphView, names: string[], file: string): GraphView {
  const { header } = view;
  const wanted = selectRules(names);
  const rules = wanted.map(({ id }) => id).filter((id) => hasRun(id, header));
  const asked = header.rules ? selectRules(header.options.rules) : [];
  // A rule that is a part of another is reported under that one. One that had nothing to go on gets a note.
  const isHeld = (rule: Rule): boolean =>
    rules.includes(rule.id) ||
    (rule.partOf && hasRun(rule.partOf, header) ? rules.includes(rule.partOf) : asked.includes(rule));
  const missing = wanted.filter((rule) => !isHeld(rule)).map(({ id }) => id);
  if (missing.length > 0) {
    const advice = `Save the graph again with --rules ${names.join(",")}, or give the site's address.`;
    throw new Refusal(400, `${file} was saved without running ${missing.join(", ")}. ${advice}`);
  }

  const findings = [...view.findings()].filter(({ kind }) => rules.includes(kind));
  const options = { ...header.options, rules: names };
  return { ...view, header: { ...header, options, rules }, findings: () => findings };
}

/** So that "no errors" is not read as "no broken links" for a graph that was saved with other rules. */
function notesOnRules({ options: { rules } }: GraphHeader): string[] {
  return rules ? [`The graph was saved with --rules ${rules}, and holds the findings of no others.`] : [];
}
