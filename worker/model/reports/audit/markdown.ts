import { CATEGORIES } from "../../rules/category.ts";
import { withFilePaths } from "../../url/readable-url.ts";
import { placeOf } from "../places.ts";
import { quoted } from "../text-report.ts";
import { describeUnseen, ruleTicket } from "../ticket.ts";
import { describeLack } from "../untranslated.ts";
import { type AuditReport, describeMatches, describeScore } from "./report.ts";

export function* auditMarkdown(report: AuditReport): Generator<string> {
  for (const part of parts(report)) yield withFilePaths(part);
}

/** The grades, then each failed rule as a ticket. */
function* parts(report: AuditReport): Generator<string> {
  const { url, health, searches } = report;
  yield `# Health of ${quoted(url)}\n\n${describeScore({ ...report, profile: quoted(report.profile) })}\n\n`;
  yield "| Category | Grade |\n|---|--:|\n";
  for (const category of CATEGORIES)
    yield `| ${category} | ${health.grades[category] ?? "nothing to go on"} |\n`;
  yield `\n${describeUnseen(report.health.checks)}\n`;
  for (const result of health.checks) if (result.failed > 0) yield `\n${ruleTicket(result, url)}`;
  for (const note of report.notes) yield `\n${note}\n`;
  if (report.spelling.length > 0) yield "\n## Misspelt words\n\nThese cost no points.\n\n";
  for (const { message, from } of report.spelling)
    yield `- [ ] ${message}: ${from.map((place) => quoted(placeOf(place))).join(", ")}\n`;
  for (const lack of report.untranslated) {
    yield `\n## ${describeLack({ ...lack, name: quoted(lack.name) })}\n\n`;
    for (const page of lack.lacks) yield `- [ ] ${quoted(page)}\n`;
  }
  for (const search of searches) {
    yield `\n## Find ${search.kind} ${quoted(search.query)}: ${describeMatches(search)}\n\n`;
    if (search.partial) yield `Only part of the site was searched: ${quoted(search.partial)}\n\n`;
    for (const match of search.found())
      yield `- [ ] ${quoted(match.url)}: ${match.snippets.map(quoted).join(", ")}\n`;
  }
}
