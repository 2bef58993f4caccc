import { keyOfGraph, readCache, writeCache } from "../../durable/instant/cache.ts";
import type { InstantRequest } from "../../durable/instant/request.ts";
import { textStream } from "../../durable/text-stream.ts";
import { FORMATS, type FormatName } from "../../model/exports/formats.ts";
import { projectCrawl } from "../../model/graph/project.ts";
import type { Call } from "../http/route.ts";
import { type EventStream, replayed, started } from "./events.ts";

export interface AskedCrawl extends Pick<InstantRequest, "key"> {
  events: EventStream;
  format: FormatName;
  isCached: boolean;
}

/** A crawl's result in the format that was asked for. */
export async function exported(
  { env, waitUntil }: Call,
  { events, format, key, isCached }: AskedCrawl,
): Promise<ReadableStream<Uint8Array>> {
  const { first, whole } = await started(events);
  // A graph with the pages' text is too large to keep twice.
  const isKept = key && format === "json" && first.type === "start" && !first.options.content;
  const graphKey = isKept && keyOfGraph(key, first.startedAt);
  const cached = isCached && graphKey && (await readCache(env.CACHE, graphKey));
  if (cached) {
    void whole.cancel();
    return cached;
  }

  const view = projectCrawl(await replayed(whole));
  const body = textStream(FORMATS[format].write(view));
  if (!graphKey) return body;
  const [sent, kept] = body.tee();
  waitUntil(writeCache(env.CACHE, graphKey, kept, view.header.stop));
  return sent;
}
