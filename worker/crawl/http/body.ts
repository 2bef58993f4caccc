import type { Answer, Request } from "./client.ts";
import type { Clock } from "./clock.ts";
import { DecodingError, type Incoming } from "./transport.ts";

/** One answer's body, read up to a size. */
export class BodyReader {
  bytes = 0;
  /** The body came to its end. */
  isWhole = false;
  isUndecodable = false;
  readonly #incoming: Incoming;
  readonly #most: number;

  constructor(incoming: Incoming, most: number) {
    this.#incoming = incoming;
    this.#most = most;
  }

  async count(): Promise<void> {
    for await (const _ of this.#chunks());
  }

  /** Puts the body into the answer, or passes it to the request's `consume`. */
  async keep(answer: Answer, { claim, consume }: Request, timer: RequestTimer): Promise<void> {
    if (consume && answer.status < 300) return consume(this.#handedOver(claim, timer), answer);
    const chunks: Uint8Array[] = [];
    for await (const chunk of this.#chunks()) {
      chunks.push(chunk);
      const room = claim?.cover(this.bytes);
      if (room) await room.finally(timer.stop());
    }
    answer.body = concat(chunks, this.bytes);
  }

  async *#handedOver(claim: Request["claim"], timer: RequestTimer): AsyncGenerator<Uint8Array> {
    for await (const chunk of this.#chunks()) {
      const resume = timer.stop();
      await claim?.cover(this.bytes);
      yield chunk;
      resume();
    }
  }

  async *#chunks(): AsyncGenerator<Uint8Array> {
    try {
      for await (const chunk of this.#incoming.body()) {
        const room = this.#most - this.bytes;
        this.bytes += Math.min(chunk.length, room);
        yield chunk.length > room ? chunk.subarray(0, room) : chunk;
        if (chunk.length > room) return;
      }
      this.isWhole = true;
    } catch (error) {
      // An answer whose body fails keeps its status, and the bytes that did arrive.
      this.isUndecodable = error instanceof DecodingError;
    }
  }
}

export function concat(chunks: Uint8Array[], length: number): Uint8Array {
  if (chunks.length === 1 && chunks[0]) return chunks[0];
  const all = new Uint8Array(length);
  let at = 0;
  for (const chunk of chunks) {
    all.set(chunk, at);
    at += chunk.length;
  }
  return all;
}

/** The time that a server has taken over one request, and its timeout. It stops while we keep the server waiting. */
export class RequestTimer {
  readonly #clock: Clock;
  readonly #timeoutMs: number;
  readonly #onTimeout: () => void;
  #began: number;
  #cancel: () => void;
  #hasEnded = false;

  constructor(clock: Clock, timeoutMs: number, onTimeout: () => void) {
    this.#clock = clock;
    this.#timeoutMs = timeoutMs;
    this.#onTimeout = onTimeout;
    this.#began = clock.now();
    this.#cancel = clock.after(timeoutMs, onTimeout);
  }

  get ms(): number {
    return this.#clock.now() - this.#began;
  }

  /** Returns the function that starts it again. */
  stop(): () => void {
    const { ms } = this;
    this.#cancel();
    return () => {
      if (this.#hasEnded) return;
      this.#began = this.#clock.now() - ms;
      this.#cancel = this.#clock.after(Math.max(0, this.#timeoutMs - ms), this.#onTimeout);
    };
  }

  end(): void {
    this.#hasEnded = true;
    this.#cancel();
  }
}
