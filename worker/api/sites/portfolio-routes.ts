import { createRoute, z } from "@hono/zod-openapi";
import { count, word } from "../../crawl/options/values.ts";
import {
  alertSchema,
  CHANGES,
  fixSchema,
  LINK_STATES,
  siteFindingSchema,
} from "../../model/catalogue/finding.ts";
import { portfolioSchema, SLICINGS, sliceSchema } from "../../model/catalogue/portfolio.ts";
import { LONGEST_TREND_DAYS } from "../../model/catalogue/trend.ts";
import { CATEGORIES } from "../../model/rules/category.ts";
import { gives, json, listOf, PROBLEMS, pageQuery } from "../http/responses.ts";
import { router } from "../http/router.ts";
import { selection, text } from "./read/inputs.ts";
import { about, ask, givesTable, pathId, siteParams, TICKET, tableFormat, ticketResponse } from "./route.ts";
import { FINDINGS, FIXES, listResponse, SLICES } from "./tables.ts";

const table = { ...pageQuery.shape, ...tableFormat };
const findingFilters = z.strictObject({
  change: word([...CHANGES, "open"]).optional(),
  state: word(LINK_STATES).optional(),
  kind: text.optional(),
  severity: word(["error", "warning", "info"]).optional(),
  url: text.optional().describe("Text that the finding's URL holds"),
  ...table,
});

export const portfolioRoutes = router();

portfolioRoutes.openapi(
  createRoute({
    ...about("get", "/portfolio", "Mean grades, their spread and their trend"),
    request: { query: selection.extend({ days: count(1, LONGEST_TREND_DAYS).default(365) }) },
    responses: gives("The selected sites as a whole", portfolioSchema),
  }),
  async (c) => c.json(await ask(c).portfolio(c.req.valid("query")), 200),
);

portfolioRoutes.openapi(
  createRoute({
    ...about("get", "/slices", "Mean grades by owner, tag, locale, profile or reach"),
    request: { query: selection.extend({ by: word(SLICINGS).default("owner"), ...table }) },
    responses: givesTable("Slices, largest first", sliceSchema),
  }),
  (c) => {
    const query = c.req.valid("query");
    return listResponse(c, SLICES, query, (paging) => ask(c).listSlices({ ...query, ...paging }));
  },
);

portfolioRoutes.openapi(
  createRoute({
    ...about("get", "/fixes", "What to fix, the greatest gain first"),
    request: { query: selection.extend({ category: word(CATEGORIES).optional(), ...table }) },
    responses: givesTable("Failed checks", fixSchema),
  }),
  (c) => {
    const query = c.req.valid("query");
    return listResponse(c, FIXES, query, (paging) => ask(c).listFixes({ ...query, ...paging }));
  },
);

portfolioRoutes.openapi(
  createRoute({
    ...about("get", "/findings", "The findings of many sites"),
    request: { query: selection.extend(findingFilters.shape) },
    responses: givesTable("Findings, errors first", siteFindingSchema),
  }),
  (c) => {
    const query = c.req.valid("query");
    return listResponse(c, FINDINGS, query, (paging) => ask(c).listFindings({ ...query, ...paging }));
  },
);

portfolioRoutes.openapi(
  createRoute({
    ...about("get", "/{id}/findings", "A site's findings: new, standing and mended"),
    request: { params: siteParams, query: findingFilters },
    responses: givesTable("Findings, errors first", siteFindingSchema),
  }),
  (c) => {
    const query = { ...c.req.valid("query"), site: c.req.valid("param").id };
    return listResponse(c, FINDINGS, query, (paging) => ask(c).listFindings({ ...query, ...paging }));
  },
);

portfolioRoutes.openapi(
  createRoute({
    ...about("get", "/{id}/findings/{finding}/ticket", "A finding as a ticket"),
    request: { params: siteParams.extend({ finding: pathId }) },
    responses: TICKET,
  }),
  async (c) => {
    const { id: site, finding } = c.req.valid("param");
    return ticketResponse(await ask(c).ticketFor(site, finding));
  },
);

portfolioRoutes.openapi(
  createRoute({
    ...about("get", "/alerts", "Alerts and their delivery, newest first"),
    request: { query: pageQuery },
    responses: gives("Alerts", listOf(alertSchema)),
  }),
  async (c) => c.json(await ask(c).listAlerts(c.req.valid("query")), 200),
);

portfolioRoutes.openapi(
  createRoute({
    ...about("post", "/alerts/test", "Send the webhook a test"),
    responses: { 202: json("The alert", alertSchema), ...PROBLEMS },
  }),
  async (c) => c.json(await ask(c).testAlert(), 202),
);
