import { concat } from "../../../crawl/http/exchange.ts";
import type { Id } from "../../../model/store/entry.ts";

/** A row holds 2 MB at most, and a page's links can take more. */
const PART_BYTES = 1_000_000;

/**
 * Each value has a range of this many row ids, so its parts are found in order without an index.
 * The ids also depend on the number of FIELDS: a change to either would break stored jobs.
 */
const MOST_PARTS = 512;
const FIELDS = ["content", "links"] as const;
type Field = (typeof FIELDS)[number];

const encoder = new TextEncoder();
const decoder = new TextDecoder();

function firstPart(id: Id, field: Field): number {
  return (id * FIELDS.length + FIELDS.indexOf(field)) * MOST_PARTS;
}

export function writeParts(sql: SqlStorage, id: Id, field: Field, value: unknown): void {
  const bytes = encoder.encode(JSON.stringify(value));
  for (let part = 0; part * PART_BYTES < bytes.length; part++) {
    const slice = bytes.subarray(part * PART_BYTES, (part + 1) * PART_BYTES);
    sql.exec("INSERT INTO parts VALUES (?, ?)", firstPart(id, field) + part, slice);
  }
}

export function deleteParts(sql: SqlStorage, id: Id): void {
  sql.exec(
    "DELETE FROM parts WHERE id >= ? AND id < ?",
    firstPart(id, "content"),
    firstPart(id + 1, "content"),
  );
}

export function readParts<Value>(sql: SqlStorage, id: Id, field: Field): Value | undefined {
  const first = firstPart(id, field);
  const rows = sql
    .exec("SELECT bytes FROM parts WHERE id >= ? AND id < ?", first, first + MOST_PARTS)
    .raw<[ArrayBuffer]>();
  const parts = Array.from(rows, ([bytes]) => new Uint8Array(bytes));
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  return length === 0 ? undefined : JSON.parse(decoder.decode(concat(parts, length)));
}
