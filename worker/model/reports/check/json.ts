import { json as graphJson } from "../../exports/json.ts";
import type { CheckReport } from "./report.ts";

/** The graph, so that `diff` and `--from` read it too. Findings that a baseline knows are marked, not left out. */
export function json({ view, findings, baseline, pages, checked, notes }: CheckReport): Iterable<string> {
  const known = baseline?.known.map((finding) => ({ ...finding, known: true })) ?? [];
  const header = { ...view.header, check: { pages, checked, notes, fixed: baseline?.fixed } };
  return graphJson({ ...view, header, findings: () => [...findings, ...known] });
}
