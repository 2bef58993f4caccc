import { csvRow } from "../../csv/write.ts";
import { GRADE_VERSION } from "../../rules/version.ts";
import type { AuditReport } from "./report.ts";

const VERSION = 1;

export function* auditJson(report: AuditReport): Generator<string> {
  const { url, startedAt, stop, pages, profile, health, searches, related, spelling, notes } = report;
  const audits = searches.map(({ id, found, ...search }) => ({
    ...search,
    found: Array.from(found(), ({ url, title, count, snippets }) => ({ url, title, count, snippets })),
  }));
  const about = { version: VERSION, gradeVersion: GRADE_VERSION, url, startedAt, stop, pages, profile };
  const document = {
    ...about,
    ...health,
    audits,
    related,
    spelling,
    untranslated: report.untranslated,
    notes,
  };
  yield `${JSON.stringify(document, null, 2)}\n`;
}

/** The matches of searches if there are any searches, or else every page's faults. */
export function auditCsv(report: AuditReport): Iterable<string> {
  return report.searches.length > 0 ? matchRows(report) : report.faults();
}

function* matchRows({ searches }: AuditReport): Generator<string> {
  yield csvRow(["kind", "query", "url", "title", "matches", "snippet"]);
  for (const { kind, query, found } of searches) {
    for (const { url, title, count, snippets } of found())
      yield csvRow([kind, query, url, title, count, snippets[0]]);
  }
}
