import { PENDING } from "../../../crawl/frontier/commit-builder.ts";
import type { CrawlData, End, Start } from "../../../model/store/crawl-data.ts";
import type { Content, Entry, Id, Lane, Link } from "../../../model/store/entry.ts";
import { fromRow, type LinkRow } from "../../../model/store/events.ts";
import { urlKey } from "../../../model/url/url-key.ts";
import { type EntryRow, fromEntryRow, joined, ROWS_PER_QUERY } from "./entry-row.ts";
import { readArtifact, readField } from "./parts.ts";
import { artifactIn, type StoredContent, upgraded } from "./version-1.ts";

/** The counts that go with the tables, written in the same transaction. */
export interface Checkpoint {
  commits: number;
  size: number;
  nodeCount: number;
  lastTurn: number;
  waiting: Record<Lane, number>;
  end?: End;
}

const SETTLED_ROW = "'[' || coalesce(settled, 0) || ',' || row || ']'";

/** A crawl's data as it stood at one checkpoint. Later commits do not show, so a graph can be streamed while the crawl goes on. */
export class SqlCrawlData implements CrawlData {
  start: Start | undefined;
  protected checkpoint: Checkpoint;
  protected readonly sql: SqlStorage;

  constructor(sql: SqlStorage, start: Start | undefined, checkpoint: Checkpoint) {
    this.sql = sql;
    this.start = start;
    this.checkpoint = checkpoint;
  }

  get end(): End | undefined {
    return this.checkpoint.end;
  }

  get size(): number {
    return this.checkpoint.size;
  }

  get nodeCount(): number {
    return this.checkpoint.nodeCount;
  }

  entries(): Iterable<Entry> {
    const rows = "SELECT settled, row FROM entries WHERE id >= ? AND id < ? ORDER BY id";
    return this.#ranges(rows, this.size);
  }

  nodes(): Iterable<Entry> {
    const rows =
      "SELECT settled, row FROM pages p JOIN entries e ON e.id = p.entry WHERE p.id >= ? AND p.id < ? ORDER BY p.id";
    return this.#ranges(rows, this.nodeCount);
  }

  entry(id: Id): Entry {
    const [row] = joined<[number, EntryRow]>(this.sql, `SELECT ${SETTLED_ROW} FROM entries WHERE id = ?`, id);
    if (!row) throw new RangeError(`There is no entry ${id}`);
    return this.#asItWas(row);
  }

  find(url: string): Entry | undefined {
    const query = `SELECT ${SETTLED_ROW} FROM entries WHERE key = ? AND id < ?`;
    const [row] = joined<[number, EntryRow]>(this.sql, query, urlKey(url), this.size);
    return row && this.#asItWas(row);
  }

  content(id: Id): Content | undefined {
    const stored = readField<StoredContent>(this.sql, id, "content");
    return stored && upgraded(stored);
  }

  links(id: Id): Link[] {
    return readField<LinkRow[]>(this.sql, id, "links")?.map(fromRow) ?? [];
  }

  artifact(id: Id, name: string): string | undefined {
    return readArtifact(this.sql, id, name) ?? artifactIn(this.content(id) ?? {}, name);
  }

  /** No cursor stays open between ranges, so a reader may pause. */
  *#ranges(rows: string, count: number): Generator<Entry> {
    const query = `SELECT group_concat(${SETTLED_ROW}) FROM (${rows})`;
    for (let from = 0; from < count; from += ROWS_PER_QUERY) {
      const range = joined<[number, EntryRow]>(this.sql, query, from, Math.min(from + ROWS_PER_QUERY, count));
      for (const row of range) yield this.#asItWas(row);
    }
  }

  /** An entry that was settled after the checkpoint is shown as still pending. */
  #asItWas([settled, row]: [number, EntryRow]): Entry {
    const entry = fromEntryRow(row);
    return settled > this.checkpoint.commits ? { ...entry, outcome: PENDING, node: null } : entry;
  }
}
