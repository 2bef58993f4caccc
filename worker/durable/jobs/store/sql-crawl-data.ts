import { PENDING } from "../../../crawl/frontier/commit-builder.ts";
import type { CrawlData, End, Start } from "../../../model/store/crawl-data.ts";
import type { Content, Entry, Id, Lane, Link } from "../../../model/store/entry.ts";
import { fromRow } from "../../../model/store/events.ts";
import { Queues, waitsIn } from "../../../model/store/queues.ts";
import { urlKey } from "../../../model/url/url-key.ts";
import { EntryTable, type StoredEntry } from "./entry-table.ts";
import { entriesOfPages } from "./page-list.ts";
import { earlierValue, upgraded } from "./schema.ts";
import { UrlIndex } from "./url-index.ts";
import { ValueLog } from "./value-log.ts";

interface Indexes {
  urls: UrlIndex;
  queues: Queues;
}

/** What a store shares with its snapshots. */
export class JobTables {
  readonly sql: SqlStorage;
  readonly entries: EntryTable;
  readonly log: ValueLog;
  readonly #size: number;
  #indexes: Indexes | undefined;

  /** `size` is the number of entries in storage. */
  constructor(sql: SqlStorage, size: number) {
    this.sql = sql;
    this.entries = new EntryTable(sql);
    this.log = new ValueLog(sql);
    this.#size = size;
  }

  /** These live in memory alone. They are made from the entries when first needed, which is before any changes. */
  get indexes(): Indexes {
    if (this.#indexes) return this.#indexes;
    const [urls, queues] = [new UrlIndex(), new Queues()];
    const waiting: [turn: number, id: Id, queue: Queues["lanes"]["pages"]][] = [];
    for (const { entry } of this.entries.first(this.#size)) {
      urls.add(entry);
      const lane = waitsIn(entry);
      if (lane) waiting.push([entry.turn, entry.id, queues.lanes[lane]]);
    }
    for (const [turn, id, queue] of waiting.sort(([a], [b]) => a - b)) queue.add(id, turn);
    this.#indexes = { urls, queues };
    return this.#indexes;
  }
}

const PAGES_AT_ONCE = 96;

/** The counts that go with the tables, written in the same transaction. */
export interface Checkpoint {
  commits: number;
  size: number;
  nodeCount: number;
  lastTurn: number;
  waiting: Record<Lane, number>;
  end?: End;
}

/** A crawl's data as it stood at one checkpoint. Later commits do not show, so a graph can be streamed while the crawl goes on. */
export class SqlCrawlData implements CrawlData {
  start: Start | undefined;
  protected checkpoint: Checkpoint;
  protected readonly tables: JobTables;

  constructor(tables: JobTables, start: Start | undefined, checkpoint: Checkpoint) {
    this.tables = tables;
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

  *entries(): Iterable<Entry> {
    for (const stored of this.tables.entries.first(this.size)) yield this.#asItWas(stored);
  }

  *nodes(): Iterable<Entry> {
    const { nodeCount, tables } = this;
    for (let from = 0; from < nodeCount; from += PAGES_AT_ONCE) {
      const ids = entriesOfPages(tables.sql, from, Math.min(from + PAGES_AT_ONCE, nodeCount));
      for (const stored of tables.entries.getAll(ids)) yield this.#asItWas(stored);
    }
  }

  entry(id: Id): Entry {
    return this.#asItWas(this.tables.entries.get(id));
  }

  find(url: string): Entry | undefined {
    const ids = this.tables.indexes.urls.candidates(url).filter((id) => id < this.size);
    return ids.map((id) => this.entry(id)).find((entry) => urlKey(entry.url) === urlKey(url));
  }

  content(id: Id): Content | undefined {
    const json = this.#value(id, "content");
    return json === undefined ? undefined : upgraded(JSON.parse(json));
  }

  links(id: Id): Link[] {
    return JSON.parse(this.#value(id, "links") ?? "[]").map(fromRow);
  }

  artifact(id: Id, name: string): string | undefined {
    return this.#value(id, name);
  }

  #value(id: Id, name: string): string | undefined {
    if (id < 0 || id >= this.size) return undefined;
    const { sql, entries, log } = this.tables;
    const { values } = entries.get(id);
    return values ? values[name] && log.read(values[name]) : earlierValue(sql, id, name);
  }

  /** An entry that was settled after the checkpoint is shown as still pending. */
  #asItWas({ entry, settled }: StoredEntry): Entry {
    return settled > this.checkpoint.commits ? { ...entry, outcome: PENDING, node: null } : entry;
  }
}
