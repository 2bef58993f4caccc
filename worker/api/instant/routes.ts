import { z } from "@hono/zod-openapi";
import { readCache } from "../../durable/instant/cache.ts";
import type { InstantRequest } from "../../durable/instant/request.ts";
import { gateFor } from "../../durable/instant/target-gate.ts";
import { refusalOf, unwrap } from "../../durable/rpc.ts";
import { settingsSchema } from "../../durable/settings.ts";
import { textStream } from "../../durable/text-stream.ts";
import { FORMATS } from "../../model/exports/formats.ts";
import { project } from "../../model/graph/project.ts";
import { Refusal } from "../../model/problem.ts";
import { parseEvent, readLines, replay } from "../../model/store/events.ts";
import { MemoryStore } from "../../model/store/memory-store.ts";
import { GRAPH_RESPONSE } from "../graph-schema.ts";
import { EVENTS_RESPONSE, PROBLEMS, STREAMING } from "../http/responses.ts";
import { type Call, router } from "../http/router.ts";
import { instantQuery, readOrder } from "./read-request.ts";

type Events = ReadableStream<Uint8Array>;

export const instantRoutes = router();

instantRoutes.get("/json/*", async (c) => {
  const { order, format, refresh } = await readOrder(c);
  const store = new MemoryStore();
  for await (const line of readLines(await eventsFor(c, order, refresh))) {
    const event = parseEvent(line);
    if (event.type === "error") throw refusalOf(event);
    replay(store, event);
  }
  if (!store.end) throw interrupted();
  const { mediaType, write } = FORMATS[format];
  return c.body(textStream(write(project(store))), 200, { "content-type": `${mediaType}; charset=utf-8` });
});

instantRoutes.get("/events/*", async (c) => {
  const { order, refresh } = await readOrder(c);
  const events = await started(await eventsFor(c, order, refresh));
  return c.body(events, 200, STREAMING);
});

async function eventsFor(c: Call, order: InstantRequest, refresh: boolean): Promise<Events> {
  const cached = order.key && !refresh ? await readCache(c.env.CACHE, order.key) : null;
  c.header("x-cache", cached ? "HIT" : "MISS");
  if (cached) return cached;

  const gate = gateFor(c.env, order.target.url);
  const { key, listener } = order;
  c.req.raw.signal.addEventListener("abort", () => c.executionCtx.waitUntil(gate.leave({ key, listener })));
  if (c.req.raw.signal.aborted) throw interrupted();
  return unwrap<Events>(await gate.listen(order));
}

/** Waits for the first event, so that a crawl which cannot start gets an HTTP error of its own. */
async function started(events: Events): Promise<Events> {
  const [probe, whole] = events.tee();
  for await (const line of readLines(probe)) {
    const first = parseEvent(line);
    if (first.type === "error") throw refusalOf(first);
    return whole;
  }
  throw interrupted();
}

function interrupted(): Refusal {
  return new Refusal(504, "The crawl was interrupted. Try again.");
}

// A target holds slashes, which OpenAPI's paths cannot, so these routes are described apart from their handlers.
const query = instantQuery(settingsSchema.parse({}));
const params = z.object({
  target: z.string().describe("An address as people type it, such as example.com/docs/"),
});
const DESCRIPTIONS = [
  { path: "/json", summary: "Crawl a site, and give its graph", query, response: GRAPH_RESPONSE },
  {
    path: "/events",
    summary: "Crawl a site, and give its events as they happen",
    query: query.omit({ format: true }),
    response: EVENTS_RESPONSE,
  },
];
for (const { path, summary, query, response } of DESCRIPTIONS) {
  const common = {
    method: "get" as const,
    tags: ["Instant crawls"],
    summary,
    responses: { 200: response, ...PROBLEMS },
  };
  instantRoutes.openAPIRegistry.registerPath({ ...common, path, request: { query } });
  instantRoutes.openAPIRegistry.registerPath({
    ...common,
    path: `${path}/{target}`,
    request: { params, query },
  });
}
