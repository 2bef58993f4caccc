import { DurableObject } from "cloudflare:workers";
import { readLines } from "../../model/store/events.ts";
import { batches } from "../batches.ts";
import { migrate } from "../migrate.ts";
import { type Attempt, attempt, remote, retrying, stubOf, unwrap } from "../rpc.ts";
import { settingsOf } from "../settings.ts";
import { jsonLines } from "../text-stream.ts";
import { CatalogueDb } from "./db.ts";
import { type ImportCounts, type ImportLine, importSites } from "./edit-sites.ts";
import { type CatalogueClient, OPERATIONS } from "./operations.ts";
import { type ScanJobs, succeeds } from "./scheduler/scan-jobs.ts";
import { CATALOGUE_SCHEMA } from "./schema.ts";
import { nextTickAt, type TaskKind, tick } from "./tick.ts";
import { upgradeData } from "./upgrade.ts";

const NAME = "catalogue";
/** A scan's job that does not answer holds up the queue for no longer than this. */
const JOB_TIMEOUT_MS = 20_000;
const AFTER_ERROR_MS = 5000;

export function catalogue(env: Env): CatalogueClient {
  return remote<CatalogueClient>(env.CATALOGUE, NAME);
}

/** The lines are streamed, since those of a large file would not fit in one message. */
export async function sendImport(env: Env, lines: ImportLine[]): Promise<ImportCounts> {
  const send = (): Promise<Attempt<ImportCounts>> =>
    env.CATALOGUE.getByName(NAME).import(jsonLines(batches(lines)));
  return unwrap(await retrying(send));
}

/** The one object that knows every site. It makes no request to any of them, so it stays quick. */
export class Catalogue extends DurableObject<Env> {
  readonly #db: CatalogueDb;

  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env);
    this.#db = new CatalogueDb(ctx.storage, settingsOf(env), Date.now);
    migrate(ctx.storage, CATALOGUE_SCHEMA, () => upgradeData(this.#db));
  }

  perform(name: string, values: unknown[]): Promise<Attempt<unknown>> {
    return this.#transact(() => Reflect.get(OPERATIONS, name)(this.#db, ...values));
  }

  /** Nothing is written until the stream has ended, so an import that is cut short changes nothing. */
  async import(stream: ReadableStream<Uint8Array>): Promise<Attempt<ImportCounts>> {
    const jsonBatches: string[] = [];
    for await (const batch of readLines(stream)) jsonBatches.push(batch);
    return this.#transact(() => importSites(this.#db, jsonBatches));
  }

  /** Never throws, since the platform would give up on the alarm after six failures. */
  override async alarm(): Promise<void> {
    const jobs: ScanJobs = (name) => remote(this.env.SCAN, name, JOB_TIMEOUT_MS);
    const wake = (kind: TaskKind): Promise<void> => stubOf(this.env.COURIER, kind).wake(kind);
    const succeeded = await succeeds(tick(this.#db, jobs, wake));
    await this.#wakeBy(succeeded ? nextTickAt(this.#db) : Date.now() + AFTER_ERROR_MS);
  }

  async #transact<Value>(operation: () => Value): Promise<Attempt<Value>> {
    const result = await attempt(() => this.#db.atomically(operation));
    await this.#wakeBy(nextTickAt(this.#db));
    return result;
  }

  async #wakeBy(time: number): Promise<void> {
    const { storage } = this.ctx;
    if (time < ((await storage.getAlarm()) ?? Infinity)) await storage.setAlarm(time);
  }
}
