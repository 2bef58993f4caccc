import type { Cover, NumberedCover } from "../../../model/catalogue/set-aside.ts";
import type { CatalogueDb } from "../db.ts";
import { type StoredReport, storedReport } from "../history/scans.ts";
import { siteRow } from "../sites/site-row.ts";

/** All that is now set aside on a site, the oldest first. */
export function coversOf(db: CatalogueDb, site: number): NumberedCover[] {
  const query = "SELECT id, kind, shape, subject, excepted FROM set_asides WHERE site = ? ORDER BY id";
  return db.all<StoredCover<NumberedCover>>(query, site).map(readCover);
}

export type StoredCover<Row> = Row & { excepted: string | null };

export function readCover<Row extends object>({ excepted, ...row }: StoredCover<Row>) {
  return { ...row, ...(excepted && { except: JSON.parse(excepted) as Cover["except"] }) };
}

/** A cause that the site's latest scan lists leaves out the other causes that lie within it. */
export function asListed(db: CatalogueDb, site: number, cover: Cover): Cover {
  const { causes = {} } = storedReport(db, siteRow(db, site).scan)?.measurements ?? {};
  const listed = causes[cover.kind]?.items.find(
    ({ shape, subject }) => shape === cover.shape && subject === cover.subject,
  );
  return { ...cover, except: listed?.except };
}

type Graded = Pick<StoredReport, "setAside">;

export function haveSameSetAside({ setAside: one = [] }: Graded, { setAside: other = [] }: Graded): boolean {
  return one.join() === other.join();
}

/** Whether something was set aside or brought back since a report's grades were made. */
export function isStale(db: CatalogueDb, site: number, report: Graded): boolean {
  const setAside = db.column<number>("SELECT id FROM set_asides WHERE site = ? ORDER BY id", site);
  return !haveSameSetAside(report, { setAside });
}
