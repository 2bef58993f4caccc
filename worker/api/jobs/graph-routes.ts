import { z } from "@hono/zod-openapi";
import { count } from "../../crawl/options/values.ts";
import type { JobObject } from "../../durable/jobs/job-object.ts";
import type { Remote } from "../../durable/rpc.ts";
import { THUMBNAIL_TYPE } from "../../model/content/thumbnail.ts";
import { lightGraphSchema, pageLinksSchema, usersSchema } from "../../model/light/schema.ts";
import { siteGradesSchema } from "../../model/reports/audit/site-grades.ts";
import {
  download,
  formatQuery,
  GRAPH_RESPONSE,
  graphResponse,
  json,
  plain,
  textResponse,
} from "../http/responses.ts";
import { type ApiRoute, route } from "../http/route.ts";

const id = count(0, 1_000_000_000);

/** The routes that the explorer reads a job or a scan from, below its own address. */
export function graphRoutes<Params>(
  address: `/${string}`,
  params: z.ZodType<Params>,
  jobOf: (env: Env, params: Params) => Remote<JobObject>,
): ApiRoute[] {
  return [
    route(`GET ${address}/graph`, "The graph so far, streamed", {
      params,
      query: formatQuery,
      gives: GRAPH_RESPONSE,
      handle: async ({ env, params, query: { format, bom } }) =>
        graphResponse(await jobOf(env, params).graph(format, bom), format),
    }),
    route(`GET ${address}/grades`, "The grades of the site and of each page, if every category was checked", {
      params,
      gives: json("The grades", siteGradesSchema),
      handle: ({ env, params }) => jobOf(env, params).grades(),
    }),
    route(`GET ${address}/faults`, "The faults behind those grades, as audit writes them", {
      params,
      gives: plain("A fault a row", "text/csv"),
      handle: async ({ env, params }) =>
        download("faults.csv", "text/csv; charset=utf-8", await jobOf(env, params).faults()),
    }),
    route(
      `GET ${address}/tree`,
      "The sections, pages, resources and findings in columns, without the links",
      {
        params,
        gives: json("The light graph", lightGraphSchema),
        handle: async ({ env, params }) =>
          textResponse(await jobOf(env, params).lightGraph(), "application/json"),
      },
    ),
    route(`GET ${address}/tree/links`, "One page's links, as of the last light graph", {
      params,
      query: z.strictObject({ page: id }),
      gives: json("Ids of pages and of resources", pageLinksSchema),
      handle: ({ env, params, query }) => jobOf(env, params).linksOf(query.page),
    }),
    route(`GET ${address}/tree/users`, "The pages that name one resource, as of the last light graph", {
      params,
      query: z.strictObject({ resource: id }),
      gives: json("Ids of pages", usersSchema),
      handle: ({ env, params, query }) => jobOf(env, params).usersOf(query.resource),
    }),
    route(`GET ${address}/thumbnail`, "One page's screenshot, if the thumbnails option was set", {
      params,
      query: z.strictObject({ url: z.string("must be the address of a page") }),
      gives: plain("The screenshot", THUMBNAIL_TYPE),
      async handle({ env, params, query }) {
        const image = await jobOf(env, params).thumbnail(query.url);
        return new Response(image, { headers: { "content-type": THUMBNAIL_TYPE } });
      },
    }),
  ];
}
