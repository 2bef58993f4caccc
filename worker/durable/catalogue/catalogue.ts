import { DurableObject } from "cloudflare:workers";
import { type Attempt, attempt, unwrap } from "../attempt.ts";
import { migrate } from "../migrate.ts";
import { settingsOf } from "../settings.ts";
import { CatalogueDb } from "./db.ts";
import { type Ask, OPERATIONS, type Operation } from "./operations.ts";
import { type ScanJobs, succeeds } from "./scheduler/turns.ts";
import { CATALOGUE_SCHEMA } from "./schema.ts";
import { nextTickAt, tick } from "./tick.ts";

/** No one scan's silence may hold up the queue for longer. */
const PATIENCE_MS = 20_000;
const AFTER_ERROR_MS = 5000;

/** Asks the catalogue, and throws what it refuses. */
export function catalogue(env: Env): Ask {
  return async (name, ...values) => {
    const answer = await env.CATALOGUE.getByName("catalogue").perform(name, values);
    return unwrap(answer as Attempt<never>);
  };
}

/** The one object that knows every site. It makes no request to any of them, so it stays quick. */
export class Catalogue extends DurableObject<Env> {
  readonly #db: CatalogueDb;

  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env);
    migrate(ctx.storage, CATALOGUE_SCHEMA);
    this.#db = new CatalogueDb(ctx.storage, settingsOf(env), Date.now);
  }

  async perform(name: Operation, values: unknown[]): Promise<Attempt<unknown>> {
    const operation = OPERATIONS[name] as (db: CatalogueDb, ...values: unknown[]) => unknown;
    const result = await attempt(() => this.#db.atomically(() => operation(this.#db, ...values)));
    await this.#wakeBy(nextTickAt(this.#db));
    return result;
  }

  /** Never throws, since the platform would give up on the alarm after six failures. */
  override async alarm(): Promise<void> {
    const { COURIER } = this.env;
    const went = await succeeds(
      tick(this.#db, this.#scanners(), (kind) => COURIER.getByName(kind).wake(kind)),
    );
    await this.#wakeBy(went ? nextTickAt(this.#db) : Date.now() + AFTER_ERROR_MS);
  }

  async #wakeBy(time: number): Promise<void> {
    const { storage } = this.ctx;
    if (time < ((await storage.getAlarm()) ?? Infinity)) await storage.setAlarm(time);
  }

  #scanners(): ScanJobs {
    const { SCAN } = this.env;
    return {
      start: (order) => inTime(SCAN.getByName(order.id).start(order)),
      look: (job) => inTime(SCAN.getByName(job).look()),
      pause: async (job) => void unwrap<unknown>(await inTime(SCAN.getByName(job).pause())),
      discard: async (job) => void (await inTime<unknown>(SCAN.getByName(job).remove())),
    };
  }
}

function inTime<Value>(call: PromiseLike<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error("A scan did not answer in time")), PATIENCE_MS);
    Promise.resolve(call)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}
