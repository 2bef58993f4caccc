import { z } from "@hono/zod-openapi";
import { id } from "../../durable/catalogue/sites/inputs.ts";
import { Refusal } from "../../model/problem.ts";
import { plain } from "../http/responses.ts";

/** An id in a path. Text that is not a number gets a 404, as an unknown id does. */
export const pathId = z.preprocess((given) => {
  if (typeof given !== "string" || id.safeParse(given).success) return given;
  throw new Refusal(404, `There is nothing with the id "${given.slice(0, 50)}". Ids are whole numbers.`);
}, id);
export const siteParams = z.object({ id: pathId });
export const countSchema = z.object({ count: z.int() });
export const TICKET = plain("Its first line is the title", "text/markdown");
