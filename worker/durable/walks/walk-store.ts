import { Refusal } from "../../model/problem.ts";
import type { Dataset, SavedView } from "../../model/walk/dataset.ts";
import { type Hit, isFailure } from "../../model/walk/hit.ts";
import { readLog } from "../../model/walk/read-log.ts";
import type { DateOrder } from "../../model/walk/read-time.ts";
import { type Listing, listRows, type Paging } from "../listing.ts";
import { migrate } from "../migrate.ts";
import { Chunker, unpack } from "./chunk.ts";

const MIGRATIONS = [
  `CREATE TABLE datasets (place INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, record TEXT NOT NULL);
   CREATE TABLE chunks (dataset TEXT NOT NULL, place INTEGER NOT NULL, hits TEXT NOT NULL, UNIQUE (dataset, place));
   CREATE TABLE views (id TEXT PRIMARY KEY, name TEXT NOT NULL UNIQUE COLLATE NOCASE, record TEXT NOT NULL);`,
];

export interface WalkUpload extends Pick<Dataset, "name" | "host" | "description"> {
  dateOrder?: DateOrder;
}

/** The tables of uploaded logs and saved views. A user's filter never becomes SQL: it is applied to the hits after they are read. */
export class WalkStore {
  readonly #storage: DurableObjectStorage;
  readonly #sql: SqlStorage;

  constructor(storage: DurableObjectStorage) {
    migrate(storage, MIGRATIONS);
    this.#storage = storage;
    this.#sql = storage.sql;
  }

  /** Stores the whole log, or nothing if any line is bad. */
  add(log: string, { dateOrder, ...about }: WalkUpload): Dataset {
    const totals = { samples: 0, errors: 0, from: "", to: "" };
    const dataset: Dataset = {
      id: crypto.randomUUID(),
      ...about,
      ...totals,
      createdAt: new Date().toISOString(),
    };
    let place = 0;
    const chunker = new Chunker((hits) => {
      this.#sql.exec("INSERT INTO chunks VALUES (?, ?, ?)", dataset.id, place++, hits);
    });
    const take = (sample: Hit): void => {
      chunker.add(sample);
      dataset.samples++;
      if (isFailure(sample)) dataset.errors++;
      if (!dataset.from || sample.timestamp < dataset.from) dataset.from = sample.timestamp;
      if (sample.timestamp > dataset.to) dataset.to = sample.timestamp;
    };
    this.#storage.transactionSync(() => {
      readLog(log, take, { dateOrder });
      chunker.flush();
      this.#sql.exec("INSERT INTO datasets (id, record) VALUES (?, ?)", dataset.id, JSON.stringify(dataset));
    });
    return dataset;
  }

  /** Newest first. */
  datasets(paging: Paging): Listing<Dataset> {
    return this.#list("datasets", "place DESC", paging);
  }

  dataset(id: string): Dataset {
    const [dataset] = this.#records<Dataset>("SELECT record FROM datasets WHERE id = ?", id);
    if (!dataset) throw new Refusal(404, "There is no such walk. It may have been deleted.");
    return dataset;
  }

  /** Each chunk is read by its own query, so that no cursor is open while other calls write during an export. */
  *samples(id: string): Generator<Hit> {
    for (let place = 0; ; place++) {
      const [chunk] = this.#sql
        .exec<{ hits: string }>("SELECT hits FROM chunks WHERE dataset = ? AND place = ?", id, place)
        .toArray();
      if (!chunk) break;
      yield* unpack(chunk.hits);
    }
    // This throws if the log was deleted meanwhile, so that a part of it is not mistaken for the whole.
    this.dataset(id);
  }

  remove(id: string): void {
    this.dataset(id);
    this.#storage.transactionSync(() => {
      this.#sql.exec("DELETE FROM chunks WHERE dataset = ?", id);
      this.#sql.exec("DELETE FROM datasets WHERE id = ?", id);
    });
  }

  /** Takes the place of any view of the same name. */
  saveView(view: Omit<SavedView, "id">): SavedView {
    const [namesake] = this.#records<SavedView>("SELECT record FROM views WHERE name = ?", view.name);
    const saved = { id: namesake?.id ?? crypto.randomUUID(), ...view };
    this.#sql.exec(
      "INSERT OR REPLACE INTO views VALUES (?, ?, ?)",
      saved.id,
      saved.name,
      JSON.stringify(saved),
    );
    return saved;
  }

  views(paging: Paging): Listing<SavedView> {
    return this.#list("views", "name", paging);
  }

  removeView(id: string): void {
    const removed = this.#records("DELETE FROM views WHERE id = ? RETURNING record", id);
    if (removed.length === 0) throw new Refusal(404, "There is no such view. It may have been deleted.");
  }

  #list<Value>(table: string, order: string, paging: Paging): Listing<Value> {
    const query = { columns: "record", table, order };
    return listRows(this.#sql, query, paging, ({ record }: { record: string }) => JSON.parse(record));
  }

  #records<Value>(query: string, ...bindings: (string | number)[]): Value[] {
    const rows = this.#sql.exec<{ record: string }>(query, ...bindings).toArray();
    return rows.map(({ record }) => JSON.parse(record));
  }
}
