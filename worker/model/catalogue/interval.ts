import { DAY_MS, HOUR_MS, MINUTE_MS } from "../time.ts";

const UNIT_MS = { s: 1000, m: MINUTE_MS, h: HOUR_MS, d: DAY_MS, w: 7 * DAY_MS } as const;
type Unit = keyof typeof UNIT_MS;

const LONGEST_MS = 366 * DAY_MS;

const WORDS = new Map([
  ["hourly", "1h"],
  ["daily", "1d"],
  ["weekly", "7d"],
  ["fortnightly", "14d"],
  ["monthly", "30d"],
  ["quarterly", "90d"],
  ["yearly", "365d"],
]);
const SPELLING =
  /^(?:every )?(\d+) ?(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:(?:ee)?ks?)?)$/;

/** "7 days", "7D" and "weekly" all give `7d`. Undefined if the text is not an interval, or is over a year. */
export function readInterval(typed: string): string | undefined {
  const text = typed.trim().toLowerCase().replace(/\s+/g, " ");
  const [, amount, unit] = SPELLING.exec(WORDS.get(text) ?? text) ?? [];
  if (!unit) return undefined;
  const interval = `${Number(amount)}${unit[0]}`;
  const ms = intervalMs(interval);
  return ms > 0 && ms <= LONGEST_MS ? interval : undefined;
}

export function intervalMs(interval: string): number {
  return Number.parseInt(interval, 10) * UNIT_MS[interval.at(-1) as Unit];
}
