import { concat } from "../../crawl/http/body.ts";
import type { Options } from "../../crawl/options/options.ts";
import type { Target } from "../../crawl/options/target.ts";
import type { Stop } from "../../model/store/crawl-data.ts";
import { domainOf } from "../../model/url/domain.ts";
import { streamOf } from "../text-stream.ts";

/** A hash of the sources, which the build and the deploy put in. */
declare const BUILD_ID: string;

const LIFETIME_SECONDS = 3600;
/** For a crawl that ran out of time, since another try may get further. KV allows no shorter lifetime. */
const SHORT_LIFETIME_SECONDS = 60;

/** The site's domain, which names its gate, and a hash, since KV's keys end at 512 bytes. */
export async function cacheKey({ url, route = "", schemeGiven }: Target, options: Options): Promise<string> {
  // `content` goes last, whether it was given or a format implied it.
  const { content, ...others } = options;
  const identity = new TextEncoder().encode(
    JSON.stringify([url + route, schemeGiven, { ...others, content }]),
  );
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", identity));
  return `${domainOf(url)}/${btoa(String.fromCharCode(...digest))}`;
}

export function domainOfKey(key: string): string {
  return key.slice(0, key.indexOf("/"));
}

/** Another build may read a site differently or have other rules, so what it kept is never served. */
export function inThisBuild(key: string): string {
  return `${BUILD_ID}:${key}`;
}

/**
 * A start page that is empty without scripts is rendered unasked, but only for a caller who may have that.
 * So the same options give two crawls of such a site, which are kept apart.
 */
export function keyOfApp(key: string, mayRender: boolean): string {
  return `${key}:${mayRender ? "rendered" : "plain"}`;
}

/** Deriving a graph from its events is most of what a hit costs, so it is kept too, for as long as it is that crawl's. */
export function keyOfGraph(run: string): string {
  return `graph:${run}`;
}

export interface Cached {
  value: ReadableStream<Uint8Array>;
  /** The id of the listener who started the crawl. */
  run: string;
}

export async function readCache(cache: KVNamespace, key: string): Promise<Cached | null> {
  try {
    const { value, metadata } = await cache.getWithMetadata<Pick<Cached, "run">>(inThisBuild(key), "stream");
    return value && metadata && { value, run: metadata.run };
  } catch (error) {
    return asMiss(error);
  }
}

/** The cache only saves time, so its failures are logged and count as misses. */
export function asMiss(error: unknown): null {
  console.warn(JSON.stringify({ event: "cache read failed", error: String(error) }));
  return null;
}

/** How long a crawl is kept, if it is. */
export function lifetimeSecondsOf(stop: Stop): number {
  if (stop === "cancelled" || stop === "outage") return 0;
  return stop === "deadline" ? SHORT_LIFETIME_SECONDS : LIFETIME_SECONDS;
}

export async function writeCache(
  cache: KVNamespace,
  key: string,
  value: ReadableStream<Uint8Array>,
  stop: Stop,
  run: string,
): Promise<void> {
  const expirationTtl = lifetimeSecondsOf(stop);
  if (!expirationTtl) return;
  try {
    await cache.put(inThisBuild(key), value, { metadata: { run }, expirationTtl });
  } catch (error) {
    console.warn(JSON.stringify({ event: "cache write failed", error: String(error) }));
  }
}

/** KV may give a miss or an older value for "60 seconds or more" after a write. */
const SERVED_MS = 300_000;
/** A run stays this much longer, for whoever is still reading it. */
const READING_MS = 60_000;
/** A stored value may have 2 MB. */
const PART_BYTES = 1_000_000;
const RUNS = "run:";

interface RecentRun {
  run: string;
  /** Its key in KV, which for an app says who may have it. */
  storedAs: string;
  parts: number;
  servedUntil: number;
}

/** A run's events. All but the last megabyte go to storage as they come, since crawls share the isolate's memory. */
export class RunLog {
  readonly run: string;
  parts = 0;
  readonly #storage: DurableObjectStorage;
  #unsaved: Uint8Array[] = [];
  #unsavedBytes = 0;

