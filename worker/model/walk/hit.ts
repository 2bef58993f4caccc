import { csvRow } from "../csv/write.ts";
import { withoutQuery } from "../url/scope.ts";
import type { Hit } from "./schema.ts";

export const COLUMNS = [
  "seq",
  "path",
  "form",
  "redirect",
  "prevpath",
  "result_cd",
  "result_msg",
  "html_valid",
  "dur",
  "timestamp",
] as const satisfies (keyof Hit)[];

export type LogColumn = (typeof COLUMNS)[number];

export const RESULT = {
  noConnection: -1,
  connectionLost: -11,
  timeout: -12,
  otherHost: -13,
  badLocation: -14,
  noLocation: -15,
} as const;

export function isFailure({ result_cd }: Pick<Hit, "result_cd">): boolean {
  return result_cd < 100 || result_cd >= 400;
}

/** The path that a hit asked for, without its query. */
export function pageOf({ path }: Hit): string {
  return withoutQuery(path);
}

/**
 * The page, without its query, at which a hit's redirects ended. If they left the host, the page that
 * was asked for.
 */
export function landingOf({ path, redirect }: Hit): string {
  const last = redirect.slice(redirect.lastIndexOf(";") + 1);
  return withoutQuery(last.startsWith("/") ? last : path);
}

export function timestampOf(epochMs: number): string {
  return new Date(epochMs).toISOString().slice(0, "YYYY-MM-DD HH:MM:SS".length).replace("T", " ");
}

export function epochMsOf(timestamp: string): number {
  return Date.parse(`${timestamp.replace(" ", "T")}Z`);
}

/** The line ends in a line feed without a carriage return, for the sake of `cut`, `awk` and `tail -f`. */
export function logLine(hit: Hit): string {
  return csvRow(COLUMNS.map((column) => hit[column])).replace(/\r\n$/, "\n");
}
