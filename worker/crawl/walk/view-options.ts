import * as z from "zod";
import { FIELD_NAMES } from "../../model/walk/fields.ts";
import { DATE_ORDERS } from "../../model/walk/read/read-time.ts";
import { SORTS } from "../../model/walk/summary.ts";
import { repeated, word } from "../options/values.ts";

const LONGEST_FILTER = 10_000;

/** How to look at a log: the same for `report`, the API and a saved view. */
export const VIEW_OPTIONS = {
  where: repeated(z.string().max(LONGEST_FILTER, "is too long")).meta({
    value: "filter",
    description: "keep only hits like this, such as dur>0.5, path^=/shop or failed=1",
  }),
  groupBy: word(FIELD_NAMES)
    .default("page")
    .meta({ value: "field", description: `what to group hits on: ${FIELD_NAMES.join(", ")}` }),
  sort: word(SORTS)
    .optional()
    .meta({ value: "order", description: `what to order groups by: ${SORTS.join(", ")}` }),
};

export const DATE_ORDER = word(DATE_ORDERS)
  .optional()
  .meta({ value: "order", description: "dmy or mdy, for a spreadsheet's dates such as 01/02/2026" });
