import { dayOf } from "../../model/catalogue/trend.ts";
import { DAY_MS } from "../../model/time.ts";
import { readFact, writeFact } from "../facts.ts";
import type { Books } from "./books.ts";
import { type Sender, turnFor } from "./sender.ts";

/** A page's score stands in until there is a newer one, or grades would rise and fall with the quota. */
const SCORE_LIFE_MS = 30 * DAY_MS;

type Scores = Record<string, [score: number, at: number]>;

/**
 * How many queries a scan may make. What is left of the day's quota is split among the sites still
 * to be scanned today. If that is less than one each, those that have gone longest without come first.
 */
export function claimPageSpeed(books: Books, sender: Sender, wanted: number): number {
  const turn = turnFor(books, sender);
  const today = dayOf(books.now());
  const lastDay = books.number("SELECT day FROM pagespeed WHERE site = ?", turn?.site ?? 0);
  if (!turn || lastDay === today) return 0;

  const [day, count] = readFact<[number, number]>(books.sql, "pagespeed") ?? [];
  const used = day === today ? (count ?? 0) : 0;
  const left = books.settings.SITELUME_PAGESPEED_QUOTA - used;
  const rivalsSince = (before: number): number =>
    books.number(
      `SELECT count(*) FROM sites s LEFT JOIN pagespeed p ON p.site = s.id WHERE coalesce(day, 0) < ?
       AND s.id != ? AND listed IS NULL AND (dueAt < ? OR s.id IN (SELECT site FROM queue))`,
      before,
      turn.site,
      (today + 1) * DAY_MS,
    );
  const share = Math.floor(left / (rivalsSince(today) + 1));
  const granted = Math.min(wanted, share > 0 ? share : Number(rivalsSince(lastDay) < left));
  if (granted === 0) return 0;
  writeFact(books.sql, "pagespeed", [today, used + granted]);
  books.run(
    "INSERT INTO pagespeed VALUES (?1, ?2, '{}') ON CONFLICT DO UPDATE SET day = ?2",
    turn.site,
    today,
  );
  return granted;
}

/** Adds new scores to the site's recent ones, and gives them all. */
export function poolPageSpeed(
  books: Books,
  site: number,
  fresh: [url: string, score: number][],
): Map<string, number> {
  const now = books.now();
  const [stored = "{}"] = books.column<string>("SELECT scores FROM pagespeed WHERE site = ?", site);
  const recent = Object.entries(JSON.parse(stored) as Scores).filter(
    ([, [, at]]) => now - at < SCORE_LIFE_MS,
  );
  const scores: Scores = Object.fromEntries([...recent, ...fresh.map(([url, score]) => [url, [score, now]])]);
  books.update("pagespeed", ["site", site], { scores: JSON.stringify(scores) });
  return new Map(Object.entries(scores).map(([url, [score]]) => [url, score]));
}
