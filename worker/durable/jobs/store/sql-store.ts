import type { Commit, CrawlData, End, IdleTest, Start, Store } from "../../../model/store/crawl-data.ts";
import { type Entry, type Id, isSettled, type Lane } from "../../../model/store/entry.ts";
import { toRow } from "../../../model/store/events.ts";
import { waitsIn } from "../../../model/store/queues.ts";
import { withExtractAsField } from "../../../model/store/stored-extract.ts";
import { readValue, writeValue } from "../../named-values.ts";
import { IdleTargets } from "./idle-targets.ts";
import { insertPages, type NewPage } from "./page-list.ts";
import { type Checkpoint, JobTables, SqlCrawlData } from "./sql-crawl-data.ts";

const EMPTY: Checkpoint = {
  commits: 0,
  size: 0,
  nodeCount: 0,
  lastTurn: 0,
  waiting: { pages: 0, sitemaps: 0, listed: 0, resources: 0 },
};

/** Commits are saved together once there is this much of them. A crash only makes the crawl repeat the unsaved ones. */
const SAVED_AT = { commits: 32, bytes: 500_000, entries: 2000 };

type Storage = Pick<DurableObjectStorage, "sql" | "transactionSync">;

/** A store over a Durable Object's SQLite, whose tables `JOB_SCHEMA` made. */
export class SqlStore extends SqlCrawlData implements Store {
  readonly #storage: Storage;
  #saved: Checkpoint;
  #newPages: NewPage[] = [];
  #idle = new IdleTargets();

  constructor(storage: Storage) {
    const checkpoint = readValue<Checkpoint>(storage.sql, "checkpoint") ?? EMPTY;
    const start = withExtractAsField(readValue<Start>(storage.sql, "start"));
    super(new JobTables(storage.sql, checkpoint.size), start, checkpoint);
    this.#storage = storage;
    this.#saved = checkpoint;
  }

  get lastTurn(): number {
    return this.checkpoint.lastTurn;
  }

  /** Changes with every commit, and when the crawl ends. */
  get revision(): string {
    return `${this.checkpoint.commits} ${this.end?.stop}`;
  }

  snapshot(): CrawlData {
    this.save();
    return new SqlCrawlData(this.tables, this.start, this.checkpoint);
  }

  override entries(): Iterable<Entry> {
    return this.snapshot().entries();
  }

  override nodes(): Iterable<Entry> {
    return this.snapshot().nodes();
  }

  idleTarget(url: string, fragment: string, isIdle: IdleTest): Id | undefined {
    const ids = this.tables.indexes.urls.candidates(url);
    for (const id of ids) if (this.#idle.has(id, url, fragment)) return id;
    const entry = ids.length > 0 ? this.find(url) : undefined;
    if (!entry || !isIdle(entry, fragment)) return undefined;
    this.#idle.add(entry, fragment);
    return entry.id;
  }

  pending(lane: Lane, afterTurn: number, limit: number): Entry[] {
    const { entries, indexes } = this.tables;
    return entries.getAll(indexes.queues.lanes[lane].after(afterTurn, limit)).map(({ entry }) => entry);
  }

  pendingCount(lane: Lane): number {
    return this.checkpoint.waiting[lane];
  }

  begin(start: Start, first: Commit): void {
    this.start = start;
    this.apply(first);
    this.save();
  }

  apply(commit: Commit): void {
    const { entries, log } = this.tables;
    const { end, waiting, ...counts } = this.checkpoint;
    const next: Checkpoint = { ...counts, commits: counts.commits + 1, waiting: { ...waiting } };
    for (const entry of commit.entries) this.#put(entry, next);
    this.#putReading(commit);
    const page = commit.entries.find(
      (entry) => entry.node === counts.nodeCount || (entry.id === commit.reading?.id && isStandIn(entry)),
    );
    if (page) {
      const parent = page.depth === null || page.parent === null ? null : entries.get(page.parent).entry.node;
      this.#newPages.push({ entry: page, title: commit.reading?.content.title ?? "", parent });
      if (page.node === counts.nodeCount) next.nodeCount++;
    }
    this.checkpoint = next;

    const isMuch = log.unsavedBytes >= SAVED_AT.bytes || entries.unsavedCount >= SAVED_AT.entries;
    if (isMuch || next.commits - this.#saved.commits >= SAVED_AT.commits) this.save();
  }

  finish(end: End): void {
    // The graph is made next, and needs the memory.
    this.#idle = new IdleTargets();
    this.checkpoint = { ...this.checkpoint, end };
    this.save();
  }

  /** Writes all commits so far, in one transaction. Call it before reading the tables by SQL. */
  save(): void {
    if (this.#saved === this.checkpoint) return;
    const { sql, entries, log } = this.tables;
    this.#storage.transactionSync(() => {
      if (this.start && this.#saved === EMPTY) writeValue(sql, "start", this.start);
      entries.save(this.size);
      log.save();
      insertPages(sql, this.#newPages, this.start?.options.accept);
      writeValue(sql, "checkpoint", this.checkpoint);
    });
    entries.saved();
    log.saved();
    this.#newPages = [];
    this.#saved = this.checkpoint;
  }

  #put(entry: Entry, next: Checkpoint): void {
    const { entries, indexes } = this.tables;
    const before = entry.id < this.size ? entries.get(entry.id) : undefined;
    const settled = isSettled(entry) ? before?.settled || next.commits : 0;
    entries.put({ entry, settled, values: before ? before.values : {} });
    if (!before) indexes.urls.add(entry);
    indexes.queues.update(entry, before?.entry);
    this.#idle.forget(entry.id);

    const [from, to] = [waitsIn(before?.entry), waitsIn(entry)];
    if (from) next.waiting[from]--;
    if (to) next.waiting[to]++;
    next.size = Math.max(next.size, entry.id + 1);
    next.lastTurn = Math.max(next.lastTurn, entry.turn);
  }

  #putReading({ reading, artifacts }: Commit): void {
    if (!reading) return;
    const { entries, log } = this.tables;
    const texts = {
      content: JSON.stringify(reading.content),
      links: JSON.stringify(reading.links.map(toRow)),
      ...artifacts,
    };
    const values = Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, log.append(text)]));
    entries.put({ ...entries.get(reading.id), values });
  }
}

function isStandIn({ node, outcome }: Entry): boolean {
  return node !== null && outcome.kind === "failure" && outcome.cause === "stand-in";
}
