import { markedForExcel } from "../model/csv/write.ts";
import { decodeFile } from "../model/decode.ts";
import { FORMATS } from "../model/exports/formats.ts";
import { viewOf } from "../model/graph/graph.ts";
import { Refusal } from "../model/problem.ts";
import { type ComparisonOrder, compare, sortComparison } from "../model/walk/comparison.ts";
import { matcherOf } from "../model/walk/filter.ts";
import { COLUMNS, isFailure, logLine } from "../model/walk/hit.ts";
import { overviewOf } from "../model/walk/overview.ts";
import { type LogReading, readLog } from "../model/walk/read/read-log.ts";
import type { GroupComparison, GroupSummary, Hit, Overview, StoredWalk } from "../model/walk/schema.ts";
import { type HitOrder, hitsOf } from "../model/walk/sorted-hits.ts";
import { summarise } from "../model/walk/summary.ts";
import type { SavedView, WalkView } from "../model/walk/view.ts";
import { walkGraph } from "../model/walk/walk-graph.ts";
import { type Listing, listArray, listing, listRows, offsetOf, type Paging } from "./listing.ts";
import { migrate } from "./migrate.ts";
import { type Remote, RemoteObject, remote } from "./rpc.ts";
import { textStream } from "./text-stream.ts";

/** More groups than this would not fit in a Worker's memory. */
const MOST_GROUPS = 100_000;
/** A graph's nodes need a host, which a log does not have. */
const UNKNOWN_HOST = "walk.invalid";

/** The tables call a walk a dataset. */
const WALKS_SCHEMA = [
  `CREATE TABLE datasets (place INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, record TEXT NOT NULL);
   CREATE TABLE chunks (dataset TEXT NOT NULL, place INTEGER NOT NULL, hits TEXT NOT NULL, UNIQUE (dataset, place));
   CREATE TABLE views (id TEXT PRIMARY KEY, name TEXT NOT NULL UNIQUE COLLATE NOCASE, record TEXT NOT NULL);`,
];

type Bytes = ReadableStream<Uint8Array>;
type ComparisonQuery = Omit<WalkView, "sort" | "reverse"> & Paging & { sort?: ComparisonOrder };

interface WalkUpload
  extends Pick<StoredWalk, "name" | "host" | "description">,
    Pick<LogReading, "dateOrder"> {
  id?: string;
}

export function walksOf(env: Env): Remote<Walks> {
  return remote(env.WALKS, "walks");
}

/**
 * The one object that stores all uploaded logs and saved views. It also analyses the logs, so that only results
 * are sent to the Worker. A user's filter never becomes SQL: it is applied to the hits after they are read.
 */
