import { asMarkdown, asText } from "../text-report.ts";
import { csv } from "./csv.ts";
import { github } from "./github.ts";
import { json } from "./json.ts";
import { junit } from "./junit.ts";
import { plain } from "./plain.ts";
import type { CheckReport, ReportStyle } from "./report.ts";
import { checkText } from "./text.ts";

/** What `check --format` offers. */
export const REPORT_FORMATS = {
  text: (report, { verbose, paint }) => asText(checkText(report, verbose), paint),
  plain,
  json,
  csv,
  junit,
  github,
  markdown: (report, { verbose }) => asMarkdown(checkText(report, verbose)),
} satisfies Record<string, (report: CheckReport, style: ReportStyle) => Iterable<string>>;
