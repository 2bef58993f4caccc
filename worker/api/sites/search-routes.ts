import { createRoute, z } from "@hono/zod-openapi";
import { assertSearches } from "../../crawl/analyse/searches.ts";
import { flag } from "../../crawl/options/values.ts";
import {
  catalogueSearchSchema,
  matchedPageSchema,
  searchedSiteSchema,
} from "../../model/catalogue/search.ts";
import { searchSchema } from "../../model/searches/search.ts";
import { DELETED, gives, json, listOf, PROBLEMS, pageQuery, takes } from "../http/responses.ts";
import { router } from "../http/router.ts";
import { id, selection, text } from "./read/inputs.ts";
import { about, ask, givesTable, pathId, tableFormat } from "./route.ts";
import { listResponse, MATCHES } from "./tables.ts";

const params = z.object({ audit: pathId });
const newAudit = searchSchema.extend({
  name: text.optional(),
  sites: selection.default({}),
  saved: flag.default(false).describe("Run it with every scan"),
  run: flag.default(true).describe("Scan its sites now"),
});

export const auditRoutes = router();

auditRoutes.openapi(
  createRoute({
    ...about("post", "/audits", "Search a set of sites, once or with every scan"),
    request: { body: takes("The search", newAudit) },
    responses: { 201: json("The audit", catalogueSearchSchema), ...PROBLEMS },
  }),
  async (c) => {
    await assertSearches([c.req.valid("json")]);
    const audit = await ask(c).addSearch(c.req.valid("json"));
    return c.json(audit, 201, { location: `/api/sites/audits/${audit.id}` });
  },
);

auditRoutes.openapi(
  createRoute({
    ...about("get", "/audits", "List audits, saved ones first"),
    request: { query: pageQuery },
    responses: gives("Audits", listOf(catalogueSearchSchema)),
  }),
  async (c) => c.json(await ask(c).listSearches(c.req.valid("query")), 200),
);

auditRoutes.openapi(
  createRoute({
    ...about("get", "/audits/{audit}", "An audit's progress and totals"),
    request: { params },
    responses: gives("The audit", catalogueSearchSchema),
  }),
  async (c) => c.json(await ask(c).getSearch(c.req.valid("param").audit), 200),
);

auditRoutes.openapi(
  createRoute({
    ...about("patch", "/audits/{audit}", "Rename an audit, or save it"),
    request: {
      params,
      body: takes("The fields to change", z.strictObject({ name: text, saved: flag }).partial()),
    },
    responses: gives("The audit", catalogueSearchSchema),
  }),
  async (c) => c.json(await ask(c).editSearch(c.req.valid("param").audit, c.req.valid("json")), 200),
);

auditRoutes.openapi(
  createRoute({
    ...about("delete", "/audits/{audit}", "Delete an audit and its matches"),
    request: { params },
    responses: DELETED,
  }),
  async (c) => {
    await ask(c).removeSearch(c.req.valid("param").audit);
    return c.body(null, 204);
  },
);

auditRoutes.openapi(
  createRoute({
    ...about("post", "/audits/{audit}/run", "Search an audit's sites again"),
    request: { params },
    responses: { 202: json("The audit", catalogueSearchSchema), ...PROBLEMS },
  }),
  async (c) => c.json(await ask(c).runSearch(c.req.valid("param").audit), 202),
);

auditRoutes.openapi(
  createRoute({
    ...about("get", "/audits/{audit}/sites", "An audit's totals by site, most pages first"),
    request: { params, query: pageQuery },
    responses: gives("Sites", listOf(searchedSiteSchema)),
  }),
  async (c) => c.json(await ask(c).listSearchedSites(c.req.valid("param").audit, c.req.valid("query")), 200),
);

auditRoutes.openapi(
  createRoute({
    ...about("get", "/audits/{audit}/matches", "The pages that an audit found"),
    request: { params, query: z.strictObject({ site: id.optional(), ...pageQuery.shape, ...tableFormat }) },
    responses: givesTable("Pages, with snippets", matchedPageSchema),
  }),
  (c) => {
    const { audit } = c.req.valid("param");
    const query = c.req.valid("query");
    return listResponse(c, MATCHES, query, (paging) => ask(c).listMatches(audit, { ...query, ...paging }));
  },
);
