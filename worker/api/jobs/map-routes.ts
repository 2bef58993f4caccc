import { createRoute, z } from "@hono/zod-openapi";
import { MOST_OPEN } from "../../model/jobs/job-map.ts";
import { findingSchema, graphSchema, nodeSchema, resourceSchema } from "../graph-schema.ts";
import { gives, listOf, pageQuery } from "../http/responses.ts";
import { router } from "../http/router.ts";
import { common, jobOf, params } from "./routes.ts";
import { pageList } from "./schema.ts";

const open = z
  .string()
  .regex(
    new RegExp(`^(\\d{1,9}(,\\d{1,9}){0,${MOST_OPEN - 1}})?$`),
    `must be up to ${MOST_OPEN} page ids, with commas`,
  )
  .default("")
  .describe(
    "Ids of pages to draw, each with its section open. If the map grows too large, the last are left out",
  );
const url = z.string("must be the URL of a page").max(10_000);

const foldedNode = nodeSchema.extend({
  page: z.int().describe("Its id among all the job's pages"),
  hidden: z.object({ count: z.int(), faults: z.int() }).optional().describe("The pages folded into it"),
  part: z.literal(true).optional().describe("It is no page, but a run of a crowded section's pages"),
});

const pageRow = pageList.shape.items.element;
const linkTarget = resourceSchema
  .omit({ why: true, redirectsTo: true })
  .extend({ line: z.int(), text: z.string() });
const pageReport = z.object({
  page: pageRow,
  path: z.array(pageRow).describe("The clicks that lead here; the last 50 of a longer path"),
  links: z.object({ items: z.array(linkTarget).describe("The first 500, faults first"), total: z.int() }),
  extracted: z.array(z.string()).optional(),
});
const referrerList = listOf(findingSchema.shape.from.element);

/** Mounted after `jobRoutes`, whose guard covers these too. */
export const jobMapRoutes = router();

jobMapRoutes.openapi(
  createRoute({
    ...common,
    method: "get",
    path: "/api/crawls/{id}/map",
    summary: "A part of the graph that is small enough to draw, with the other pages folded into its nodes",
    request: { params, query: z.strictObject({ open }) },
    responses: gives("The map", graphSchema.extend({ nodes: z.array(foldedNode) })),
  }),
  async (c) => {
    const ids = c.req.valid("query").open.split(",").filter(Boolean).map(Number);
    return c.json(await jobOf(c).map(ids), 200);
  },
);

jobMapRoutes.openapi(
  createRoute({
    ...common,
    method: "get",
    path: "/api/crawls/{id}/page",
    summary: "One page, with its click path and its links",
    request: { params, query: z.strictObject({ url }) },
    responses: gives("The page's report", pageReport),
  }),
  async (c) => c.json(await jobOf(c).page(c.req.valid("query").url), 200),
);

jobMapRoutes.openapi(
  createRoute({
    ...common,
    method: "get",
    path: "/api/crawls/{id}/referrers",
    summary: "List the pages that link to a page. This reads every link, which takes seconds on a large site",
    request: { params, query: z.strictObject({ url, ...pageQuery.shape }) },
    responses: gives("Referrers", referrerList),
  }),
  async (c) => c.json(await jobOf(c).referrers(c.req.valid("query")), 200),
);
