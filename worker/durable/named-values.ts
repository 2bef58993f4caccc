// Small values that are stored by name, as JSON, in the table `facts`.

export function readValue<Value>(sql: SqlStorage, name: string): Value | undefined {
  const [row] = sql.exec<{ value: string }>("SELECT value FROM facts WHERE name = ?", name).toArray();
  return row && JSON.parse(row.value);
}

export function writeValue(sql: SqlStorage, name: string, value: unknown): void {
  sql.exec("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, JSON.stringify(value));
}
