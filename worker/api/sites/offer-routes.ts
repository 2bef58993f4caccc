import { z } from "@hono/zod-openapi";
import { catalogue } from "../../durable/catalogue/catalogue.ts";
import { ids } from "../../durable/catalogue/sites/inputs.ts";
import { pageQuery } from "../../durable/listing.ts";
import { offerSchema } from "../../model/catalogue/site.ts";
import { json, list } from "../http/responses.ts";
import { route } from "../http/route.ts";
import { countSchema } from "./params.ts";

const ANSWERS = [
  ["accept", "acceptOffers", "Add offered sites to the catalogue"],
  ["dismiss", "dismissOffers", "Never offer these sites again"],
] as const;

export const OFFER_ROUTES = [
  route("GET /api/sites/offers", "Locale versions and subdomains that scans came across", {
    query: pageQuery,
    gives: list("Offers", offerSchema),
    handle: ({ env, query }) => catalogue(env).listOffers(query),
  }),
  ...ANSWERS.map(([answer, operation, summary]) =>
    route(`POST /api/sites/offers/${answer}`, summary, {
      takes: json("The offers", z.strictObject({ ids })),
      gives: json("How many were still open", countSchema),
      handle: async ({ env, body }) => ({ count: await catalogue(env)[operation](body.ids) }),
    }),
  ),
];
