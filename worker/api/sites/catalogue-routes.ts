import { createRoute, type z } from "@hono/zod-openapi";
import type { Target } from "../../crawl/options/target.ts";
import { flag } from "../../crawl/options/values.ts";
import type { SiteChange } from "../../durable/catalogue/sites/site-entry.ts";
import { siteSchema } from "../../model/catalogue/site.ts";
import { DELETED, gives, json, listOf, PROBLEMS, pageQuery, takes } from "../http/responses.ts";
import { type Call, router } from "../http/router.ts";
import { assertPublic } from "../instant/read-request.ts";
import { selection, siteBody, siteTarget, sorting } from "./read/inputs.ts";
import { readWatchList } from "./read/read-urls.ts";
import { about, ask, plain, siteParams } from "./route.ts";

export const catalogueRoutes = router();

const grouped = flag.optional().describe("Leave out locale versions whose parent is selected too");
const changeBody = siteBody.partial();

function changeOf(c: Call, { url, urls, ...fields }: z.output<typeof changeBody>): SiteChange {
  return {
    ...fields,
    url: url === undefined ? url : targetOf(c, url),
    urls: urls ? readWatchList(urls) : (urls as null | undefined),
  };
}

function targetOf(c: Call, typed: string): Target {
  const target = siteTarget(typed);
  assertPublic(c.env, target);
  return target;
}

catalogueRoutes.openapi(
  createRoute({
    ...about("get", "", "List and search sites"),
    request: { query: selection.extend({ ...sorting, grouped, ...pageQuery.shape }) },
    responses: gives("Sites", listOf(siteSchema)),
  }),
  async (c) => c.json(await ask(c).listSites(c.req.valid("query")), 200),
);

catalogueRoutes.openapi(
  createRoute({
    ...about("post", "", "Add a site"),
    request: { body: takes("The site", siteBody) },
    responses: { 201: json("The site", siteSchema), ...PROBLEMS },
  }),
  async (c) => {
    const body = c.req.valid("json");
    const site = await ask(c).addSite({ ...changeOf(c, body), url: targetOf(c, body.url) });
    return c.json(site, 201, { location: `/api/sites/${site.id}` });
  },
);

catalogueRoutes.openapi(
  createRoute({
    ...about("get", "/{id}", "A site, with its latest grades"),
    request: { params: siteParams },
    responses: gives("The site", siteSchema),
  }),
  async (c) => c.json(await ask(c).getSite(c.req.valid("param").id), 200),
);

catalogueRoutes.openapi(
  createRoute({
    ...about("patch", "/{id}", "Edit or archive a site"),
    request: { params: siteParams, body: takes("The fields to change; null clears one", changeBody) },
    responses: gives("The site", siteSchema),
  }),
  async (c) => c.json(await ask(c).editSite(c.req.valid("param").id, changeOf(c, c.req.valid("json"))), 200),
);

catalogueRoutes.openapi(
  createRoute({
    ...about("delete", "/{id}", "Delete a site and its history"),
    request: { params: siteParams },
    responses: DELETED,
  }),
  async (c) => {
    await ask(c).removeSite(c.req.valid("param").id);
    return c.body(null, 204);
  },
);

catalogueRoutes.openapi(
  createRoute({
    ...about("get", "/{id}/urls", "The URLs that a list site watches"),
    request: { params: siteParams },
    responses: { 200: plain("One a line", "text/plain"), ...PROBLEMS },
  }),
  async (c) => c.text(`${(await ask(c).listedUrls(c.req.valid("param").id)).join("\n")}\n`, 200),
);
