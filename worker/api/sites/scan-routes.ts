import { createRoute, z } from "@hono/zod-openapi";
import { count } from "../../crawl/options/values.ts";
import type { Remote } from "../../durable/rpc.ts";
import { remote } from "../../durable/rpc.ts";
import type { ScanJob } from "../../durable/scans/scan-job.ts";
import {
  gradedPageSchema,
  mapHealthSchema,
  queueSchema,
  scanReportSchema,
  scanSchema,
} from "../../model/catalogue/scan.ts";
import { FORMATS } from "../../model/exports/formats.ts";
import { CHECKS } from "../../model/health/checks.ts";
import { Refusal } from "../../model/problem.ts";
import { checkTicket } from "../../model/reports/ticket.ts";
import { GRAPH_RESPONSE } from "../graph-schema.ts";
import { gives, json, listOf, PROBLEMS, pageQuery, takes } from "../http/responses.ts";
import { type Call, router } from "../http/router.ts";
import { formatSchema } from "../instant/read-request.ts";
import { selection, text } from "./read/inputs.ts";
import { about, ask, countSchema, pathId, siteParams, TICKET, ticketResponse } from "./route.ts";

const SCAN = "/{id}/scans/{scan}";
const params = siteParams.extend({
  scan: z.union([z.literal("latest"), pathId]),
});
const check = z.enum(
  CHECKS.map((known) => known.id),
  "must be the id of a check, such as image-alt",
);

async function crawlOf(c: Call, { id: site, scan }: z.output<typeof params>): Promise<Remote<ScanJob>> {
  return remote<ScanJob>(c.env.SCAN, await ask(c).crawlOf(site, scan));
}

export const scanRoutes = router();

scanRoutes.openapi(
  createRoute({
    ...about("get", "/queue", "What runs, waits or failed, and why"),
    request: { query: pageQuery.pick({ limit: true }) },
    responses: gives("The queue", queueSchema),
  }),
  async (c) => c.json(await ask(c).queueView(c.req.valid("query").limit), 200),
);

scanRoutes.openapi(
  createRoute({
    ...about("post", "/scans", "Scan many sites"),
    request: { body: takes("Which sites; {} for all", selection) },
    responses: { 202: json("How many joined the queue", countSchema), ...PROBLEMS },
  }),
  async (c) => c.json({ count: await ask(c).scanSites(c.req.valid("json")) }, 202),
);

scanRoutes.openapi(
  createRoute({
    ...about("post", "/{id}/scans", "Scan a site now"),
    request: { params: siteParams },
    responses: { 202: json("A new scan, or the one under way", scanSchema), ...PROBLEMS },
  }),
  async (c) => {
    const scan = await ask(c).scanSite(c.req.valid("param").id);
    return c.json(scan, 202, { location: `/api/sites/${scan.site}/scans/${scan.id}` });
  },
);

scanRoutes.openapi(
  createRoute({
    ...about("get", "/{id}/scans", "A site's history, newest first"),
    request: { params: siteParams, query: pageQuery },
    responses: gives("Scans", listOf(scanSchema)),
  }),
  async (c) => c.json(await ask(c).listScans(c.req.valid("param").id, c.req.valid("query")), 200),
);

scanRoutes.openapi(
  createRoute({
    ...about("get", SCAN, "A scan, with the checks behind its grades"),
    request: { params },
    responses: gives("The scan", scanReportSchema),
  }),
  async (c) => {
    const { id: site, scan } = c.req.valid("param");
    return c.json(await ask(c).scanReport(site, scan), 200);
  },
);

scanRoutes.openapi(
  createRoute({
    ...about("post", `${SCAN}/cancel`, "End a scan, without grades"),
    request: { params },
    responses: gives("The scan", scanSchema),
  }),
  async (c) => {
    const { id: site, scan } = c.req.valid("param");
    return c.json(await ask(c).cancelScan(site, scan), 200);
  },
);

scanRoutes.openapi(
  createRoute({
    ...about("get", `${SCAN}/checks/{check}/ticket`, "A failed check as a ticket"),
    request: { params: params.extend({ check }) },
    responses: TICKET,
  }),
  async (c) => {
    const { id: site, scan, check: wanted } = c.req.valid("param");
    const { checks } = await ask(c).scanReport(site, scan);
    const failed = checks?.find((result) => result.id === wanted && result.failed > 0);
    if (!failed) throw new Refusal(404, `The scan has no record of a page that fails ${wanted}.`);
    return ticketResponse(checkTicket(failed, (await ask(c).getSite(site)).url));
  },
);

scanRoutes.openapi(
  createRoute({
    ...about("get", `${SCAN}/graph`, "A scan's graph, streamed"),
    request: { params, query: z.strictObject({ format: formatSchema }) },
    responses: { 200: GRAPH_RESPONSE, ...PROBLEMS },
  }),
  async (c) => {
    const { format } = c.req.valid("query");
    const graph = await (await crawlOf(c, c.req.valid("param"))).graph(format);
    return c.body(graph, 200, { "content-type": `${FORMATS[format].mediaType}; charset=utf-8` });
  },
);

scanRoutes.openapi(
  createRoute({
    ...about("get", `${SCAN}/health`, "Each page's grades, to colour the map by"),
    request: { params },
    responses: gives("Grades, indexed by the graph's node ids", mapHealthSchema),
  }),
  async (c) => c.json(await (await crawlOf(c, c.req.valid("param"))).health(), 200),
);

scanRoutes.openapi(
  createRoute({
    ...about("get", `${SCAN}/pages`, "A scan's pages, worst first"),
    request: {
      params,
      query: z.strictObject({
        ...pageQuery.shape,
        check: check.optional().describe("Only pages that fail it"),
        q: text.optional().describe("Text that the URL or title holds"),
        url: z.string().optional().describe("Exactly this page"),
      }),
    },
    responses: gives("Pages", listOf(gradedPageSchema)),
  }),
  async (c) => {
    const crawl = await crawlOf(c, c.req.valid("param"));
    return c.json(await crawl.gradedPages(c.req.valid("query")), 200);
  },
);

scanRoutes.openapi(
  createRoute({
    ...about("get", `${SCAN}/pages/{page}`, "One page's grades and faults"),
    request: { params: params.extend({ page: count(0, Number.MAX_SAFE_INTEGER) }) },
    responses: gives("The page", gradedPageSchema),
  }),
  async (c) => {
    const { page: wanted, ...scan } = c.req.valid("param");
    const found = await (await crawlOf(c, scan)).gradedPages({ id: wanted, limit: 1 });
    const [page] = found.items;
    if (!page)
      throw new Refusal(404, `The scan graded no page ${wanted}. Only pages that answered are graded.`);
    return c.json(page, 200);
  },
);