  constructor(storage: DurableObjectStorage, run: string) {
    this.#storage = storage;
    this.run = run;
  }

  append(line: Uint8Array): void {
    this.#unsaved.push(line);
    this.#unsavedBytes += line.length;
    if (this.#unsavedBytes < PART_BYTES) return;
    this.save(this.#unsavedBytes - (this.#unsavedBytes % PART_BYTES));
    // Should the run never be kept, this has its parts dropped all the same.
    void note(this.#storage, unfinishedName(this.run), this, "", SERVED_MS);
  }

  save(length = this.#unsavedBytes): void {
    const bytes = concat(this.#unsaved, this.#unsavedBytes);
    for (let at = 0; at < length; at += PART_BYTES)
      this.#storage.kv.put(partName(this.run, this.parts++), bytes.slice(at, at + PART_BYTES));
    this.#unsavedBytes -= length;
    this.#unsaved = this.#unsavedBytes > 0 ? [bytes.slice(length)] : [];
  }

  /** The events up to now, even if they are read later. */
  soFar(): Iterator<Uint8Array> {
    return partsOf(this.#storage, this.run, this.parts, [...this.#unsaved]);
  }
}

function* partsOf(
  { kv }: DurableObjectStorage,
  run: string,
  parts: number,
  unsaved: Uint8Array[] = [],
): Generator<Uint8Array> {
  for (let part = 0; part < parts; part++) {
    const bytes = kv.get<Uint8Array>(partName(run, part));
    if (!bytes) throw new Error("The crawl's events were dropped while they were being read");
    yield bytes;
  }
  yield* unsaved;
}

/** The object's alarm must erase its storage. */
function note(
  storage: DurableObjectStorage,
  name: string,
  { run, parts }: RunLog,
  storedAs: string,
  servedMs: number,
): Promise<void> {
  storage.kv.put<RecentRun>(name, { run, storedAs, parts, servedUntil: Date.now() + servedMs });
  return storage.setAlarm(Date.now() + SERVED_MS + READING_MS);
}

/**
 * The events of a gate's latest runs, for as long as KV may not show them.
 * They are in storage, since an idle object loses its memory after ten seconds.
 */
export class RecentRuns {
  readonly #storage: DurableObjectStorage;

  constructor(storage: DurableObjectStorage) {
    this.#storage = storage;
  }

  begin(run: string): RunLog {
    this.#dropOld(Date.now());
    return new RunLog(this.#storage, run);
  }

  /** `lifetimeMs` is how long KV keeps it. */
  keep(key: string, storedAs: string, log: RunLog, lifetimeMs: number): Promise<void> {
    log.save();
    this.#storage.kv.delete(unfinishedName(log.run));
    return note(this.#storage, prefixOf(key) + Date.now(), log, storedAs, Math.min(lifetimeMs, SERVED_MS));
  }

  /** The latest run of a key that is stored under one of these names, unless it is the one that the caller has. */
  read(key: string, names: string[], knownRun?: string): Cached | null {
    const { kv } = this.#storage;
    const runs = Array.from(kv.list<RecentRun>({ prefix: prefixOf(key) }), ([, run]) => run);
    const latest = runs.findLast(({ storedAs }) => names.includes(storedAs));
    if (!latest || latest.run === knownRun || latest.servedUntil <= Date.now()) return null;
    return { value: streamOf(partsOf(this.#storage, latest.run, latest.parts)), run: latest.run };
  }

  /** The alarm never comes to a gate that stays busy. */
  #dropOld(now: number): void {
    const { kv } = this.#storage;
    for (const [name, { run, parts, servedUntil }] of [...kv.list<RecentRun>({ prefix: RUNS })]) {
      if (servedUntil + READING_MS > now) continue;
      kv.delete(name);
      for (let part = 0; part < parts; part++) kv.delete(partName(run, part));
    }
  }
}

/** A run's time follows it, so a key's runs are listed in their order. */
const prefixOf = (key: string): string => `${RUNS}${inThisBuild(key)}@`;

const unfinishedName = (run: string): string => `${RUNS}unfinished:${run}`;

const partName = (run: string, part: number): string => `part:${run}:${part}`;
