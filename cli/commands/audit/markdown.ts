import { quoted } from "../../../worker/model/reports/markdown.ts";
import { checkTicket } from "../../../worker/model/reports/ticket.ts";
import { CATEGORIES } from "../../../worker/model/rules/category.ts";
import { type AuditReport, describeMatches, describeScore, UNSEEN } from "./report.ts";

/** The grades, then each failed check as a ticket. */
export function* markdown(report: AuditReport): Generator<string> {
  const { url, health, audits } = report;
  yield `# Health of ${quoted(url)}\n\n${describeScore({ ...report, profile: quoted(report.profile) })}\n\n`;
  yield "| Category | Grade |\n|---|--:|\n";
  for (const category of CATEGORIES)
    yield `| ${category} | ${health.grades[category] ?? "nothing to go on"} |\n`;
  yield `\n${UNSEEN}\n`;
  for (const check of health.checks) if (check.failed > 0) yield `\n${checkTicket(check, url)}`;
  for (const audit of audits) {
    yield `\n## Find ${audit.kind} ${quoted(audit.query)}: ${describeMatches(audit)}\n\n`;
    for (const match of audit.found())
      yield `- [ ] ${quoted(match.url)}: ${match.snippets.map(quoted).join(", ")}\n`;
  }
}
