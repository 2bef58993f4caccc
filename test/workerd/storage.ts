import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";

const MOST_PARAMETERS = 100;
const LONGEST_STATEMENT = 100_000;
const LARGEST_ROW = 2_000_000;

const sizeOf = (value) =>
  typeof value === "string" ? new TextEncoder().encode(value).length : (value?.byteLength ?? 8);

/** Gives `use` the empty SQLite of a new Durable Object, held to Cloudflare's limits, which workerd is not. */
export function withStorage(use) {
  return runInDurableObject(env.LIMITER.getByName(crypto.randomUUID()), (_, { storage }) => {
    function exec(query, ...values) {
      const bytes = values.reduce((sum, value) => sum + sizeOf(value), 0);
      if (values.length > MOST_PARAMETERS || query.length > LONGEST_STATEMENT || bytes > LARGEST_ROW) {
        throw new Error(
          `Past Cloudflare's limits, with ${values.length} values of ${bytes} bytes: ${query.slice(0, 80)}`,
        );
      }
      return storage.sql.exec(query, ...values);
    }
    return use({ sql: { exec }, transactionSync: (action) => storage.transactionSync(action) });
  });
}
