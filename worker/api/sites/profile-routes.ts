import { createRoute, z } from "@hono/zod-openapi";
import { namedProfileSchema } from "../../model/catalogue/portfolio.ts";
import { healthProfileSchema } from "../../model/grades/profiles.ts";
import { DELETED, gives, listOf, takes } from "../http/responses.ts";
import { router } from "../http/router.ts";
import { profileName } from "./read/inputs.ts";
import { about, ask } from "./route.ts";

export const profileRoutes = router();

const profileParams = z.object({ name: profileName });

profileRoutes.openapi(
  createRoute({
    ...about("get", "/profiles", "Health profiles, built in and your own"),
    responses: gives("All profiles", listOf(namedProfileSchema)),
  }),
  async (c) => {
    const items = await ask(c).listProfiles();
    return c.json({ items, next: null, total: items.length }, 200);
  },
);

profileRoutes.openapi(
  createRoute({
    ...about("put", "/profiles/{name}", "Save a profile, for scans from now on"),
    request: {
      params: profileParams,
      body: takes("What differs from the default profile", healthProfileSchema),
    },
    responses: gives("The profile", namedProfileSchema),
  }),
  async (c) => c.json(await ask(c).saveProfile(c.req.valid("param").name, c.req.valid("json")), 200),
);

profileRoutes.openapi(
  createRoute({
    ...about("delete", "/profiles/{name}", "Delete a profile that no site uses"),
    request: { params: profileParams },
    responses: DELETED,
  }),
  async (c) => {
    await ask(c).removeProfile(c.req.valid("param").name);
    return c.body(null, 204);
  },
);
