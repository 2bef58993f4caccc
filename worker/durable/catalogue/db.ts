import { batches } from "../batches.ts";
import { type Listing, type ListQuery, listRows, type Paging } from "../listing.ts";
import type { Settings } from "../settings.ts";

type Storage = Pick<DurableObjectStorage, "sql" | "transactionSync">;

/**
 * Everything that the catalogue's logic depends on: its tables, its settings and a clock.
 * Any code may read any table, but a table is written only by the folder that owns it (see schema.ts).
 */
export class CatalogueDb {
  readonly sql: SqlStorage;
  readonly settings: Settings;
  readonly now: () => number;
  readonly atomically: Storage["transactionSync"];

  constructor(storage: Storage, settings: Settings, now: () => number) {
    this.sql = storage.sql;
    this.settings = settings;
    this.now = now;
    this.atomically = (action) => storage.transactionSync(action);
  }

  run(query: string, ...values: unknown[]): void {
    this.all(query, ...values);
  }

  all<Row>(query: string, ...values: unknown[]): Row[] {
    return this.sql.exec(query, ...values).toArray() as Row[];
  }

  first<Row>(query: string, ...values: unknown[]): Row | undefined {
    return this.all<Row>(query, ...values)[0];
  }

  /** For a query that always gives exactly one row. */
  one<Row>(query: string, ...values: unknown[]): Row {
    return this.sql.exec(query, ...values).one() as Row;
  }

  /** The first column of every row. */
  column<Value>(query: string, ...values: unknown[]): Value[] {
    return Array.from(this.sql.exec(query, ...values).raw(), ([value]) => value as Value);
  }

  /** The one value that a query gives, if any, parsed as JSON. */
  json<Value>(query: string, ...values: unknown[]): Value | undefined {
    const [text] = this.column<string | null>(query, ...values);
    return text ? JSON.parse(text) : undefined;
  }

  /** The one number that a query gives. */
  number(query: string, ...values: unknown[]): number {
    return this.column<number | null>(query, ...values)[0] ?? 0;
  }

  list<Row, Item = Row>(query: ListQuery, paging: Paging, toItem?: (row: Row) => Item): Listing<Item> {
    return listRows(this.sql, query, paging, toItem);
  }

  /** Column names come from the code, never from a user. */
  update(table: string, [key, value]: [string, unknown], change: object): void {
    const columns = Object.keys(change).map((column) => `${column} = ?`);
    this.run(`UPDATE ${table} SET ${columns.join(", ")} WHERE ${key} = ?`, ...Object.values(change), value);
  }

  /** Inserts any number of rows. All must have the same keys, in the same order. */
  insert(into: string, rows: Iterable<object>, onConflict = ""): void {
    for (const batch of batches(rows)) {
      const columns = Object.keys(batch[0] ?? {});
      const values = columns.map((_, at) => `value ->> ${at}`).join(", ");
      const query = `INSERT INTO ${into} (${columns.join(", ")}) SELECT ${values} FROM json_each(?) WHERE true ${onConflict}`;
      this.run(query, JSON.stringify(batch.map(Object.values)));
    }
  }
}
