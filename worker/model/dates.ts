import { DAY_MS } from "./time.ts";

/** Build tools that want the same bytes every time stamp their files 1970, 1980 or 1985. */
const EARLIEST = Date.UTC(1991, 0);
const LONGEST_DATE = 64;

const YEAR_FIRST = /^(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?(?!\d)|(\d\d)(\d\d)(?!\d)|$)/;
const NAMES_ITS_MONTH = /\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\b.*\b\d{4}\b/i;

/** The day, in ms since 1970, of a date that can be read in one way only. */
export function parseDate(written: string): number | undefined {
  const text = written.trim().slice(0, LONGEST_DATE);
  const parts = YEAR_FIRST.exec(text);
  let time = Number.NaN;
  if (parts) {
    const [year, month, day] = [parts[1], parts[2] ?? parts[4] ?? 1, parts[3] ?? parts[5] ?? 1].map(Number);
    if (year && month && day && month <= 12 && day <= 31) time = Date.UTC(year, month - 1, day);
  } else if (NAMES_ITS_MONTH.test(text)) {
    time = Date.parse(/\d:\d/.test(text) ? text : `${text} UTC`);
  }
  return time >= EARLIEST ? time - (time % DAY_MS) : undefined;
}

export function formatDay(time: number): string {
  return new Date(time).toISOString().slice(0, "yyyy-mm-dd".length);
}
