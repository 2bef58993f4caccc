// A row holds 2 MB at most, and a page's links or an artifact can take more, so values are stored in parts.

import { concat } from "../../../crawl/http/exchange.ts";
import type { Artifacts } from "../../../model/store/crawl-data.ts";
import type { Id } from "../../../model/store/entry.ts";

const PART_BYTES = 1_000_000;

/**
 * In the table `parts`, each entry owns a range of row ids, which finds its parts in order with no index
 * to write. Stored jobs depend on these numbers: anything more that a page gives must be an artifact.
 */
const ROWS_PER_ENTRY = 1024;
const FIRST_ROW = { content: 0, links: 512 };
const ROWS_PER_FIELD = 512;
type Field = keyof typeof FIRST_ROW;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export function writeField(sql: SqlStorage, id: Id, field: Field, value: unknown): void {
  const first = id * ROWS_PER_ENTRY + FIRST_ROW[field];
  for (const [part, bytes] of split(encoder.encode(JSON.stringify(value))))
    sql.exec("INSERT INTO parts VALUES (?, ?)", first + part, bytes);
}

export function deleteFields(sql: SqlStorage, id: Id): void {
  sql.exec("DELETE FROM parts WHERE id >= ? AND id < ?", id * ROWS_PER_ENTRY, (id + 1) * ROWS_PER_ENTRY);
}

export function readField<Value>(sql: SqlStorage, id: Id, field: Field): Value | undefined {
  const first = id * ROWS_PER_ENTRY + FIRST_ROW[field];
  const json = join(
    sql.exec("SELECT bytes FROM parts WHERE id >= ? AND id < ?", first, first + ROWS_PER_FIELD),
  );
  return json && JSON.parse(json);
}

export function writeArtifacts(sql: SqlStorage, id: Id, artifacts: Artifacts): void {
  sql.exec("DELETE FROM artifacts WHERE entry = ?", id);
  for (const [name, text] of Object.entries(artifacts)) {
    for (const [part, bytes] of split(encoder.encode(text)))
      sql.exec("INSERT INTO artifacts VALUES (?, ?, ?, ?)", id, name, part, bytes);
  }
}

export function readArtifact(sql: SqlStorage, id: Id, name: string): string | undefined {
  return join(sql.exec("SELECT bytes FROM artifacts WHERE entry = ? AND name = ? ORDER BY part", id, name));
}

export function* split(bytes: Uint8Array): Generator<[part: number, bytes: Uint8Array]> {
  for (let part = 0; part === 0 || part * PART_BYTES < bytes.length; part++) {
    yield [part, bytes.subarray(part * PART_BYTES, (part + 1) * PART_BYTES)];
  }
}

function join(rows: ReturnType<SqlStorage["exec"]>): string | undefined {
  const parts = Array.from(rows.raw<[ArrayBuffer]>(), ([bytes]) => new Uint8Array(bytes));
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  return parts.length === 0 ? undefined : decoder.decode(concat(parts, length));
}
