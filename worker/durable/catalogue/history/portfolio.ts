import type { Fix } from "../../../model/catalogue/finding.ts";
import { SCORE_COLUMNS, type ScoreColumns, scoresOf } from "../../../model/catalogue/grades.ts";
import type { Portfolio, PortfolioSlice, SiteGroup, Slicing } from "../../../model/catalogue/portfolio.ts";
import { dayOf, trendOf } from "../../../model/catalogue/trend.ts";
import { type Health, scoreGain } from "../../../model/grades/grade.ts";
import type { HealthProfile } from "../../../model/grades/profiles.ts";
import { CATEGORIES, type Category } from "../../../model/rules/category.ts";
import { type Listing, type Paging, type SqlFilter, whereOf } from "../../listing.ts";
import type { CatalogueDb } from "../db.ts";
import type { Selection } from "../sites/inputs.ts";
import { labelOf, selecting, siteRow } from "../sites/site-row.ts";
import { normalisedGrade, readNormalisedGrades } from "../sites/site-status.ts";
import { healthOf, storedReport } from "./scans.ts";

const BANDS = 10;

type GroupRow = ScoreColumns &
  Pick<SiteGroup, "sites" | "graded" | "unreachable" | "broken" | "change"> & { normalisedGrades: string };

const mean = (value: string): string => `round(avg(${value}), 1)`;
/** A site's first scan changes nothing, but counts, since the site counts towards the mean score. */
const MEAN_CHANGE = "round(1.0 * sum(change) / count(normalised), 1)";
const MEAN_GRADES = CATEGORIES.map((category) => `'${category}', ${mean(normalisedGrade(category))}`);

const MEANS = `count(*) AS sites, count(score) AS graded, total(status = 'unreachable') AS unreachable,
  total(broken) AS broken, ${SCORE_COLUMNS.map((column) => `${mean(column)} AS ${column}`).join(", ")},
  ${MEAN_CHANGE} AS change, json_object(${MEAN_GRADES.join(", ")}) AS normalisedGrades`;

export function portfolio(db: CatalogueDb, query: Selection & { days: number }): Portfolio {
  const [where, ...values] = whereOf(selecting(query));
  const whole = db.one<GroupRow>(`SELECT ${MEANS} FROM sites s WHERE ${where}`, ...values);
  const spread = db.all<{ band: number; sites: number }>(
    `SELECT min(normalised, 99) / ${100 / BANDS} AS band, count(*) AS sites FROM sites s WHERE ${where} GROUP BY band`,
    ...values,
  );
  const series = db.column<ArrayBuffer>(
    `SELECT series FROM trends JOIN sites s ON s.id = site WHERE ${where}`,
    ...values,
  );
  return {
    ...toGroup(whole),
    bands: Array.from({ length: BANDS }, (_, at) => spread.find(({ band }) => band === at)?.sites ?? 0),
    trend: trendOf(
      series.map((bytes) => new Uint8Array(bytes)),
      dayOf(db.now()),
      query.days,
    ),
  };
}

const CASE_KEYS: Partial<Record<Slicing, string>> = { owner: "ownerKey", tag: "s.tagKeys ->> tag.key" };

/** A site with several tags counts under each. */
export function listSlices(
  db: CatalogueDb,
  query: Selection & Paging & { by: Slicing },
): Listing<PortfolioSlice> {
  const [where, ...values] = whereOf(selecting(query));
  const [from, value] =
    query.by === "tag" ? ["sites s LEFT JOIN json_each(s.tags) tag", "tag.value"] : ["sites s", query.by];
  const group = CASE_KEYS[query.by] ?? `coalesce(${value}, '') COLLATE NOCASE`;
  const table = `(SELECT coalesce(min(${value}), '') COLLATE NOCASE AS value, ${MEANS} FROM ${from} WHERE ${where} GROUP BY ${group})`;
  const slices = { table, tableValues: values, order: "sites DESC, value" };
  return db.list(slices, query, (row: GroupRow & { value: string }) => ({
    value: row.value,
    ...toGroup(row),
  }));
}

function toGroup(row: GroupRow): SiteGroup {
  const { sites, graded, unreachable, broken, change } = row;
  const normalisedGrades = readNormalisedGrades(row.normalisedGrades);
  return { sites, graded, unreachable, broken, ...scoresOf(row), normalisedGrades, change };
}

/** Stores, for each check that a site fails, about how much mending it would add to the score. */
export function recordFixes(db: CatalogueDb, site: number, health: Health, profile: HealthProfile): void {
  const rows = health.checks
    .filter(({ cost, category }) => cost > 0 && profile.weights[category] > 0)
    .map(({ id, category, cost }) => {
      return { site, checkId: id, category, gain: scoreGain(cost, category, health.grades, profile) };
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
