import { createRoute, z } from "@hono/zod-openapi";
import { word } from "../../crawl/options/values.ts";
import { decode } from "../../crawl/parse/text.ts";
import { batches } from "../../durable/batches.ts";
import { sendImport } from "../../durable/catalogue/catalogue.ts";
import type { ExportedSite } from "../../durable/catalogue/sites/list-sites.ts";
import { importedSchema, pastedSchema } from "../../model/catalogue/site.ts";
import { gives, PROBLEMS } from "../http/responses.ts";
import { router } from "../http/router.ts";
import { selection, sharedFields, sorting, text } from "./read/inputs.ts";
import { readSiteTable } from "./read/read-sites.ts";
import { readUrls, sitesAmong } from "./read/read-urls.ts";
import { about, ask, plain, uploadOf } from "./route.ts";
import { csvResponse, ROWS_AT_ONCE, SITES } from "./tables.ts";

const SKIPPED_SHOWN = 100;

export const bulkRoutes = router();

bulkRoutes.openapi(
  createRoute({
    ...about("post", "/import", "Add and update sites from a CSV: all rows, or none"),
    request: { body: plain("A row of headings, then a site a row", "text/csv") },
    responses: gives("What changed", importedSchema),
  }),
  async (c) => {
    const { bytes, type } = await uploadOf(c);
    const { lines, ignored } = readSiteTable(decode(bytes, type).text);
    return c.json({ ...(await sendImport(c.env, lines)), ignored }, 200);
  },
);

bulkRoutes.openapi(
  createRoute({
    ...about("get", "/export", "The sites and their grades, as a CSV that can be imported"),
    request: { query: selection.extend(sorting) },
    responses: { 200: plain("A site a row", "text/csv"), ...PROBLEMS },
  }),
  async (c) => {
    const wanted = await ask(c).siteIds(c.req.valid("query"));
    async function* pages(): AsyncGenerator<ExportedSite[]> {
      for (const batch of batches(wanted, ROWS_AT_ONCE)) yield await ask(c).exportedSites(batch);
    }
    return csvResponse(SITES, pages());
  },
);

bulkRoutes.openapi(
  createRoute({
    ...about("post", "/paste", "Make sites from any list of URLs"),
    request: {
      query: z.strictObject({
        by: word(["host", "url"]).default("host").describe("What becomes a site"),
        column: text.optional().describe("The heading or number of a table's column of URLs"),
        ...sharedFields,
      }),
      body: plain("A URL a line, or a CSV", "text/plain"),
    },
    responses: gives("What was made", pastedSchema),
  }),
  async (c) => {
    const { by, column, ...shared } = c.req.valid("query");
    const { bytes, type } = await uploadOf(c);
    const { addresses, skipped } = readUrls(decode(bytes, type).text, column);
    const targets = sitesAmong(addresses, by);
    let created = 0;
    // In parts, between which the dashboard is served. Pasting again finishes one that was cut off.
    for (const batch of batches(targets, ROWS_AT_ONCE)) created += await ask(c).pasteSites(batch, shared);
    const counts = {
      urls: addresses.length,
      created,
      known: targets.length - created,
      skipped: skipped.length,
    };
    return c.json({ ...counts, skippedLines: skipped.slice(0, SKIPPED_SHOWN) }, 200);
  },
);
