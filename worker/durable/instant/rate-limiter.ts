import { DurableObject } from "cloudflare:workers";
import {
  type Allowance,
  afterCrawl,
  afterGuess,
  type Guesses,
  lapsesAt,
  waitToCrawl,
  waitToGuess,
} from "./allowance.ts";

interface ClientRecord {
  allowance?: Allowance;
  guesses?: Guesses;
}

const KEY = "v1";

/** One for each client. Its methods have no await between reading and writing, so the count is exact. */
export class RateLimiter extends DurableObject<Env> {
  /** Lets a crawl in and returns 0, or returns how long to wait and changes nothing. */
  async admit(): Promise<number> {
    const now = Date.now();
    const record = this.#read();
    const waitMs = waitToCrawl(now, record.allowance);
    if (waitMs === 0) await this.#write({ ...record, allowance: afterCrawl(now, record.allowance) });
    return waitMs;
  }

  /** Takes back the doubling that the last crawl caused. */
  async forgive(): Promise<void> {
    const record = this.#read();
    const { allowance } = record;
    if (allowance)
      await this.#write({ ...record, allowance: { ...allowance, intervalMs: allowance.fallbackMs } });
  }

  /** Counts a wrong token, and returns how long to wait. During a wait the right token is refused too, or guessing could go on. */
  async guess(right: boolean): Promise<number> {
    const now = Date.now();
    const record = this.#read();
    const waitMs = waitToGuess(now, record.guesses);
    if (waitMs === 0 && !right) await this.#write({ ...record, guesses: afterGuess(now, record.guesses) });
    return waitMs;
  }

  override async alarm(): Promise<void> {
    await this.ctx.storage.deleteAll();
  }

  #read(): ClientRecord {
    return this.ctx.storage.kv.get<ClientRecord>(KEY) ?? {};
  }

  #write(record: ClientRecord): Promise<void> {
    const { allowance, guesses } = record;
    this.ctx.storage.kv.put(KEY, record);
    return this.ctx.storage.setAlarm(Math.max(allowance ? lapsesAt(allowance) : 0, guesses?.until ?? 0));
  }
}
