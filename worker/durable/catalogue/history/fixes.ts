import type { Fix } from "../../../model/catalogue/finding.ts";
import type { Selection } from "../../../model/catalogue/site.ts";
import type { Health } from "../../../model/grades/grade.ts";
import type { HealthProfile } from "../../../model/grades/profiles.ts";
import { CATEGORIES, type Category } from "../../../model/rules/category.ts";
import type { Listing, Paging, SqlFilter } from "../../listing.ts";
import type { CatalogueDb } from "../db.ts";
import { selecting, siteRow } from "../sites/site-row.ts";
import { healthOf, storedReport } from "./scans.ts";

/** Stores, for each check that a site fails, about how much mending it would add to the score. */
export function recordFixes(
  db: CatalogueDb,
  site: number,
  { checks, grades }: Health,
  { weights }: HealthProfile,
): void {
  const whole = CATEGORIES.reduce(
    (sum, category) => sum + (grades[category] === null ? 0 : weights[category]),
    0,
  );
  const rows = checks
    .filter(({ cost, category }) => cost > 0 && weights[category] > 0)
    .map(({ id, category, cost }) => [
      site,
      id,
      category,
      Math.round((100 * cost * weights[category]) / whole) / 100,
    ]);
  db.run("DELETE FROM fixes WHERE site = ?", site);
  db.insert("fixes", ["site", "checkId", "category", "gain"], rows);
}

export function listFixes(
  db: CatalogueDb,
  query: Selection & Paging & { category?: Category | undefined },
): Listing<Fix> {
  const table = "sites s CROSS JOIN fixes ON site = s.id";
  const filters: SqlFilter[] = [...selecting(query), ["category = ?", query.category]];
  const rows = { columns: "site, scan, checkId, gain", table, filters, order: "gain DESC, site, checkId" };
  const { items, ...rest } = db.list<{ site: number; scan: number; checkId: string; gain: number }>(
    rows,
    query,
  );
  const healths = new Map<number, Health | undefined>();
  const fixes = items.flatMap(({ site, scan, checkId, gain }): Fix[] => {
    const report = healths.has(scan) ? undefined : storedReport(db, scan);
    if (report) healths.set(scan, healthOf(report));
    const check = healths.get(scan)?.checks.find(({ id }) => id === checkId);
    const { id, url, name, owner } = siteRow(db, site);
    return check ? [{ site: { id, url, name, owner }, scan, gain, check }] : [];
  });
  return { items: fixes, ...rest };
}
