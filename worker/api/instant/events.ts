import { asMiss, type Cached, domainOfKey, keyOfApp, readCache } from "../../durable/instant/cache.ts";
import type { InstantRequest } from "../../durable/instant/request.ts";
import { gateFor } from "../../durable/instant/target-gate.ts";
import { refusalOf, stubOf, unwrap } from "../../durable/rpc.ts";
import { Refusal } from "../../model/problem.ts";
import { type CrawlEvent, type Progress, parseEvent, readLines, replay } from "../../model/store/events.ts";
import { MemoryStore } from "../../model/store/memory-store.ts";
import type { Call } from "../http/route.ts";

export type EventStream = ReadableStream<Uint8Array>;

/** For a while after a run, KV may still give a miss or the run before. So the gate has the last word. */
export async function cachedEvents(
  env: Env,
  { key, mayRender }: Pick<InstantRequest, "key" | "mayRender">,
): Promise<Cached | null> {
  if (!key) return null;
  const stored = (await readCache(env.CACHE, key)) ?? (await readCache(env.CACHE, keyOfApp(key, mayRender)));
  const gate = stubOf(env.GATE, domainOfKey(key));
  const newer = await gate.latest(key, mayRender, stored?.run).catch(asMiss);
  if (newer) await stored?.value.cancel();
  return newer ?? stored;
}

/** Starts the crawl, or joins an identical one, and leaves it when the signal aborts. */
export async function liveEvents(
  { env, waitUntil }: Call,
  crawl: InstantRequest,
  signal: AbortSignal,
): Promise<EventStream> {
  const { key, listener, target } = crawl;
  const gate = gateFor(env, target.url);
  signal.addEventListener("abort", () => waitUntil(gate.leave({ key, listener })));
  if (signal.aborted) throw interrupted();
  return unwrap<EventStream>(await gate.listen(crawl));
}

export async function replayed(
  events: EventStream,
  onProgress?: (progress: Progress) => void,
): Promise<MemoryStore> {
  const store = new MemoryStore();
  for await (const line of readLines(events)) {
    const event = eventOrRefusal(line);
    if (event.type === "progress") onProgress?.(event);
    replay(store, event);
  }
  if (!store.end) throw interrupted();
  return store;
}

/** Waits for the first event, so that a crawl which cannot start gets an HTTP error of its own. */
export async function started(events: EventStream): Promise<EventStream> {
  const [probe, whole] = events.tee();
  for await (const line of readLines(probe)) {
    eventOrRefusal(line);
    return whole;
  }
  throw interrupted();
}

function eventOrRefusal(line: string): CrawlEvent {
  const event = parseEvent(line);
  if (event.type !== "error") return event;
  const { type, ...problem } = event;
  throw refusalOf(problem);
}

function interrupted(): Refusal {
  return new Refusal(504, "The crawl was interrupted. Try again.");
}
