/**
 * Brings a Durable Object's tables up to date. Each step is SQL that takes one version to the next:
 * add steps at the end, and never change one that was released. If any step was due, `upgrade` runs after them
 * in the same transaction, for what SQL cannot do.
 */
export function migrate(storage: DurableObjectStorage, steps: readonly string[], upgrade?: () => void): void {
  const { sql } = storage;
  storage.transactionSync(() => {
    sql.exec("CREATE TABLE IF NOT EXISTS schema_versions (version INTEGER PRIMARY KEY)");
    const { version } = sql
      .exec<{ version: number }>("SELECT count(*) AS version FROM schema_versions")
      .one();
    if (version > steps.length) {
      throw new Error(
        `This data has schema version ${version}, and was written by a newer sitelume. Upgrade.`,
      );
    }
    for (const [done, step] of steps.entries()) {
      if (done < version) continue;
      sql.exec(step);
      sql.exec("INSERT INTO schema_versions VALUES (?)", done + 1);
    }
    if (version < steps.length) upgrade?.();
  });
}