export class Walks extends RemoteObject {
  readonly #sql = this.ctx.storage.sql;
  /** The uploads whose logs are still arriving, by id. */
  readonly #arriving = new Map<string, AbortController>();

  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env);
    migrate(ctx.storage, WALKS_SCHEMA);
  }

  /** Stores the whole log, or nothing if any line is bad. */
  async add(log: Bytes, { id = crypto.randomUUID(), dateOrder, ...about }: WalkUpload): Promise<StoredWalk> {
    if (this.#arriving.has(id) || this.#find(id)) {
      // A client that is cut off while it still sends would never see the error.
      for await (const _ of log);
      throw new Refusal(409, "Another walk has that id.");
    }
    const upload = new AbortController();
    this.#arriving.set(id, upload);
    const bytes = await new Response(log).bytes().finally(() => this.#arriving.delete(id));
    if (upload.signal.aborted) throw new Refusal(409, "The walk was deleted while its log was arriving.");

    const text = decodeFile(bytes);
    return this.ctx.storage.transactionSync(() => {
      const totals = storeHits(this.#sql, id, text, { dateOrder });
      const walk = { id, ...about, ...totals, createdAt: new Date().toISOString() };
      this.#sql.exec("INSERT INTO datasets (id, record) VALUES (?, ?)", id, JSON.stringify(walk));
      return walk;
    });
  }

  /** Newest first. */
  list(paging: Paging): Listing<StoredWalk> {
    return this.#list("datasets", "place DESC", paging);
  }

  walk(id: string): StoredWalk {
    const walk = this.#find(id);
    if (!walk) throw new Refusal(404, "There is no such walk. It may have been deleted.");
    return walk;
  }

  /** Also cancels the import of a walk whose log is still arriving. */
  remove(id: string): void {
    const upload = this.#arriving.get(id);
    if (upload) upload.abort();
    else this.walk(id);
    this.ctx.storage.transactionSync(() => {
      this.#sql.exec("DELETE FROM chunks WHERE dataset = ?", id);
      this.#sql.exec("DELETE FROM datasets WHERE id = ?", id);
    });
  }

  summary(id: string, query: WalkView & Paging): Listing<GroupSummary> {
    const groups = this.#summarise(id, query, MOST_GROUPS);
    return listArray(query.reverse ? groups.reverse() : groups, query);
  }

  comparison(a: string, b: string, { sort, ...query }: ComparisonQuery): Listing<GroupComparison> {
    const summaryOf = (id: string): GroupSummary[] => this.#summarise(id, query, MOST_GROUPS / 2);
    const rows = compare(summaryOf(a), summaryOf(b));
    return listArray(sort ? sortComparison(rows, sort) : rows, query);
  }

  overview(id: string, where: string[]): Overview {
    return overviewOf(this.#reader(id, where));
  }

  hits(id: string, query: Paging & { where: string[]; sort: HitOrder }): Listing<Hit> {
    const offset = offsetOf(query.cursor);
    const { hits, total } = hitsOf(this.#reader(id, query.where), query.sort, offset, query.limit);
    return listing(hits, offset, total);
  }

  log(id: string, where: string[], forExcel: boolean): Bytes {
    const lines = linesOf(this.#reader(id, where)());
    return textStream(forExcel ? markedForExcel(lines) : lines);
  }

  graph(id: string, where: string[]): Bytes {
    const host = this.walk(id).host ?? UNKNOWN_HOST;
    return textStream(FORMATS.json.write(viewOf(walkGraph(this.#reader(id, where)(), host))));
  }

  views(paging: Paging): Listing<SavedView> {
    return this.#list("views", "name", paging);
  }

  /** Takes the place of the view whose id is `renames`, and with `replace`, of any other of the same name. */
  saveView(
    view: Omit<SavedView, "id">,
    { replace, renames }: { replace: boolean; renames?: string },
  ): SavedView {
    // A filter that makes no sense is refused now, not each time the view is opened.
    matcherOf(view.where);
    const namesake = this.#record<SavedView>("SELECT record FROM views WHERE name = ?", view.name);
    if (namesake && namesake.id !== renames && !replace)
      throw new Refusal(
        409,
        `A view named “${namesake.name}” is saved already. Replace it, or choose another name.`,
      );

    const id = namesake?.id ?? crypto.randomUUID();
    const saved = { id, ...view };
    this.ctx.storage.transactionSync(() => {
      if (renames) this.#sql.exec("DELETE FROM views WHERE id = ?", renames);
      this.#sql.exec("INSERT OR REPLACE INTO views VALUES (?, ?, ?)", id, view.name, JSON.stringify(saved));
    });
    return saved;
  }

  removeView(id: string): void {
    const removed = this.#record("DELETE FROM views WHERE id = ? RETURNING record", id);
    if (!removed) throw new Refusal(404, "There is no such view. It may have been deleted.");
  }

  #find(id: string): StoredWalk | undefined {
    return this.#record("SELECT record FROM datasets WHERE id = ?", id);
  }

  #summarise(id: string, { where, groupBy, sort }: WalkView, mostGroups: number): GroupSummary[] {
    return summarise(this.#reader(id, where)(), groupBy, sort, mostGroups);
  }

  /** Gives the function that reads a log's matching hits from the start. */
  #reader(id: string, where: string[]): () => Iterable<Hit> {
    const matches = matcherOf(where);
    this.walk(id);
    return () => this.#matching(id, matches);
  }

  *#matching(id: string, matches: (hit: Hit) => boolean): Generator<Hit> {
    for (const hit of readHits(this.#sql, id)) if (matches(hit)) yield hit;
    // This throws if the log was deleted meanwhile, so that a part of it is not mistaken for the whole.
    this.walk(id);
  }

  #list<Value>(table: string, order: string, paging: Paging): Listing<Value> {
    return listRows(this.#sql, { table, order }, paging, (row: { record: string }) => JSON.parse(row.record));
  }

  #record<Value>(query: string, key: string): Value | undefined {
    const [row] = this.#sql.exec<{ record: string }>(query, key).toArray();
    return row && JSON.parse(row.record);
  }
}

function* linesOf(hits: Iterable<Hit>): Generator<string> {
  for (const hit of hits) yield logLine(hit);
}

// Hits are stored a thousand to a row, as JSON. Every question reads all of a log's hits anyway,
// and Cloudflare counts and bills each row that is written.

const MOST_HITS = 1000;
/** A character is at most three bytes and one hit adds at most 600 kB, which keeps a row under its 2 MB. */
const FULL_CHARACTERS = 400_000;

type Packed = [number, string, string, string, string, number, string, 0 | 1 | null, number, string];
type LogTotals = Pick<StoredWalk, "samples" | "errors" | "from" | "to">;

/** Throws at a log's first bad line, so call it in a transaction. */
function storeHits(sql: SqlStorage, walk: string, log: string, reading: LogReading): LogTotals {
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
function* readHits(sql: SqlStorage, walk: string): Generator<Hit> {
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
