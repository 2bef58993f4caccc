import { asMarkdown, asText } from "../../../outline.ts";
import type { CheckReport, ReportStyle } from "../report.ts";
import { outlineOf } from "../report-outline.ts";
import { csv } from "./csv.ts";
import { github } from "./github.ts";
import { json } from "./json.ts";
import { junit } from "./junit.ts";
import { plain } from "./plain.ts";

/** What `check --format` offers. */
export const REPORT_FORMATS = {
  text: (report, { verbose, colour }) => asText(outlineOf(report, verbose), colour),
  plain,
  json,
  csv,
  junit,
  github,
  markdown: (report, { verbose }) => asMarkdown(outlineOf(report, verbose)),
} satisfies Record<string, (report: CheckReport, style: ReportStyle) => Iterable<string>>;
