// A spreadsheet rewrites the log's timestamps in its user's own style, and often drops the seconds.
import { DAY_MS, MINUTE_MS } from "../../time.ts";
import { timestampOf } from "../hit.ts";

export const DATE_ORDERS = ["dmy", "mdy"] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

/** Day 0 of a spreadsheet's serial dates. */
const SERIAL_EPOCH_MS = Date.UTC(1899, 11, 30);
const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

const SERIAL = /^\d{5}([.,]\d+)?$/;
const CLOCK =
  /(?:,? +(?:at )?|T)(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?(?:([ap])\.?m\.?)? ?(?:Z|GMT|UTC)?(?:([+-])(\d\d):?(\d\d)?)?$/i;
const YEAR_FIRST = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/;
const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)$/;
const DAY_THEN_NAME = /^(\d\d?)(?:st|nd|rd|th|\.)?[- ]([a-z]{3,9})\.?,?[- ](\d{4}|\d\d)$/i;
const NAME_THEN_DAY = /^([a-z]{3,9})\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{4})$/i;
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i;

type Day = [year: number, month: number, day: number];

/** The order of day and month, if this text allows only one. */
export function dateOrderOf(text: string): DateOrder | undefined {
  const [, first, separator, second] = YEAR_LAST.exec(text.split(/[\s,]/, 1)[0] ?? "") ?? [];
  if (Number(second) > MONTHS.length) return "mdy";
  return separator === "." || Number(first) > MONTHS.length ? "dmy" : undefined;
}

/**
 * The log's own spelling of a time, or undefined. `order` is called only for an ambiguous date such as
 * 01/02/2026.
 */
export function readTime(typed: string, order: () => DateOrder): string | undefined {
  const text = typed.replace(/\s+/g, " ");
  if (SERIAL.test(text)) {
    const ms = SERIAL_EPOCH_MS + Number(text.replace(",", ".")) * DAY_MS;
    return timestampOf(Math.round(ms / 1000) * 1000);
  }
  const clock = CLOCK.exec(text);
  const day = readDay(text.slice(0, clock?.index).replace(WEEKDAY, ""), order);
  const ms = day ? midnightOf(day) + (clock ? sinceMidnight(clock) : 0) : Number.NaN;
  return Number.isNaN(ms) ? undefined : timestampOf(ms);
}

function readDay(text: string, order: () => DateOrder): Day | undefined {
  const iso = YEAR_FIRST.exec(text);
  if (iso) return [Number(iso[1]), Number(iso[2]), Number(iso[3])];
  const named = DAY_THEN_NAME.exec(text);
  if (named) return [yearOf(named[3]), monthOf(named[2]), Number(named[1])];
  const american = NAME_THEN_DAY.exec(text);
  if (american) return [yearOf(american[3]), monthOf(american[1]), Number(american[2])];

  const local = YEAR_LAST.exec(text);
  if (!local) return undefined;
  const [year, first, second] = [yearOf(local[4]), Number(local[1]), Number(local[3])];
  const dayFirst = first === second || (dateOrderOf(text) ?? order()) === "dmy";
  return dayFirst ? [year, second, first] : [year, first, second];
}

function yearOf(digits = ""): number {
  const year = Number(digits);
  if (digits.length > 2) return year;
  return year + (year < 70 ? 2000 : 1900);
}

function monthOf(name = ""): number {
  return MONTHS.indexOf(name.slice(0, 3).toLowerCase()) + 1;
}

/** NaN for a day that no calendar has. */
function midnightOf([year, month, day]: Day): number {
  const date = new Date(Date.UTC(year, month - 1, day));
  const exists = date.getUTCFullYear() === year && date.getUTCMonth() === month - 1;
  return exists && year < 9999 ? date.getTime() : Number.NaN;
}

function sinceMidnight(clock: RegExpExecArray): number {
  const [, hour, minute, second = 0, half, sign, zoneHours = 0, zoneMinutes = 0] = clock;
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hour);
  if (hours > 23 || Number(minute) > 59 || Number(second) > 60) return Number.NaN;
  const zone = (sign === "-" ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes));
  return (hours * 60 + Number(minute) - zone) * MINUTE_MS + Number(second) * 1000;
}
