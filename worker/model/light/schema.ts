// What the API says of a light graph. The web app imports only the types, so that it need not load zod.
import * as z from "zod";
import { headerSchema } from "../graph/schema.ts";

const ids = z.array(z.int());
const values = z.array(z.unknown());

const columns = z
  .record(z.string(), z.union([values, z.object({ values, picks: ids })]))
  .describe("Rows by field: each row's value, or indexes into the distinct values. Null where a row has none")
  .meta({ id: "Columns" });

export const lightGraphSchema = z
  .object({
    graph: headerSchema.omit({ resources: true, findings: true }),
    pageCount: z.int().describe("All the crawl's pages, even if `pages` has fewer"),
    orphans: z.int().describe("The place of the heading of the pages that no click leads to, or -1"),
    sections: z
      .array(columns)
      .describe("The places of the tree, pages and then headings: `name`, `role`, and the place `above`"),
    pages: z
      .array(columns)
      .describe("The nodes in order, with `weight`, `unweighed`, `linksIn`, `linksOut` and `deadEnd`"),
    resources: z.array(columns).describe("The resources in order, with their `id` and number of `users`"),
    findings: z
      .array(z.object({ findings: columns, places: columns }))
      .describe("Each finding takes its number of `places` in turn. A `url` that is a number is that page's"),
  })
  .meta({ id: "Tree" });

export const pageLinksSchema = z.object({
  out: ids.describe("The pages that it links to"),
  in: ids.describe("The pages that link to it"),
  resources: ids.describe("The resources that it and its stylesheets name"),
});

export const usersSchema = z.object({ pages: ids });

/** A light graph as it is sent. */
export type LightJson = z.infer<typeof lightGraphSchema>;
export type LinksOfPage = z.infer<typeof pageLinksSchema>;
export type ResourceUsers = z.infer<typeof usersSchema>;
