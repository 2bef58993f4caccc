import { DurableObject } from "cloudflare:workers";
import { Refusal } from "../../model/problem.ts";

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

const SHORTEST_INTERVAL_MS = 10_000;
const LONGEST_INTERVAL_MS = 3_600_000;

const MOST_GUESSES = 10;
const GUESSING_WINDOW_MS = 600_000;

/** When a client last crawled, and how long it must wait after that. */
interface Allowance {
  crawledAt: number;
  intervalMs: number;
  /** What the interval goes back to if that crawl's start page fails. */
  fallbackMs: number;
}

function waitToCrawl(now: number, allowance?: Allowance): number {
  return allowance ? Math.max(0, allowance.crawledAt + allowance.intervalMs - now) : 0;
}

/** After this time the client is treated as new, so its record can be deleted. */
function lapsesAt({ crawledAt, intervalMs }: Allowance): number {
  return crawledAt + 2 * intervalMs;
}

/** The record of a crawl that was let in. One that comes before the last record lapses doubles the interval. */
function afterCrawl(now: number, last?: Allowance): Allowance {
  if (!last || now >= lapsesAt(last)) {
    return { crawledAt: now, intervalMs: SHORTEST_INTERVAL_MS, fallbackMs: SHORTEST_INTERVAL_MS };
  }
  const intervalMs = Math.min(2 * last.intervalMs, LONGEST_INTERVAL_MS);
  return { crawledAt: now, intervalMs, fallbackMs: last.intervalMs };
}

/** A client's wrong tokens, counted until the window that the first one opened ends. */
interface Guesses {
  count: number;
  until: number;
}

function waitToGuess(now: number, guesses?: Guesses): number {
  return guesses && guesses.count >= MOST_GUESSES ? Math.max(0, guesses.until - now) : 0;
}

function afterGuess(now: number, last?: Guesses): Guesses {
  return last && now < last.until
    ? { ...last, count: last.count + 1 }
    : { count: 1, until: now + GUESSING_WINDOW_MS };
}

export function tooSoon(why: string, waitMs: number): Refusal {
  const seconds = Math.ceil(waitMs / 1000);
  return new Refusal(429, why, { advice: `Try again in ${seconds} s.`, retryAfter: seconds });
}
