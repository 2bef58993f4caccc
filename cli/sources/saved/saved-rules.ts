// Rules run on a crawl. A saved graph holds only their findings, so it can be narrowed to fewer rules, but no more.

import { hasRun } from "../../../worker/model/changes/evidence.ts";
import type { GraphHeader, GraphView } from "../../../worker/model/graph/graph.ts";
import { Refusal } from "../../../worker/model/problem.ts";
import type { Rule } from "../../../worker/model/rules/rule.ts";
import { selectRules } from "../../../worker/model/rules/table.ts";

/** The graph with the findings of the named rules and categories. Refuses those that its crawl did not run. */
export function withRules(view: GraphView, names: string[], file: string): GraphView {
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
export function notesOnRules({ options: { rules } }: GraphHeader): string[] {
  return rules ? [`The graph was saved with --rules ${rules}, and holds the findings of no others.`] : [];
}
