// Hits are stored a thousand to a row, as JSON. Every question reads all of a log's hits anyway,
// and Cloudflare counts and bills each row that is written.

import { COLUMNS, isFailure } from "../../model/walk/hit.ts";
import { type LogReading, readLog } from "../../model/walk/read/read-log.ts";
import type { Hit, StoredWalk } from "../../model/walk/schema.ts";

const MOST_HITS = 1000;
/** A character is at most three bytes and one hit adds at most 600 kB, which keeps a row under its 2 MB. */
const FULL_CHARACTERS = 400_000;

type Packed = [number, string, string, string, string, number, string, 0 | 1 | null, number, string];
type LogTotals = Pick<StoredWalk, "samples" | "errors" | "from" | "to">;

/** Throws at a log's first bad line, so call it in a transaction. */
export function storeHits(sql: SqlStorage, walk: string, log: string, reading: LogReading): LogTotals {
  const totals = { samples: 0, errors: 0, from: "", to: "" };
  const chunk: string[] = [];
  let characters = 0;
  let place = 0;
  function flush(): void {
    sql.exec("INSERT INTO chunks VALUES (?, ?, ?)", walk, place++, `[${chunk.splice(0).join(",")}]`);
    characters = 0;
  }
  function take(hit: Hit): void {
    totals.samples++;
    if (isFailure(hit)) totals.errors++;
    if (!totals.from || hit.timestamp < totals.from) totals.from = hit.timestamp;
    if (hit.timestamp > totals.to) totals.to = hit.timestamp;

    const packed = JSON.stringify(COLUMNS.map((column) => hit[column]));
    characters += packed.length;
    if (chunk.push(packed) === MOST_HITS || characters >= FULL_CHARACTERS) flush();
  }
  readLog(log, take, reading);
  if (chunk.length > 0) flush();
  return totals;
}

/** Each chunk is read by its own query, so that no cursor is open while other calls write during an export. */
export function* readHits(sql: SqlStorage, walk: string): Generator<Hit> {
  const query = "SELECT hits FROM chunks WHERE dataset = ? AND place = ?";
  for (let place = 0; ; place++) {
    const [chunk] = sql.exec<{ hits: string }>(query, walk, place).toArray();
    if (!chunk) return;
    yield* JSON.parse(chunk.hits).map(unpack);
  }
}

function unpack(packed: Packed): Hit {
  const [seq, path, form, redirect, prevpath, result_cd, result_msg, html_valid, dur, timestamp] = packed;
  return { seq, path, form, redirect, prevpath, result_cd, result_msg, html_valid, dur, timestamp };
}
