import { z } from "@hono/zod-openapi";
import { count } from "../../crawl/options/values.ts";
import { catalogue } from "../../durable/catalogue/catalogue.ts";
import { selection } from "../../durable/catalogue/sites/inputs.ts";
import { pageQuery } from "../../durable/listing.ts";
import { type Remote, remote } from "../../durable/rpc.ts";
import { checkId, gradedPagesQuery } from "../../durable/scans/graded-pages.ts";
import type { ScanJob } from "../../durable/scans/scan-job.ts";
import {
  gradedPageSchema,
  mapHealthSchema,
  queueSchema,
  scanReportSchema,
  scanSchema,
} from "../../model/catalogue/scan.ts";
import { Refusal } from "../../model/problem.ts";
import { ruleTicket } from "../../model/reports/ticket.ts";
import { json, list, textResponse } from "../http/responses.ts";
import { route } from "../http/route.ts";
import { graphRoutes } from "../jobs/graph-routes.ts";
import { countSchema, pathId, siteParams, TICKET } from "./params.ts";

const params = siteParams.extend({ scan: z.union([z.literal("latest"), pathId]) });

const SCAN = "/api/sites/{id}/scans/{scan}";

/** Each call first asks the catalogue which job holds the scan's crawl. */
function jobOf(env: Env, { id, scan }: z.output<typeof params>): Remote<ScanJob> {
  return remote(env.SCAN, () => catalogue(env).crawlOf(id, scan));
}

export const SCAN_ROUTES = [
  route("GET /api/sites/queue", "What runs, waits or failed, and why", {
    query: pageQuery.pick({ limit: true }),
    gives: json("The queue", queueSchema),
    handle: ({ env, query }) => catalogue(env).queueView(query.limit),
  }),
  route("POST /api/sites/scans", "Scan many sites", {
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
  route("POST /api/sites/{id}/accept", "Take what stands in for a site as the site, and scan it", {
    params: siteParams,
    gives: json("The scan from which the site begins afresh", scanSchema),
    status: 202,
    location: ({ site, id }) => `/api/sites/${site}/scans/${id}`,
    handle: ({ env, params }) => catalogue(env).acceptSite(params.id),
  }),
  route("GET /api/sites/{id}/scans", "A site's history, newest first", {
    params: siteParams,
    query: pageQuery,
    gives: list("Scans", scanSchema),
    handle: ({ env, params, query }) => catalogue(env).listScans(params.id, query),
  }),
  route(`GET ${SCAN}`, "A scan, with the rules behind its grades", {
    params,
    gives: json("The scan", scanReportSchema),
    handle: ({ env, params }) => catalogue(env).scanReport(params.id, params.scan),
  }),
  route(`POST ${SCAN}/cancel`, "End a scan, without grades", {
    params,
    gives: json("The scan", scanSchema),
    handle: ({ env, params }) => catalogue(env).cancelScan(params.id, params.scan),
  }),
  route(`GET ${SCAN}/checks/{check}/ticket`, "A failed rule as a ticket", {
    params: params.extend({ check: checkId }),
    gives: TICKET,
    async handle({ env, params }) {
      const { checks } = await catalogue(env).scanReport(params.id, params.scan);
      const failed = checks?.find((result) => result.id === params.check && result.failed > 0);
      if (!failed) throw new Refusal(404, `The scan has no record of a page that fails ${params.check}.`);
      const site = await catalogue(env).getSite(params.id);
      return textResponse(ruleTicket(failed, site.url), "text/markdown");
    },
  }),
  ...graphRoutes(SCAN, params, jobOf),
  route(`GET ${SCAN}/health`, "Each page's grades, to colour the map by", {
    params,
    gives: json("Grades, indexed by the graph's node ids", mapHealthSchema),
    handle: ({ env, params }) => jobOf(env, params).health(),
  }),
  route(`GET ${SCAN}/pages`, "A scan's pages, worst first", {
    params,
    query: gradedPagesQuery,
    gives: list("Pages", gradedPageSchema),
    handle: ({ env, params, query }) => jobOf(env, params).gradedPages(query),
  }),
  route(`GET ${SCAN}/pages/{page}`, "One page's grades and faults", {
    params: params.extend({ page: count(0, Number.MAX_SAFE_INTEGER) }),
    gives: json("The page", gradedPageSchema),
    async handle({ env, params }) {
      const [page] = (await jobOf(env, params).gradedPages({ id: params.page, limit: 1 })).items;
      if (page) return page;
      throw new Refusal(404, `The scan graded no page ${params.page}. Only pages that answered are graded.`);
    },
  }),
];
