import type { Cookies } from "../../crawl/http/cookies.ts";
import { Refusal } from "../../model/problem.ts";
import { readValue, writeValue } from "../named-values.ts";
import { SecretStore } from "../secret-store.ts";
import { settingsOf } from "../settings.ts";
import { type JobAccess, type JobRecord, withoutSecrets } from "./job-record.ts";

const REQUEST = "request";
const COOKIES = "cookies";
/** Marks a job whose record has never held a secret, or no longer does. */
const ENCRYPTED = "encrypted";
/** More than a record takes, its cookies included. */
const FILLER_BYTES = 1_200_000;

/** A job's credentials and cookies, which are kept encrypted and apart from its record. */
export class JobSecrets {
  readonly #storage: DurableObjectStorage;
  readonly #store: SecretStore;
  #keptCookies: string | undefined;

  constructor(storage: DurableObjectStorage, env: Env) {
    this.#storage = storage;
    this.#store = new SecretStore(storage.sql, settingsOf(env));
  }

  /** Keeps the target and the options whole, if they hold anything that the record leaves out. */
  async keep({ target, options }: JobAccess): Promise<void> {
    writeValue(this.#storage.sql, ENCRYPTED, true);
    const whole = { target, options };
    if (JSON.stringify(whole) !== JSON.stringify(withoutSecrets(whole)))
      await this.#store.put(REQUEST, whole);
  }

  /** Rows are billed, so a jar that has not changed is not written again. */
  async keepCookies(cookies: Pick<Cookies, "save">): Promise<void> {
    const saved = cookies.save();
    if (saved === (this.#keptCookies ?? "[]") || !this.#store.hasKey) return;
    this.#keptCookies = saved;
    await this.#store.put(COOKIES, saved);
  }

  /** Throws a Refusal if the job has credentials that cannot be read. One that has none can do without its cookies. */
  async open(record: JobRecord): Promise<JobAccess> {
    const { target, options } = (await this.#store.get<JobAccess>(REQUEST)) ?? record;
    this.#keptCookies = await this.#store.get<string>(COOKIES).catch((error) => {
      if (error instanceof Refusal) return undefined;
      throw error;
    });
    return { target, options, cookies: this.#keptCookies ?? record.cookies };
  }

  erase(): void {
    this.#store.delete(REQUEST);
    this.#store.delete(COOKIES);
  }

  /** Until version 0.2, a record held its secrets in plain. This encrypts them, and gives the record without them. */
  async upgrade(stored: JobRecord): Promise<JobRecord> {
    const { sql } = this.#storage;
    if (readValue(sql, ENCRYPTED) || !this.#store.hasKey) return stored;
    const { cookies } = stored;
    const record = { ...stored, ...withoutSecrets(stored) };
    await this.keep(stored);
    if (cookies) await this.keepCookies({ save: () => cookies });
    this.#storage.transactionSync(() => {
      writeValue(sql, "job", record);
      rebuildFacts(sql);
    });
    return record;
  }
}

/** Comes before the schema of a job from before version 0.2 is migrated, since new tables take free pages as they are. */
export function prepareUpgrade(sql: SqlStorage): void {
  const tables = sql.exec("SELECT name FROM sqlite_master WHERE name IN ('parts', 'secrets')").toArray();
  if (tables.length === 1) zeroFreePages(sql);
}

/** Earlier values of a row stay in the unused parts of its table's pages. */
function rebuildFacts(sql: SqlStorage): void {
  const rows = Array.from(sql.exec("SELECT name, value FROM facts").raw());
  const table = sql.exec<{ sql: string }>("SELECT sql FROM sqlite_master WHERE name = 'facts'").one();
  sql.exec("DROP TABLE facts");
  zeroFreePages(sql);
  sql.exec(table.sql);
  for (const row of rows) sql.exec("INSERT INTO facts VALUES (?, ?)", ...row);
}

/**
 * A Durable Object may not VACUUM, so this writes a row of zeros, which takes the pages that were freed last.
 * The write-ahead log, which has their earlier content too, is deleted when the object is next idle.
 */
function zeroFreePages(sql: SqlStorage): void {
  sql.exec("INSERT INTO parts VALUES (-1, zeroblob(?))", FILLER_BYTES);
  sql.exec("DELETE FROM parts WHERE id = -1");
}
