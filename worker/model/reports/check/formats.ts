import { csvRow } from "../../csv/write.ts";
import { graphJson } from "../../exports/json.ts";
import { withoutAnchor } from "../../url/anchors.ts";
import { oncePerFile } from "../places.ts";
import { asMarkdown, asText } from "../text-report.ts";
import { github } from "./github.ts";
import { junit } from "./junit.ts";
import { checkPlain } from "./plain.ts";
import type { CheckReport, ReportStyle } from "./report.ts";
import { checkText } from "./text.ts";

/** What `check --format` offers. */
export const REPORT_FORMATS = {
  text: (report, { verbose, paint }) => asText(checkText(report, verbose), paint),
  plain: checkPlain,
  json: checkJson,
  csv: checkCsv,
  junit,
  github,
  markdown: (report, { verbose }) => asMarkdown(checkText(report, verbose)),
} satisfies Record<string, (report: CheckReport, style: ReportStyle) => Iterable<string>>;

/** The graph, so that `diff` and `--from` read it too. Findings that a baseline knows are marked, not left out. */
function checkJson({ view, findings, baseline, pages, checked, notes }: CheckReport): Iterable<string> {
  const known = baseline?.known.map((finding) => ({ ...finding, known: true })) ?? [];
  const header = { ...view.header, check: { pages, checked, notes, fixed: baseline?.fixed } };
  return graphJson({ ...view, header, findings: () => [...findings, ...known] });
}

const COLUMNS = [
  "severity",
  "kind",
  "url",
  "status",
  "message",
  "fix",
  "source",
  "file",
  "line",
  "text",
  "word",
  "href",
  "sourceFile",
  "sourceLine",
  "suggestions",
];

/** A row for each link to mend, and one for a finding that no link leads to. */
function* checkCsv({ findings, answers }: CheckReport): Generator<string> {
  yield csvRow(COLUMNS);
  for (const { severity, kind, url, message, fix, word, file, from, suggestions } of oncePerFile(findings)) {
    const finding = [severity, kind, url, answers.get(withoutAnchor(url))?.status, message, fix];
    const meant = suggestions?.join(" ");
    if (from.length === 0) yield csvRow([...finding, "", file, "", "", word, "", "", "", meant]);
    for (const link of from) {
      const place = [link.url, link.file, link.line || "", link.text];
      yield csvRow([...finding, ...place, word, link.href, link.sourceFile, link.sourceLine, meant]);
    }
  }
}
