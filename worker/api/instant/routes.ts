import { z } from "@hono/zod-openapi";
import { keyOfApp, readCache } from "../../durable/instant/cache.ts";
import { gateFor } from "../../durable/instant/target-gate.ts";
import { refusalOf, unwrap } from "../../durable/rpc.ts";
import { settingsSchema } from "../../durable/settings.ts";
import { textStream } from "../../durable/text-stream.ts";
import { FORMATS, type FormatName } from "../../model/exports/formats.ts";
import { projectCrawl } from "../../model/graph/project.ts";
import { Refusal } from "../../model/problem.ts";
import { parseEvent, readLines, replay } from "../../model/store/events.ts";
import { MemoryStore } from "../../model/store/memory-store.ts";
import { GRAPH_RESPONSE, graphResponse } from "../formats.ts";
import { EVENTS, eventsResponse } from "../http/responses.ts";
import { type ApiRoute, type Call, route } from "../http/route.ts";
import { instantQuery, readInstantRequest } from "./read-request.ts";

type Events = ReadableStream<Uint8Array>;

const query = instantQuery(settingsSchema.parse({}));
const params = z.object({
  target: z.string().describe("An address as people type it, such as example.com/docs/"),
});

/** A target holds slashes, which OpenAPI's paths cannot, so each route is shown with and without one. */
function describedAs(path: string, query: z.ZodObject): ApiRoute["describeAs"] {
  return [
    { path, request: { query } },
    { path: `${path}/{target}`, request: { params, query } },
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
      const { events, format } = await eventsFor(call);
      return graphResponse(textStream(FORMATS[format].write(projectCrawl(await replayed(events)))), format);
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
async function eventsFor(call: Call): Promise<{ events: Events; format: FormatName }> {
  const { env, caller, request, setHeader, waitUntil } = call;
  const { crawl, format, refresh } = await readInstantRequest(env, caller, new URL(request.url));
  const { key, mayRender, listener, target } = crawl;
  const cached =
    key && !refresh
      ? ((await readCache(env.CACHE, key)) ?? (await readCache(env.CACHE, keyOfApp(key, mayRender))))
      : null;
  setHeader("x-cache", cached ? "HIT" : "MISS");
  if (cached) return { events: cached, format };

  const gate = gateFor(env, target.url);
  request.signal.addEventListener("abort", () => waitUntil(gate.leave({ key, listener })));
  if (request.signal.aborted) throw interrupted();
  return { events: unwrap<Events>(await gate.listen(crawl)), format };
}

async function replayed(events: Events): Promise<MemoryStore> {
  const store = new MemoryStore();
  for await (const line of readLines(events)) {
    const event = parseEvent(line);
    if (event.type === "error") throw refusalOf(event);
    replay(store, event);
  }
  if (!store.end) throw interrupted();
  return store;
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
