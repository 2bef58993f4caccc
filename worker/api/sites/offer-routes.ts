import { createRoute, z } from "@hono/zod-openapi";
import { offerSchema } from "../../model/catalogue/site.ts";
import { gives, listOf, pageQuery, takes } from "../http/responses.ts";
import { router } from "../http/router.ts";
import { ids } from "./read/inputs.ts";
import { about, ask, countSchema } from "./route.ts";

export const offerRoutes = router();

offerRoutes.openapi(
  createRoute({
    ...about("get", "/offers", "Locale versions and subdomains that scans came across"),
    request: { query: pageQuery },
    responses: gives("Offers", listOf(offerSchema)),
  }),
  async (c) => c.json(await ask(c).listOffers(c.req.valid("query")), 200),
);

const ANSWERS = [
  ["accept", "acceptOffers", "Add offered sites to the catalogue"],
  ["dismiss", "dismissOffers", "Never offer these sites again"],
] as const;

for (const [answer, operation, summary] of ANSWERS) {
  offerRoutes.openapi(
    createRoute({
      ...about("post", `/offers/${answer}`, summary),
      request: { body: takes("The offers", z.strictObject({ ids })) },
      responses: gives("How many were still open", countSchema),
    }),
    async (c) => c.json({ count: await ask(c)[operation](c.req.valid("json").ids) }, 200),
  );
}
