import type { Fix } from "../../../model/catalogue/finding.ts";
import type { Health } from "../../../model/grades/grade.ts";
import type { HealthProfile } from "../../../model/grades/profiles.ts";
import { CATEGORIES, type Category } from "../../../model/rules/category.ts";
import type { Listing, Paging, SqlFilter } from "../../listing.ts";
import type { CatalogueDb } from "../db.ts";
import type { Selection } from "../sites/inputs.ts";
import { labelOf, selecting, siteRow } from "../sites/site-row.ts";
import { healthOf, storedReport } from "./scans.ts";

/** Stores, for each check that a site fails, about how much mending it would add to the score. */
export function recordFixes(db: CatalogueDb, site: number, health: Health, { weights }: HealthProfile): void {
  const graded = CATEGORIES.filter((category) => health.grades[category] !== null);
  const whole = graded.reduce((sum, category) => sum + weights[category], 0);
  const rows = health.checks
    .filter(({ cost, category }) => cost > 0 && weights[category] > 0)
    .map(({ id, category, cost }) => {
      const gain = Math.round((100 * cost * weights[category]) / whole) / 100;
      return { site, checkId: id, category, gain };
    });
  db.run("DELETE FROM fixes WHERE site = ?", site);
  db.insert("fixes", rows);
}

type FixRow = { site: number; scan: number; checkId: string; gain: number };

export function listFixes(
  db: CatalogueDb,
  query: Selection & Paging & { category?: Category },
): Listing<Fix> {
  const table = "sites s CROSS JOIN fixes ON site = s.id";
  const filters: SqlFilter[] = [...selecting(query), ["category = ?", query.category]];
  const rows = { columns: "site, scan, checkId, gain", table, filters, order: "gain DESC, site, checkId" };
  const { items, ...rest } = db.list<FixRow>(rows, query);
  const healths = new Map<number, Health | undefined>();
  const fixes = items.flatMap(({ site, scan, checkId, gain }): Fix[] => {
    const report = healths.has(scan) ? undefined : storedReport(db, scan);
    if (report) healths.set(scan, healthOf(report));
    const check = healths.get(scan)?.checks.find(({ id }) => id === checkId);

    return check ? [{ site: labelOf(siteRow(db, site)), scan, gain, check }] : [];
  });
  return { items: fixes, ...rest };
}
