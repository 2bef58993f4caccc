import { concat } from "../../crawl/http/body.ts";
import { type CrawlEvent, formatEvent } from "../../model/store/events.ts";

const encoder = new TextEncoder();

/** Sends one crawl's events to many listeners. One that joins late first gets the events that it missed. */
export class Broadcast {
  /** The size of the log, which leaves out progress. */
  bytes = 0;

  readonly #log: Uint8Array[] = [];
  readonly #listeners = new Map<string, ReadableStreamDefaultController<Uint8Array>>();
  readonly #abandoned = new AbortController();
  #closed = false;

  /** Aborts when the last listener leaves. */
  get signal(): AbortSignal {
    return this.#abandoned.signal;
  }

  log(): Uint8Array {
    return concat(this.#log, this.bytes);
  }

  join(listener: string): ReadableStream<Uint8Array> {
    return new ReadableStream({
      start: (stream) => {
        for (const line of this.#log) stream.enqueue(line);
        if (this.#closed) stream.close();
        else this.#listeners.set(listener, stream);
      },
      cancel: () => this.#forget(listener),
    });
  }

  leave(listener: string): void {
    this.#listeners.get(listener)?.close();
    this.#forget(listener);
  }

  send(event: CrawlEvent): void {
    const line = encoder.encode(formatEvent(event));
    for (const stream of this.#listeners.values()) stream.enqueue(line);
    if (event.type === "progress") return;
    this.#log.push(line);
    this.bytes += line.length;
  }

  close(): void {
    this.#closed = true;
    for (const stream of this.#listeners.values()) stream.close();
    this.#listeners.clear();
  }

  #forget(listener: string): void {
    if (this.#listeners.delete(listener) && this.#listeners.size === 0) this.#abandoned.abort();
  }
}
