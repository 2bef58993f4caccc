import { DAY_MS, HOUR_MS } from "../../../model/time.ts";
import { readValue, writeValue } from "../../named-values.ts";
import type { CatalogueDb } from "../db.ts";
import { activeScan, type Sender } from "./sender.ts";

/** A page's score is reused for this long, or grades would vary with how much of the quota a scan got. */
const SCORE_LIFE_MS = 30 * DAY_MS;

/** Google's quota begins anew at midnight Pacific time. This gives the day there, counted from 1970, and its end. */
function quotaDay(now: number): { today: number; endsAt: number } {
  const pacific = new Intl.DateTimeFormat("en", {
    timeZone: "America/Los_Angeles",
    timeZoneName: "shortOffset",
  });
  const offsetAt = (time: number): number => Number(pacific.format(time).split("GMT")[1]) * HOUR_MS;
  const today = Math.floor((now + offsetAt(now)) / DAY_MS);
  const midnight = (today + 1) * DAY_MS;
  // The clocks change at 2 a.m., so the offset of the afternoon before is that of midnight.
  return { today, endsAt: midnight - offsetAt(midnight) };
}

type PageScores = Record<string, [score: number, at: number]>;

/**
 * How many queries a scan may make. What is left of the day's quota is split among the sites still
 * to be scanned today. If that is less than one each, those that have gone longest without come first.
 */
export function claimPageSpeed(db: CatalogueDb, sender: Sender, wanted: number): number {
  const active = activeScan(db, sender);
  const { today, endsAt } = quotaDay(db.now());
  const lastDay = db.number("SELECT day FROM pagespeed WHERE site = ?", active?.site ?? 0);
  if (!active || lastDay === today) return 0;

  const [day, count] = readValue<[number, number]>(db.sql, "pagespeed") ?? [];
  const used = day === today ? (count ?? 0) : 0;
  const left = db.settings.SITELUME_PAGESPEED_QUOTA - used;
  const othersLastServedBefore = (before: number): number =>
    db.number(
      `SELECT count(*) FROM sites s LEFT JOIN pagespeed p ON p.site = s.id WHERE coalesce(day, 0) < ?
       AND s.id != ? AND listed IS NULL AND (dueAt < ? OR s.id IN (SELECT site FROM queue))`,
      before,
      active.site,
      endsAt,
    );
  const share = Math.floor(left / (othersLastServedBefore(today) + 1));
  const granted = Math.min(wanted, share > 0 ? share : Number(othersLastServedBefore(lastDay) < left));
  if (granted === 0) return 0;
  writeValue(db.sql, "pagespeed", [today, used + granted]);
  db.run(
    "INSERT INTO pagespeed VALUES (?1, ?2, '{}') ON CONFLICT DO UPDATE SET day = ?2",
    active.site,
    today,
  );
  return granted;
}

/** Adds new scores to the site's recent ones, and gives them all. */
export function poolPageSpeed(
  db: CatalogueDb,
  site: number,
  fresh: [url: string, score: number][],
): Map<string, number> {
  const now = db.now();
  const stored = db.json<PageScores>("SELECT scores FROM pagespeed WHERE site = ?", site) ?? {};
  const scores = Object.fromEntries(Object.entries(stored).filter(([, [, at]]) => now - at < SCORE_LIFE_MS));
  for (const [url, score] of fresh) scores[url] = [score, now];
  db.update("pagespeed", ["site", site], { scores: JSON.stringify(scores) });
  return new Map(Object.entries(scores).map(([url, [score]]) => [url, score]));
}
