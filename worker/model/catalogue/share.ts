// A share is a read-only link to the sites of one owner, or to one site.

import * as z from "zod";
import { siteLabelSchema } from "./site.ts";

export const sharedSchema = z
  .object({
    owner: z.string().nullable().describe("It shows the sites that have this owner now"),
    site: z.union([siteLabelSchema, z.null()]).describe("Or it shows this site"),
  })
  .meta({ id: "Shared" });
/** What a share shows. */
export type Shared = z.infer<typeof sharedSchema>;

export const shareSchema = z
  .object({
    id: z.int(),
    ...sharedSchema.shape,
    sites: z.int().describe("How many it shows now, archived ones included"),
    createdAt: z.string(),
    link: z.string().describe("Whoever has it can read what it shows. Its key follows `#share=`"),
  })
  .meta({ id: "Share" });
export type Share = z.infer<typeof shareSchema>;
