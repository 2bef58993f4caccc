import { type Hit, isFailure, landingOf, withoutQuery } from "./hit.ts";

/** What hits can be filtered and grouped on: a column of the log, or something that follows from one. */
export interface Field {
  label: string;
  kind: "text" | "number" | "time";
  of(hit: Hit): string | number | null;
}

const timePart = (label: string, pattern: string): Field => ({
  label,
  kind: "time",
  of: ({ timestamp }) => timestamp.slice(0, pattern.length),
});

const prefix = (label: string, segments: number): Field => ({
  label,
  kind: "text",
  of: ({ path }) =>
    withoutQuery(path)
      .split("/", segments + 1)
      .join("/"),
});

export const FIELDS = {
  page: { label: "Page", kind: "text", of: ({ path }) => withoutQuery(path) },
  path: { label: "Path with query", kind: "text", of: ({ path }) => path },
  landing: { label: "Page after redirects", kind: "text", of: landingOf },
  prefix: prefix("Path prefix, 1 level", 1),
  prefix2: prefix("Path prefix, 2 levels", 2),
  prefix3: prefix("Path prefix, 3 levels", 3),
  prevpath: { label: "Linked from", kind: "text", of: ({ prevpath }) => prevpath },
  redirect: { label: "Redirect", kind: "text", of: ({ redirect }) => redirect },
  form: { label: "Form", kind: "text", of: ({ form }) => form },
  result_cd: { label: "Result code", kind: "number", of: ({ result_cd }) => result_cd },
  result_msg: { label: "Result message", kind: "text", of: ({ result_msg }) => result_msg },
  failed: { label: "Failed (1 or 0)", kind: "number", of: (hit) => Number(isFailure(hit)) },
  html_valid: { label: "Valid HTML (1 or 0)", kind: "number", of: ({ html_valid }) => html_valid },
  dur: { label: "Duration (seconds)", kind: "number", of: ({ dur }) => dur },
  seq: { label: "Hit number", kind: "number", of: ({ seq }) => seq },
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
