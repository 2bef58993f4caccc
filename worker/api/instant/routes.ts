import { z } from "@hono/zod-openapi";
import { keyOfGraph, readCache, writeCache } from "../../durable/instant/cache.ts";
import type { InstantRequest } from "../../durable/instant/request.ts";
import { settingsSchema } from "../../durable/settings.ts";
import { textStream } from "../../durable/text-stream.ts";
import { exportGraph, type FormatName } from "../../model/exports/formats.ts";
import { keepsArtifacts } from "../../model/graph/asked-fields.ts";
import { projectCrawl } from "../../model/graph/project.ts";
import { EVENTS, eventsResponse, GRAPH_RESPONSE, graphResponse } from "../http/responses.ts";
import { type ApiRoute, type Call, route } from "../http/route.ts";
import { cachedEvents, type EventStream, liveEvents, replayed, started } from "./events.ts";
import { addressOf, instantQuery, QUERY_HEADER, readInstantRequest } from "./read-request.ts";

const query = instantQuery(settingsSchema.parse({}));
const params = z.object({
  target: z.string().describe("An address as people type it, such as example.com/docs/"),
});
const headers = z.object({
  [QUERY_HEADER]: z.string().optional().describe("More of the query, such as `auth=name:password`"),
});

/** A target holds slashes, which OpenAPI's paths cannot, so each route is shown with and without one. */
function describedAs(path: string, query: z.ZodObject): ApiRoute["describeAs"] {
  return [
    { path, request: { query, headers } },
    { path: `${path}/{target}`, request: { params, query, headers } },
  ];
}

export const INSTANT_ROUTES = [
  route("GET /json/*", "Crawl a site, and give its graph", {
    access: "anyone",
    anyOrigin: true,
    startsCrawl: true,
    describeAs: describedAs("/json", query),
    gives: GRAPH_RESPONSE,
    async handle(call) {
      const asked = await eventsFor(call);
      return graphResponse(await exported(call, asked), asked.format);
    },
  }),
  route("GET /events/*", "Crawl a site, and give its events as they happen", {
    access: "anyone",
    anyOrigin: true,
    startsCrawl: true,
    describeAs: describedAs("/events", query.omit({ format: true })),
    gives: EVENTS,
    handle: async (call) => eventsResponse(await started((await eventsFor(call)).events)),
  }),
];

/** The events of the crawl that a request asks for: from the cache, or as they happen. */
async function eventsFor(call: Call): Promise<AskedCrawl> {
  const { env, caller, request, setHeader } = call;
  const { crawl, format, refresh } = await readInstantRequest(env, caller, addressOf(request));
  const cached = refresh ? null : await cachedEvents(env, crawl);
  setHeader("x-cache", cached ? "HIT" : "MISS");
  const events = cached?.value ?? (await liveEvents(call, crawl, request.signal));
  return { crawl, format, events, run: cached?.run };
}

interface AskedCrawl {
  crawl: InstantRequest;
  format: FormatName;
  events: EventStream;
  /** Names the crawl, if its events come from the cache. */
  run: string | undefined;
}

/** A crawl's result in the format that was asked for. */
async function exported(
  { env, waitUntil }: Call,
  { crawl, format, events, run }: AskedCrawl,
): Promise<ReadableStream<Uint8Array>> {
  // A graph with the pages' text or pictures is too large to keep twice.
  const keepsGraph = format === "json" && !keepsArtifacts(crawl.options);
  const cached = keepsGraph && run && (await readCache(env.CACHE, keyOfGraph(run)));
  if (cached) {
    await events.cancel();
    return cached.value;
  }

  const view = projectCrawl(await replayed(events));
  const body = textStream(exportGraph(view, format));
  const ownRun = keepsGraph && (run ?? (await runStartedBy(env, crawl)));
  if (!ownRun) return body;
  const [sent, kept] = body.tee();
  waitUntil(writeCache(env.CACHE, keyOfGraph(ownRun), kept, view.header.stop, ownRun));
  return sent;
}

/** Nothing if the request only joined the crawl, or the cache did not take it. */
async function runStartedBy(env: Env, crawl: InstantRequest): Promise<string | undefined> {
  const cached = await cachedEvents(env, crawl);
  await cached?.value.cancel();
  return cached?.run === crawl.listener ? crawl.listener : undefined;
}
