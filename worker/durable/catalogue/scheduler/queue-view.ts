import type { QueuedScan, ScanQueue } from "../../../model/catalogue/scan.ts";
import { iso } from "../../../model/time.ts";
import type { CatalogueDb } from "../db.ts";
import { LABEL } from "../sites/site-row.ts";
import type { QueueEntry } from "./queue.ts";

type Row = Pick<QueuedScan, "scan" | "state" | "cause" | "pages" | "pending"> & {
  label: string;
  since: number;
};

const FAILING = "NOT s.archived AND s.status IN ('unreachable', 'failed')";

export function queueView(db: CatalogueDb, limit: number): ScanQueue {
  const entries = (running: number, most: number): (Row & QueueEntry)[] =>
    db.all(
      `SELECT q.*, state, cause, c.pages, ${LABEL} AS label FROM queue q JOIN scans c ON c.id = q.scan
       JOIN sites s ON s.id = q.site WHERE running = ? ORDER BY place LIMIT ?`,
      running,
      most,
    );
  const failed = db.all<Row & { error: string }>(
    `SELECT c.id AS scan, state, cause, c.pages, 0 AS pending, endedAt AS since, c.error, ${LABEL} AS label
     FROM sites s JOIN scans c ON c.id = s.lastScan WHERE ${FAILING} ORDER BY endedAt DESC LIMIT ?`,
    limit,
  );
  const running = entries(1, -1);
  return {
    cap: db.settings.SITELUME_SCANS,
    counts: {
      running: running.length,
      waiting: db.number("SELECT count(*) FROM queue WHERE running = 0"),
      failed: db.number(`SELECT count(*) FROM sites s WHERE ${FAILING}`),
    },
    running: running.map((entry) => toQueued(entry, entry.trouble ?? activityOf(entry))),
    waiting: entries(0, limit).map((entry, ahead) => toQueued(entry, waitOf(entry, ahead, running.length))),
    failed: failed.map((row) => toQueued(row, row.error)),
  };
}

function activityOf({ pages, pending }: Row): string {
  if (pending > 0) return "It is crawling.";
  return pages > 0 ? "It is finishing and being graded." : "It is starting.";
}

function waitOf({ turns, trouble }: QueueEntry, ahead: number, running: number): string {
  const before = trouble ?? (turns > 0 ? "It made way for others, and will go on where it stopped." : "");
  const place = ahead === 0 ? "It is next" : `It waits behind ${ahead.toLocaleString("en")} more`;
  return `${before} ${place}, with ${running} running.`.trim();
}

function toQueued({ scan, label, state, cause, since, pages, pending }: Row, why: string): QueuedScan {
  return { scan, site: JSON.parse(label), state, cause, since: iso(since), pages, pending, why };
}
