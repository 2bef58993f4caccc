import * as z from "zod";
import { FIELD_NAMES } from "./fields.ts";
import { SORTS } from "./summary.ts";

/** A saved view belongs to no one walk, so that it can be applied to any of them. */
export const viewSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    where: z.array(z.string()),
    groupBy: z.enum(FIELD_NAMES),
    sort: z.enum(SORTS).optional(),
    reverse: z.boolean().optional(),
  })
  .meta({ id: "WalkView" });
export type SavedView = z.infer<typeof viewSchema>;

/** How a walk's hits are filtered, grouped and sorted. */
export type WalkView = Omit<SavedView, "id" | "name">;
