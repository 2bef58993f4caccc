import { z } from "@hono/zod-openapi";
import { assertSearches } from "../../crawl/analyse/searches.ts";
import { count, word } from "../../crawl/options/values.ts";
import { catalogue } from "../../durable/catalogue/catalogue.ts";
import { findingsQuery, siteFindingsQuery } from "../../durable/catalogue/findings/findings.ts";
import { newSearchSchema, searchChange } from "../../durable/catalogue/searches/searches.ts";
import { id, selection } from "../../durable/catalogue/sites/inputs.ts";
import { pageQuery } from "../../durable/listing.ts";
import { alertSchema, fixSchema, siteFindingSchema } from "../../model/catalogue/finding.ts";
import { portfolioSchema, SLICINGS, sliceSchema } from "../../model/catalogue/portfolio.ts";
import {
  catalogueSearchSchema,
  matchedPageSchema,
  searchedSiteSchema,
} from "../../model/catalogue/search.ts";
import { LONGEST_TREND_DAYS } from "../../model/catalogue/trend.ts";
import { CATEGORIES } from "../../model/rules/category.ts";
import { json, list, textResponse } from "../http/responses.ts";
import { route } from "../http/route.ts";
import { pathId, siteParams, TICKET } from "./params.ts";
import {
  FINDINGS,
  FIXES,
  listOrCsv,
  MATCHES,
  pageOrCsv,
  SLICES,
  scoresQuery,
  tableQuery,
  withScores,
} from "./tables.ts";

export const PORTFOLIO_ROUTES = [
  route("GET /api/sites/portfolio", "Mean grades, their spread and their trend", {
    query: selection.extend({ days: count(1, LONGEST_TREND_DAYS).default(365) }),
    gives: json("The selected sites as a whole", portfolioSchema),
    handle: ({ env, query }) => catalogue(env).portfolio(query),
  }),
  route("GET /api/sites/slices", "Mean grades by owner, tag, locale, profile or reach", {
    query: selection.extend({ by: word(SLICINGS).default("owner"), ...scoresQuery, ...tableQuery }),
    gives: listOrCsv("Slices, largest first", sliceSchema),
    handle: ({ env, query }) => pageOrCsv(withScores(SLICES, query.scores), query, catalogue(env).listSlices),
  }),
  route("GET /api/sites/fixes", "What to fix, the greatest gain first", {
    query: selection.extend({ category: word(CATEGORIES).optional(), ...tableQuery }),
    gives: listOrCsv("Failed rules", fixSchema),
    handle: ({ env, query }) => pageOrCsv(FIXES, query, catalogue(env).listFixes),
  }),
  route("GET /api/sites/findings", "The findings of many sites", {
    query: selection.extend({ ...findingsQuery.shape, ...tableQuery }),
    gives: listOrCsv("Findings, errors first", siteFindingSchema),
    handle: ({ env, query }) => pageOrCsv(FINDINGS, query, catalogue(env).listFindings),
  }),
  route("GET /api/sites/{id}/findings", "A site's findings: new, standing and mended", {
    params: siteParams,
    query: siteFindingsQuery.extend(tableQuery),
    gives: listOrCsv("Findings, errors first", siteFindingSchema),
    handle: ({ env, params, query }) =>
      pageOrCsv(FINDINGS, { ...query, site: params.id }, catalogue(env).listFindings),
  }),
  route("GET /api/sites/{id}/findings/{finding}/ticket", "A finding as a ticket", {
    params: siteParams.extend({ finding: pathId }),
    gives: TICKET,
    handle: async ({ env, params }) =>
      textResponse(await catalogue(env).ticketFor(params.id, params.finding), "text/markdown"),
  }),
  route("GET /api/sites/alerts", "Alerts and their delivery, newest first", {
    query: pageQuery,
    gives: list("Alerts", alertSchema),
    handle: ({ env, query }) => catalogue(env).listAlerts(query),
  }),
  route("POST /api/sites/alerts/test", "Send the webhook a test", {
    gives: json("The alert", alertSchema),
    status: 202,
    handle: ({ env }) => catalogue(env).testAlert(),
  }),
];

const params = z.object({ audit: pathId });
const SEARCH = json("The search", catalogueSearchSchema);

// The routes spell a search "audit".
export const SEARCH_ROUTES = [
  route("POST /api/sites/audits", "Search a set of sites, once or with every scan", {
    takes: json("The search", newSearchSchema),
    gives: SEARCH,
    status: 201,
    location: ({ id }) => `/api/sites/audits/${id}`,
    async handle({ env, body }) {
      await assertSearches([body]);
      return catalogue(env).addSearch(body);
    },
  }),
  route("GET /api/sites/audits", "List searches, saved ones first", {
    query: pageQuery,
    gives: list("Searches", catalogueSearchSchema),
    handle: ({ env, query }) => catalogue(env).listSearches(query),
  }),
  route("GET /api/sites/audits/{audit}", "A search's progress and totals", {
    params,
    gives: SEARCH,
    handle: ({ env, params }) => catalogue(env).getSearch(params.audit),
  }),
  route("PATCH /api/sites/audits/{audit}", "Rename a search, or save it", {
    params,
    takes: json("The fields to change", searchChange),
    gives: SEARCH,
    handle: ({ env, params, body }) => catalogue(env).editSearch(params.audit, body),
  }),
  route("DELETE /api/sites/audits/{audit}", "Delete a search and its matches", {
    params,
    handle: ({ env, params }) => catalogue(env).removeSearch(params.audit),
  }),
  route("POST /api/sites/audits/{audit}/run", "Run a search again", {
    params,
    gives: SEARCH,
    status: 202,
    handle: ({ env, params }) => catalogue(env).runSearch(params.audit),
  }),
  route("GET /api/sites/audits/{audit}/sites", "A search's totals by site, most pages first", {
    params,
    query: pageQuery,
    gives: list("Sites", searchedSiteSchema),
    handle: ({ env, params, query }) => catalogue(env).listSearchedSites(params.audit, query),
  }),
  route("GET /api/sites/audits/{audit}/matches", "The pages that a search found", {
    params,
    query: z.strictObject({ site: id.optional(), ...tableQuery }),
    gives: listOrCsv("Pages, with snippets", matchedPageSchema),
    handle: ({ env, params, query }) =>
      pageOrCsv(MATCHES, query, (page) => catalogue(env).listMatches(params.audit, page)),
  }),
];
