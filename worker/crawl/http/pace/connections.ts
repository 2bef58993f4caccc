import { type Client, HALTED } from "../client.ts";
import type { Halt } from "../clock.ts";

/**
 * The connections that several crawls share. Cloudflare makes a Durable Object's seventh request wait, and
 * that wait would count as the site's time and against its timeout. So requests wait here, before they are timed.
 */
export class SharedConnections {
  #free: number;
  readonly #waiting = new Set<() => void>();

  constructor(count: number) {
    this.#free = count;
  }

  limit(client: Client, halt: Halt): Client {
    return async (request) => {
      if (halt.halted || !(await this.#take(halt))) return HALTED;
      try {
        return await client(request);
      } finally {
        this.#passOn();
      }
    };
  }

  /** Gives false if the crawl is halted first. */
  async #take(halt: Halt): Promise<boolean> {
    if (this.#free > 0) {
      this.#free--;
      return true;
    }
    return new Promise((resolve) => {
      const settle = (isTaken: boolean): void => {
        this.#waiting.delete(take);
        stopListening();
        resolve(isTaken);
      };
      const take = (): void => settle(true);
      const stopListening = halt.listen(() => settle(false));
      this.#waiting.add(take);
    });
  }

  #passOn(): void {
    const [next] = this.#waiting;
    if (next) next();
    else this.#free++;
  }
}
