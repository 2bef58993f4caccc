import type { Options } from "../../crawl/options/options.ts";
import type { Target } from "../../crawl/options/target.ts";
import { FORMAT_VERSION, type Stop } from "../../model/store/crawl-data.ts";

const LIFETIME_SECONDS = 3600;
/** For a crawl that ran out of time, since another try may get further. KV allows no shorter lifetime. */
const SHORT_LIFETIME_SECONDS = 60;
const LARGEST_VALUE = 25 * 2 ** 20;

/** A hash, since KV's keys end at 512 bytes. */
export async function cacheKey({ url, schemeGiven }: Target, options: Options): Promise<string> {
  // `content` goes last, whether it was given or a format implied it.
  const { content, ...others } = options;
  const identity = new TextEncoder().encode(JSON.stringify([url, schemeGiven, { ...others, content }]));
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", identity));
  return `v${FORMAT_VERSION}:${btoa(String.fromCharCode(...digest))}`;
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
  return `v${FORMAT_VERSION}:graph:${run}`;
}

export interface Cached {
  value: ReadableStream<Uint8Array>;
  /** The id of the listener who started the crawl. Earlier releases kept none. */
  run: string | undefined;
}

/** The cache only saves time, so its failures are logged and count as misses. */
export async function readCache(cache: KVNamespace, key: string): Promise<Cached | null> {
  try {
    const { value, metadata } = await cache.getWithMetadata<Pick<Cached, "run">>(key, "stream");
    return value && { value, run: metadata?.run };
  } catch (error) {
    console.warn(JSON.stringify({ event: "cache read failed", error: String(error) }));
    return null;
  }
}

export async function writeCache(
  cache: KVNamespace,
  key: string,
  value: Uint8Array | ReadableStream<Uint8Array>,
  stop: Stop,
  run?: string,
): Promise<void> {
  if (stop === "cancelled" || stop === "outage" || ("length" in value && value.length > LARGEST_VALUE))
    return;
  try {
    await cache.put(key, value, {
      metadata: { run },
      expirationTtl: stop === "deadline" ? SHORT_LIFETIME_SECONDS : LIFETIME_SECONDS,
    });
  } catch (error) {
    console.warn(JSON.stringify({ event: "cache write failed", error: String(error) }));
  }
}
