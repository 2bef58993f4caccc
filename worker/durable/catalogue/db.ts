import type { Settings } from "../settings.ts";
import { batches } from "./batches.ts";

export type Storage = Pick<DurableObjectStorage, "sql" | "transactionSync">;

/** All that the catalogue's logic touches: its tables, its settings and a clock. */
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
    this.sql.exec(query, ...values).toArray();
  }

  all<Row>(query: string, ...values: unknown[]): Row[] {
    return this.sql.exec(query, ...values).toArray() as Row[];
  }

  first<Row>(query: string, ...values: unknown[]): Row | undefined {
    return this.all<Row>(query, ...values)[0];
  }

  /** The first column of every row. */
  column<Value>(query: string, ...values: unknown[]): Value[] {
    return Array.from(this.sql.exec(query, ...values).raw(), ([value]) => value as Value);
  }

  /** The one number that a query gives. */
  number(query: string, ...values: unknown[]): number {
    return this.column<number | null>(query, ...values)[0] ?? 0;
  }

  /** Column names come from the code, never from a user. */
  update(table: string, [key, value]: [string, unknown], change: object): void {
    const columns = Object.keys(change).map((column) => `${column} = ?`);
    this.run(`UPDATE ${table} SET ${columns.join(", ")} WHERE ${key} = ?`, ...Object.values(change), value);
  }

  /** Any number of rows, each a value for every column. */
  insert(into: string, columns: readonly string[], rows: Iterable<unknown[]>, onConflict = ""): void {
    const values = columns.map((_, at) => `value ->> ${at}`).join(", ");
    const query = `INSERT INTO ${into} (${columns.join(", ")}) SELECT ${values} FROM json_each(?) WHERE true ${onConflict}`;
    for (const batch of batches(rows)) this.run(query, JSON.stringify(batch));
  }
}
