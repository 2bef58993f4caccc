import type { Incident } from "../../../model/catalogue/incident.ts";
import { pagesGraded, withUnseenPages } from "../../../model/grades/histograms.ts";
import { counted } from "../../../model/text.ts";
import { DAY_MS } from "../../../model/time.ts";
import type { CatalogueDb } from "../db.ts";
import type { Landmark } from "../landmarks.ts";
import { incidentsOf, siteRow } from "../sites/site-row.ts";
import { type StoredReport, scanRow, storedReport } from "./scans.ts";
import { activeScan, type Sender } from "./sender.ts";

/** The site's last graded scan, as the next one is compared with it. */
export interface ScanBefore {
  report: StoredReport;
  /** With those behind a gap that its grades count. */
  pages: number;
  stop: string | null;
  /** The job that holds its crawl. A restore leaves none. */
  job: string | null;
  landmarks: Landmark[];
  incidents: Incident[];
  /** The owner has said that what the next scan finds is the site. */
  isAccepted: boolean;
}

export function scanBefore(db: CatalogueDb, sender: Sender): ScanBefore | undefined {
  const active = activeScan(db, sender);
  const report = active && storedReport(db, siteRow(db, active.site).scan);
  if (!active || !report) return undefined;
  const { stop, job } = scanRow(db, active.site, "latest");
  const landmarks = db.json<Landmark[]>("SELECT pages FROM landmarks WHERE site = ?", active.site) ?? [];
  const isAccepted = scanRow(db, active.site, active.scan).cause === "acceptance";
  const incidents = incidentsOf(db, active.site);
  return { report, pages: pagesGraded(report.measurements), stop, job, landmarks, incidents, isAccepted };
}

export function saveLandmarks(db: CatalogueDb, site: number, landmarks: Landmark[]): void {
  db.run("INSERT OR REPLACE INTO landmarks VALUES (?, ?)", site, JSON.stringify(landmarks));
}

/** What scans cannot see counts as it last did for this long. Then it is forgotten. */
export const UNKNOWN_FOR_MS = 30 * DAY_MS;

/** What a scan could not read. */
export interface ScanGaps {
  keys: string[];
  /** Those that the site already had when its open findings were seen, and which therefore hide none of them. */
  known: string[];
  /** Why it could not read the first of the others. */
  whyNew: string | undefined;
  /** Some earlier finding is unknown. */
  hidesFindings: boolean;
}

/** A scan's report, with the pages behind a new gap counted as they were before. */
export function acrossGaps(
  report: Omit<StoredReport, "before">,
  gaps: ScanGaps,
  earlier: StoredReport | undefined,
  now: number,
): Omit<StoredReport, "before"> {
  const gapSince = earlier?.gapSince ?? now;
  const isRecent = earlier && gaps.whyNew && now - gapSince <= UNKNOWN_FOR_MS;
  const filled = isRecent ? withUnseenPages(report.measurements, earlier.measurements) : undefined;
  if (!filled && !(gaps.whyNew && gaps.hidesFindings)) return { ...report, gaps: gaps.keys };

  // The gap stays new for as long as it hides something, or the next scan would call that mended.
  const open = { ...report, gaps: gaps.known, gapSince };
  if (!filled) return open;
  const note = `${gaps.whyNew}, and ${counted(filled.unseen, "page")} could not be seen. The grades count what the scan before found there.`;
  return {
    ...open,
    measurements: { ...report.measurements, histograms: filled.histograms },
    notes: [...report.notes, note],
  };
}
