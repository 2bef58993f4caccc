import { type CrawlEvent, formatEvent } from "../../model/store/events.ts";
import type { RunLog } from "./cache.ts";

const encoder = new TextEncoder();

/** Sends one crawl's events to many listeners. One that joins late first gets the events that it missed. */
export class Broadcast {
  /** The size of the events, without those of progress. */
  bytes = 0;

  /** A crawl that nobody else may join has none. */
  readonly log: RunLog | undefined;
  readonly #listeners = new Map<string, ReadableStreamDefaultController<Uint8Array>>();
  readonly #abandoned = new AbortController();
  #closed = false;

  constructor(log?: RunLog) {
    this.log = log;
  }

  /** Aborts when the last listener leaves. */
  get signal(): AbortSignal {
    return this.#abandoned.signal;
  }

  join(listener: string): ReadableStream<Uint8Array> {
    const missed = this.log?.soFar();
    const live = new ReadableStream<Uint8Array>({
      start: (stream) => void (this.#closed ? stream.close() : this.#listeners.set(listener, stream)),
    }).getReader();
    return new ReadableStream({
      async pull(stream) {
        const part = missed?.next().value ?? (await live.read()).value;
        if (part) stream.enqueue(part);
        else stream.close();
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
    this.log?.append(line);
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
