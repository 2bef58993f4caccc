import { concat } from "../../../crawl/http/body.ts";
import { addSteps } from "../../in-steps.ts";

/** Values share a row until it has this size, since each is read with the whole of its row. */
const SHARED_ROW_BYTES = 32_000;
/** A row holds 2 MB at most. */
const LARGEST_ROW_BYTES = 1_000_000;
/** Parsing this much takes about as long as a step of long work. An ordinary page has less. */
const BYTES_PER_STEP = 4000;

/** Where a value lies in the log, in bytes. */
export type Extent = [start: number, length: number];

interface LogRow {
  start: number;
  bytes: Uint8Array;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Bytes in parts that each fit a row. */
export function* rowsOf(bytes: Uint8Array): Generator<Uint8Array> {
  for (let at = 0; at < bytes.length; at += LARGEST_ROW_BYTES)
    yield bytes.subarray(at, at + LARGEST_ROW_BYTES);
}

/** Texts of any size, one after another in the table `log`. Nothing in it is ever changed. */
export class ValueLog {
  unsavedBytes = 0;
  readonly #sql: SqlStorage;
  #unsaved: LogRow[] = [];
  #end: number;
  /** Pages are mostly read in the order in which they were written. */
  #lastRead: LogRow | undefined;

  constructor(sql: SqlStorage) {
    this.#sql = sql;
    const query = "SELECT start + length(bytes) FROM log ORDER BY start DESC LIMIT 1";
    this.#end = sql.exec(query).raw<[number]>().next().value?.[0] ?? 0;
  }

  append(text: string): Extent {
    const [start, bytes] = [this.#end, encoder.encode(text)];
    this.#unsaved.push({ start, bytes });
    this.#end += bytes.length;
    this.unsavedBytes += bytes.length;
    return [start, bytes.length];
  }

  read([start, length]: Extent): string {
    addSteps(Math.floor(length / BYTES_PER_STEP));
    const parts: Uint8Array[] = [];
    for (let at = start; at < start + length; at += parts.at(-1)?.length ?? 0) {
      const row = this.#rowAt(at);
      parts.push(row.bytes.subarray(at - row.start, start + length - row.start));
    }
    return decoder.decode(concat(parts, length));
  }

  /** Call it within a transaction, and `saved` once that has succeeded. */
  save(): void {
    let start = this.#end - this.unsavedBytes;
    let shared: Uint8Array[] = [];
    let size = 0;
    for (const [at, { bytes }] of this.#unsaved.entries()) {
      shared.push(bytes);
      size += bytes.length;
      if (size < SHARED_ROW_BYTES && at < this.#unsaved.length - 1) continue;
      for (const row of rowsOf(concat(shared, size))) {
        this.#sql.exec("INSERT INTO log VALUES (?, ?)", start, row);
        start += row.length;
      }
      [shared, size] = [[], 0];
    }
  }

  saved(): void {
    this.#unsaved = [];
    this.unsavedBytes = 0;
  }

  #rowAt(at: number): LogRow {
    const holds = (row: LogRow): boolean => at >= row.start && at < row.start + row.bytes.length;
    const known = this.#lastRead && holds(this.#lastRead) ? this.#lastRead : this.#unsaved.find(holds);
    if (known) return known;
    const query = "SELECT start, bytes FROM log WHERE start <= ? ORDER BY start DESC LIMIT 1";
    const { start, bytes } = this.#sql.exec<{ start: number; bytes: ArrayBuffer }>(query, at).one();
    this.#lastRead = { start, bytes: new Uint8Array(bytes) };
    if (!holds(this.#lastRead)) throw new RangeError(`The log ends before byte ${at}`);
    return this.#lastRead;
  }
}
