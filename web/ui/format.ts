import { readable } from "../../worker/model/url/folder-path.ts";

const BYTE_UNITS = ["B", "kB", "MB", "GB", "TB"];
const UNKNOWN = "–";

const whole = new Intl.NumberFormat("en");
const rounded = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const dateTime = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function formatCount(count: number | null): string {
  return count === null ? UNKNOWN : whole.format(count);
}

export function formatBytes(bytes: number | null): string {
  if (bytes === null) return UNKNOWN;
  const power = BYTE_UNITS.findLastIndex((_, at) => at === 0 || Number(bytes.toPrecision(3)) >= 1000 ** at);
  return `${rounded.format(bytes / 1000 ** power)} ${BYTE_UNITS[power]}`;
}

/** A sum that lacks parts of unknown size is only the least that it can be. */
export function formatSum(bytes: number | null, isPartial: boolean): string {
  if (!isPartial) return formatBytes(bytes);
  return bytes ? `≥\u00a0${formatBytes(bytes)}` : "Unknown";
}

export function formatMs(ms: number | null): string {
  if (ms === null) return UNKNOWN;
  if (Math.round(ms) < 1000) return `${Math.round(ms)} ms`;
  return ms < 120_000 ? `${rounded.format(ms / 1000)} s` : `${whole.format(Math.round(ms / 60_000))} min`;
}

export function formatDate(iso: string): string {
  const time = Date.parse(iso);
  return Number.isNaN(time) ? iso : dateTime.format(time);
}

/** Joins the details that are present, as in "12 pages · done". */
export function joinDetails(...details: (string | false | null | undefined)[]): string {
  return details.filter(Boolean).join(" · ");
}

/** An address without its scheme and its last slash. */
export function shortUrl(url: string): string {
  return readable(url).replace(/^https?:\/\/|\/$/g, "");
}
