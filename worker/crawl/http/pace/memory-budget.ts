import type { Claim } from "../client.ts";
import { type Clock, type Halt, sleep } from "../clock.ts";

/** So much of a body is read without asking, and most pages need no more. */
const FREE_BYTES = 64_000;
const LEAST_CLAIM = 256_000;
const POLL_MS = 10;

/** An object that is reset releases nothing, so a claim that has not been heard of for this long is dropped. */
const FORGOTTEN_MS = 60_000;

interface Holding {
  bytes: number;
  isWaiting: boolean;
  heardAt: number;
}

/**
 * Bounds the bytes of one kind, such as bodies, that all crawls hold at once, so that more work is slower and not fatal.
 * Earlier claims go first. One at a time may overdraw, or half-read bodies would wait for each other for ever.
 * Readers poll, since they belong to different Durable Objects, each of which may only be woken by its own timers.
 */
export class MemoryBudget {
  readonly #most: number;
  readonly #holdings = new Set<Holding>();
  #overdrawn: Holding | undefined;

  constructor(mostBytes: number) {
    this.#most = mostBytes;
  }

  claim(clock: Clock, halt: Halt): Claim {
    const holding: Holding = { bytes: 0, isWaiting: false, heardAt: 0 };
    const waitFor = async (bytes: number): Promise<void> => {
      do await sleep(clock, halt, POLL_MS);
      while (!halt.halted && holding.bytes < bytes && !this.#grow(holding, bytes, clock.now()));
    };
    return {
      cover: (bytes) => {
        if (bytes <= Math.max(holding.bytes, FREE_BYTES)) return undefined;
        const wanted = Math.max(1.5 * bytes, LEAST_CLAIM);
        return this.#grow(holding, wanted, clock.now()) ? undefined : waitFor(wanted);
      },
      release: () => {
        // A reader that was left behind asks for no more.
        holding.bytes = Infinity;
        this.#drop(holding);
      },
    };
  }

  #grow(holding: Holding, bytes: number, now: number): boolean {
    holding.heardAt = now;
    this.#holdings.add(holding);
    holding.isWaiting = true;
    for (const each of this.#holdings) if (now - each.heardAt > FORGOTTEN_MS) this.#drop(each);
    const all = [...this.#holdings];
    const isFirst = all.find(({ isWaiting }) => isWaiting) === holding;
    const fits = all.reduce((sum, each) => sum + each.bytes, bytes - holding.bytes) <= this.#most;
    if (isFirst && !fits) this.#overdrawn ??= holding;
    const isGranted = this.#overdrawn === holding || (isFirst && fits);
    if (isGranted) Object.assign(holding, { bytes, isWaiting: false });
    return isGranted;
  }

  #drop(holding: Holding): void {
    this.#holdings.delete(holding);
    if (this.#overdrawn === holding) this.#overdrawn = undefined;
  }
}
