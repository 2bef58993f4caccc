import { z } from "@hono/zod-openapi";
import { count } from "../../crawl/options/values.ts";
import { catalogue } from "../../durable/catalogue/catalogue.ts";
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
import { Refusal } from "../../model/problem.ts";
import { checkTicket } from "../../model/reports/ticket.ts";
import { GRADED_RULES } from "../../model/rules/table.ts";
import { formatQuery, GRAPH_RESPONSE, graphResponse } from "../formats.ts";
import { json, list, pageQuery, textResponse } from "../http/responses.ts";
import { route } from "../http/route.ts";
import { countSchema, LIST_MEGABYTES, pathId, siteParams, TICKET } from "./params.ts";
import { selection, text } from "./read/inputs.ts";

const params = siteParams.extend({
  scan: z.union([z.literal("latest"), pathId]),
});
const check = z.enum(
  GRADED_RULES.map((known) => known.id),
  "must be the id of a check, such as image-alt",
);

const SCAN = "/api/sites/{id}/scans/{scan}";

async function jobOf(env: Env, { id, scan }: z.output<typeof params>): Promise<Remote<ScanJob>> {
  return remote<ScanJob>(env.SCAN, await catalogue(env).crawlOf(id, scan));
}

export const SCAN_ROUTES = [
  route("GET /api/sites/queue", "What runs, waits or failed, and why", {
    query: pageQuery.pick({ limit: true }),
    gives: json("The queue", queueSchema),
    handle: ({ env, query }) => catalogue(env).queueView(query.limit),
  }),
  route("POST /api/sites/scans", "Scan many sites", {
    bodyMegabytes: LIST_MEGABYTES,
    takes: json("Which sites; {} for all", selection),
    gives: json("How many joined the queue", countSchema),
    status: 202,
    handle: async ({ env, body }) => ({ count: await catalogue(env).scanSites(body) }),
  }),
  route("POST /api/sites/{id}/scans", "Scan a site now", {
    params: siteParams,
    gives: json("A new scan, or the one under way", scanSchema),
    status: 202,
    location: ({ site, id }) => `/api/sites/${site}/scans/${id}`,
    handle: ({ env, params }) => catalogue(env).scanSite(params.id),
  }),
  route("GET /api/sites/{id}/scans", "A site's history, newest first", {
    params: siteParams,
    query: pageQuery,
    gives: list("Scans", scanSchema),
    handle: ({ env, params, query }) => catalogue(env).listScans(params.id, query),
  }),
  route(`GET ${SCAN}`, "A scan, with the checks behind its grades", {
    params,
    gives: json("The scan", scanReportSchema),
    handle: ({ env, params }) => catalogue(env).scanReport(params.id, params.scan),
  }),
  route(`POST ${SCAN}/cancel`, "End a scan, without grades", {
    params,
    gives: json("The scan", scanSchema),
    handle: ({ env, params }) => catalogue(env).cancelScan(params.id, params.scan),
  }),
  route(`GET ${SCAN}/checks/{check}/ticket`, "A failed check as a ticket", {
    params: params.extend({ check }),
    gives: TICKET,
    async handle({ env, params }) {
      const { checks } = await catalogue(env).scanReport(params.id, params.scan);
      const failed = checks?.find((result) => result.id === params.check && result.failed > 0);
      if (!failed) throw new Refusal(404, `The scan has no record of a page that fails ${params.check}.`);
      const site = await catalogue(env).getSite(params.id);
      return textResponse(checkTicket(failed, site.url), "text/markdown");
    },
  }),
  route(`GET ${SCAN}/graph`, "A scan's graph, streamed", {
    params,
    query: formatQuery,
    gives: GRAPH_RESPONSE,
    handle: async ({ env, params, query: { format } }) =>
      graphResponse(await (await jobOf(env, params)).graph(format), format),
  }),
  route(`GET ${SCAN}/health`, "Each page's grades, to colour the map by", {
    params,
    gives: json("Grades, indexed by the graph's node ids", mapHealthSchema),
    handle: async ({ env, params }) => (await jobOf(env, params)).health(),
  }),
  route(`GET ${SCAN}/pages`, "A scan's pages, worst first", {
    params,
    query: z.strictObject({
      ...pageQuery.shape,
      check: check.optional().describe("Only pages that fail it"),
      q: text.optional().describe("Text that the URL or title holds"),
      url: z.string().optional().describe("Exactly this page"),
    }),
    gives: list("Pages", gradedPageSchema),
    handle: async ({ env, params, query }) => (await jobOf(env, params)).gradedPages(query),
  }),
  route(`GET ${SCAN}/pages/{page}`, "One page's grades and faults", {
    params: params.extend({ page: count(0, Number.MAX_SAFE_INTEGER) }),
    gives: json("The page", gradedPageSchema),
    async handle({ env, params }) {
      const job = await jobOf(env, params);
      const [page] = (await job.gradedPages({ id: params.page, limit: 1 })).items;
      if (page) return page;
      throw new Refusal(404, `The scan graded no page ${params.page}. Only pages that answered are graded.`);
    },
  }),
];
