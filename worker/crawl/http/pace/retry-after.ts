import type { Answer } from "../client.ts";

/** Whole seconds or an HTTP date. The oldest date format names no zone, and means GMT. */
export function retryAfterMs(answer: Pick<Answer, "header">, now: number): number | undefined {
  const value = answer.header("retry-after")?.trim();
  if (!value) return undefined;
  if (/^\d+(\.\d+)?$/.test(value)) return Number(value) * 1000;
  const date = /[a-z]/i.test(value) ? Date.parse(/GMT$/.test(value) ? value : `${value} GMT`) : Number.NaN;
  return Number.isNaN(date) ? undefined : Math.max(0, date - now);
}
