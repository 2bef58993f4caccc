import { csvRow } from "../../../worker/model/csv/write.ts";
import { CHECKS } from "../../../worker/model/health/checks.ts";
import type { AuditReport } from "./report.ts";

const VERSION = 1;

export function* json({
  url,
  startedAt,
  stop,
  pages,
  profile,
  health,
  audits,
  related,
}: AuditReport): Generator<string> {
  const results = audits.map(({ id, found, ...audit }) => ({
    ...audit,
    found: Array.from(found(), ({ url, title, count, snippets }) => ({ url, title, count, snippets })),
  }));
  const document = {
    version: VERSION,
    url,
    startedAt,
    stop,
    pages,
    profile,
    ...health,
    audits: results,
    related,
  };
  yield `${JSON.stringify(document, null, 2)}\n`;
}

/** The matches of custom audits if there are any such audits, or else every page's faults. */
export function csv(report: AuditReport): Iterable<string> {
  return report.audits.length > 0 ? matchRows(report) : faultRows(report);
}

function* matchRows({ audits }: AuditReport): Generator<string> {
  yield csvRow(["kind", "query", "url", "title", "matches", "snippet"]);
  for (const { kind, query, found } of audits) {
    for (const { url, title, count, snippets } of found())
      yield csvRow([kind, query, url, title, count, snippets[0]]);
  }
}

function* faultRows({ url: site, health, eachPage }: AuditReport): Generator<string> {
  const categories = new Map(CHECKS.map(({ id, category }) => [id, category]));
  yield csvRow(["url", "category", "check", "detail"]);
  // No page's own health knows of these two kinds.
  for (const { id, category, pages, siteWide } of health.checks) {
    if (!siteWide && id !== "pagespeed") continue;
    for (const { url, detail } of pages) yield csvRow([siteWide ? site : url, category, id, detail]);
  }
  for (const { url, faults } of eachPage()) {
    for (const { check, detail } of faults) yield csvRow([url, categories.get(check), check, detail]);
  }
}
