import { isFailure, type LogColumn, landingOf, pageOf } from "./hit.ts";
import type { Hit } from "./schema.ts";

/** What hits can be filtered and grouped on: a column of the log, or something that follows from one. */
export interface Field {
  label: string;
  kind: "text" | "number" | "time";
  of(hit: Hit): string | number | null;
}

const column = (label: string, kind: Field["kind"], name: LogColumn): Field => ({
  label,
  kind,
  of: (hit) => hit[name],
});

const timePart = (label: string, pattern: string): Field => ({
  label,
  kind: "time",
  of: ({ timestamp }) => timestamp.slice(0, pattern.length),
});

const prefix = (label: string, segments: number): Field => ({
  label,
  kind: "text",
  of: (hit) =>
    pageOf(hit)
      .split("/", segments + 1)
      .join("/"),
});

export const FIELDS = {
  page: { label: "Page", kind: "text", of: pageOf },
  path: column("Path with query", "text", "path"),
  landing: { label: "Page after redirects", kind: "text", of: landingOf },
  prefix: prefix("Path prefix, 1 level", 1),
  prefix2: prefix("Path prefix, 2 levels", 2),
  prefix3: prefix("Path prefix, 3 levels", 3),
  prevpath: column("Linked from", "text", "prevpath"),
  redirect: column("Redirect", "text", "redirect"),
  form: column("Form", "text", "form"),
  result_cd: column("Result code", "number", "result_cd"),
  result_msg: column("Result message", "text", "result_msg"),
  failed: { label: "Failed (1 or 0)", kind: "number", of: (hit) => Number(isFailure(hit)) },
  html_valid: column("Valid HTML (1 or 0)", "number", "html_valid"),
  dur: column("Duration (seconds)", "number", "dur"),
  seq: column("Hit number", "number", "seq"),
  timestamp: timePart("Time", "YYYY-MM-DD HH:MM:SS"),
  minute: timePart("Minute", "YYYY-MM-DD HH:MM"),
  hour: timePart("Hour", "YYYY-MM-DD HH"),
  day: timePart("Day", "YYYY-MM-DD"),
} satisfies Record<string, Field>;

export type FieldName = keyof typeof FIELDS;

export const FIELD_NAMES = Object.keys(FIELDS) as [FieldName, ...FieldName[]];

export function isFieldName(name: string): name is FieldName {
  return Object.hasOwn(FIELDS, name);
}
