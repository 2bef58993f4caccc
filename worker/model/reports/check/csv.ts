import { csvRow } from "../../csv/write.ts";
import { withoutAnchor } from "../../url/anchors.ts";
import { oncePerFile } from "../places.ts";
import type { CheckReport } from "./report.ts";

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
];

/** A row for each link to mend, and one for a finding that no link leads to. */
export function* checkCsv({ findings, answers }: CheckReport): Generator<string> {
  yield csvRow(COLUMNS);
  for (const { severity, kind, url, message, fix, word, file, from } of oncePerFile(findings)) {
    const finding = [severity, kind, url, answers.get(withoutAnchor(url))?.status, message, fix];
    if (from.length === 0) yield csvRow([...finding, "", file, "", "", word]);
    for (const link of from)
      yield csvRow([...finding, link.url, link.file, link.line || "", link.text, word]);
  }
}
