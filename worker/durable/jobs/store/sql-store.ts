import type { Commit, CrawlData, End, Start, Store } from "../../../model/store/crawl-data.ts";
import { type Entry, isSettled, type Lane } from "../../../model/store/entry.ts";
import { toRow } from "../../../model/store/events.ts";
import { urlKey } from "../../../model/url/url-key.ts";
import { readValue, writeValue } from "../../named-values.ts";
import { type EntryRow, fromEntryRow, joined, ROWS_PER_QUERY, toEntryRow } from "./entry-row.ts";
import { insertPage } from "./page-list.ts";
import { deleteFields, writeArtifacts, writeField } from "./parts.ts";
import { type Checkpoint, SqlCrawlData } from "./sql-crawl-data.ts";

const EMPTY: Checkpoint = {
  commits: 0,
  size: 0,
  nodeCount: 0,
  lastTurn: 0,
  waiting: { pages: 0, sitemaps: 0, listed: 0, resources: 0 },
};

type Storage = Pick<DurableObjectStorage, "sql" | "transactionSync">;

/** A store over a Durable Object's SQLite, whose tables `JOB_SCHEMA` made. It holds only counts in memory. */
export class SqlStore extends SqlCrawlData implements Store {
  readonly #storage: Storage;

  constructor(storage: Storage) {
    super(storage.sql, readValue(storage.sql, "start"), readValue(storage.sql, "checkpoint") ?? EMPTY);
    this.#storage = storage;
  }

  get lastTurn(): number {
    return this.checkpoint.lastTurn;
  }

  /** Changes with every commit, and when the crawl ends. */
  get revision(): string {
    return `${this.checkpoint.commits} ${this.end?.stop}`;
  }

  snapshot(): CrawlData {
    return new SqlCrawlData(this.sql, this.start, this.checkpoint);
  }

  findAll(urls: string[]): (Entry | undefined)[] {
    const query = `SELECT group_concat('[' || wanted.key || ',' || row || ']')
      FROM json_each(?) wanted CROSS JOIN entries ON entries.key = wanted.value`;
    const found = new Array<Entry | undefined>(urls.length).fill(undefined);
    for (let from = 0; from < urls.length; from += ROWS_PER_QUERY) {
      const keys = JSON.stringify(urls.slice(from, from + ROWS_PER_QUERY).map(urlKey));
      for (const [at, row] of joined<[number, EntryRow]>(this.sql, query, keys))
        found[from + at] = fromEntryRow(row);
    }
    return found;
  }

  pending(lane: Lane, afterTurn: number, limit: number): Entry[] {
    const query = "SELECT row FROM entries WHERE lane = ? AND turn > ? ORDER BY turn LIMIT ?";
    const rows = this.sql.exec(query, lane, afterTurn, limit).raw<[string]>();
    return Array.from(rows, ([row]) => fromEntryRow(JSON.parse(row)));
  }

  pendingCount(lane: Lane): number {
    return this.checkpoint.waiting[lane];
  }

  begin(start: Start, first: Commit): void {
    this.#storage.transactionSync(() => {
      writeValue(this.sql, "start", start);
      this.checkpoint = this.#write(first, start);
    });
    this.start = start;
  }

  apply(commit: Commit): void {
    this.checkpoint = this.#storage.transactionSync(() => this.#write(commit, this.start));
  }

  finish(end: End): void {
    this.checkpoint = { ...this.checkpoint, end };
    writeValue(this.sql, "checkpoint", this.checkpoint);
  }

  #write({ entries, reading, artifacts }: Commit, start: Start | undefined): Checkpoint {
    const { end, waiting, ...counts } = this.checkpoint;
    const next: Checkpoint = { ...counts, commits: counts.commits + 1, waiting: { ...waiting } };
    for (const entry of entries) this.#put(entry, next);
    if (reading) {
      deleteFields(this.sql, reading.id);
      writeField(this.sql, reading.id, "content", reading.content);
      if (reading.links.length > 0) writeField(this.sql, reading.id, "links", reading.links.map(toRow));
      if (artifacts) writeArtifacts(this.sql, reading.id, artifacts);
    }
    const page = entries.find((entry) => entry.node === counts.nodeCount);
    if (page) {
      const parent = page.depth === null || page.parent === null ? null : this.entry(page.parent).node;
      insertPage(this.sql, page, { title: reading?.content.title ?? "", parent }, start?.options.accept);
      next.nodeCount++;
    }
    writeValue(this.sql, "checkpoint", next);
    return next;
  }

  #put(entry: Entry, next: Checkpoint): void {
    const lane = entry.outcome.kind === "pending" ? entry.lane : null;
    const settled = isSettled(entry) ? next.commits : null;
    const values = [lane, entry.turn, settled, JSON.stringify(toEntryRow(entry)), entry.id];
    if (entry.id < this.size) {
      const before = this.sql
        .exec<{ lane: Lane | null }>("SELECT lane FROM entries WHERE id = ?", entry.id)
        .one();
      if (before.lane) next.waiting[before.lane]--;
      const update =
        "UPDATE entries SET lane = ?1, turn = ?2, settled = iif(?3, coalesce(settled, ?3), NULL), row = ?4 WHERE id = ?5";
      this.sql.exec(update, ...values);
    } else {
      this.sql.exec(
        "INSERT INTO entries (lane, turn, settled, row, id, key) VALUES (?, ?, ?, ?, ?, ?)",
        ...values,
        urlKey(entry.url),
      );
    }
    if (lane) next.waiting[lane]++;
    next.size = Math.max(next.size, entry.id + 1);
    next.lastTurn = Math.max(next.lastTurn, entry.turn);
  }
}
