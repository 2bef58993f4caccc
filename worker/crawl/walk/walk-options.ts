import * as z from "zod";
import { FIELD_NAMES } from "../../model/walk/fields.ts";
import { DATE_ORDERS } from "../../model/walk/read/read-time.ts";
import { SORTS } from "../../model/walk/summary.ts";
import { LOGIN_OPTIONS } from "../options/login-options.ts";
import { FULL_CRAWL, type OptionLimits, optionsSchema } from "../options/options.ts";
import { count, flag, pattern, repeated, seconds, word } from "../options/values.ts";

const LIMITS: OptionLimits = { ...FULL_CRAWL, defaults: { ...FULL_CRAWL.defaults, timeout: 60 } };
const LONGEST_THINK_SECONDS = 3600;

const CRAWL = optionsSchema(LIMITS);

/** A walk's own options, then the crawl options that mean something to it. */
export const WALK_OPTIONS = z.strictObject({
  hits: count(1, 1_000_000_000).default(1000).meta({ value: "n", description: "hits to make in all" }),
  seed: count(0, 2 ** 32 - 1)
    .optional()
    .meta({ value: "n", description: "make the same choices as the last walk with this seed" }),
  walkers: count(1, 256)
    .default(1)
    .meta({ value: "n", description: "visitors at once, each with its own cookies" }),
  think: z
    .preprocess(inSeconds, seconds(LONGEST_THINK_SECONDS).optional())
    .optional()
    .meta({ value: "seconds", description: "each walker's pause between two hits, such as 2 or 250ms" }),
  forms: flag.optional().meta({ description: "also submit forms, which changes the site's data" }),
  validate: flag.optional().meta({ description: "also check each page's HTML with html-validate" }),
  include: repeated(pattern).meta({
    value: "regex",
    description: "follow only links whose URL or path matches",
  }),
  exclude: repeated(pattern).meta({
    value: "regex",
    description: "follow no link whose URL or path matches",
  }),
  ...CRAWL.pick({
    timeout: true,
    robots: true,
    remap: true,
    userAgent: true,
    header: true,
    cookie: true,
    auth: true,
  }).shape,
  ...LOGIN_OPTIONS,
});

export type WalkOptions = z.output<typeof WALK_OPTIONS>;

/** A session needs a value for every crawl option, including those that a walk does not offer. */
export const SESSION_DEFAULTS = CRAWL.parse({ retries: 0 });

/** Reads `250ms` as well as seconds. Zero means no pause, like leaving the option out. */
function inSeconds(value: unknown): unknown {
  const text = String(value).trim();
  if (/^0+(\.0*)?\s*(m?s)?$/i.test(text)) return undefined;
  return /\d\s*ms$/i.test(text) ? Number(text.replace(/ms$/i, "")) / 1000 : value;
}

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
