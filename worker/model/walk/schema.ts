// What the API says of a walk. The web app and the command line import only the types, so that they need not load zod.
import * as z from "zod";

/** A log that was uploaded. */
export const walkSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    host: z.string().nullable().describe("As it was typed, perhaps with a scheme"),
    description: z.string().nullable(),
    samples: z.int().describe("How many hits it has"),
    errors: z.int(),
    from: z.string().describe("The time of its first hit"),
    to: z.string().describe("The time of its last hit"),
    createdAt: z.string(),
  })
  .meta({ id: "Walk" });
export type StoredWalk = z.infer<typeof walkSchema>;

/** One hit of a walk: a line of the ArsDigita Site Profiler's log, under that log's own names. */
export const hitSchema = z
  .object({
    seq: z.int(),
    path: z.string().describe("With its query; without scheme or host"),
    form: z.string().describe("The body of a POST; empty for a GET"),
    redirect: z.string().describe("Where each redirect led, joined by semicolons"),
    prevpath: z.string().describe("The page on which the link was found"),
    result_cd: z.int().describe("The HTTP status, or a negative code for a request that failed"),
    result_msg: z.string(),
    html_valid: z.union([z.literal(0), z.literal(1), z.null()]).describe("Null if the answer was no page"),
    dur: z.number().describe("Seconds, redirects included"),
    timestamp: z.string().describe("YYYY-MM-DD HH:MM:SS in GMT, which sorts as text"),
  })
  .meta({ id: "Hit" });
export type Hit = z.infer<typeof hitSchema>;

const seconds = z.number().describe("Seconds");
const counts = { hits: z.int(), errors: z.int() };

/** The times include the hits that failed. */
const statistics = z.object({ ...counts, mean: seconds, p50: seconds, p95: seconds, max: seconds });
export type Statistics = z.infer<typeof statistics>;

export const groupSchema = z.object({ group: z.string(), ...statistics.shape });
export type GroupSummary = z.infer<typeof groupSchema>;

/** One group in two walks; null where a walk has no hit in it. */
export const comparisonSchema = z.object({
  group: z.string(),
  a: statistics.nullable(),
  b: statistics.nullable(),
  change: z.number().nullable().describe("The median in `b` less that in `a`"),
});
export type GroupComparison = z.infer<typeof comparisonSchema>;

export const overviewSchema = z.object({
  total: statistics,
  from: z.string().nullable(),
  to: z.string().nullable(),
  histogram: z.array(z.object({ from: seconds, to: seconds, ...counts })),
  timeline: z.array(statistics.extend({ from: z.string(), to: z.string() })),
});
export type Overview = z.infer<typeof overviewSchema>;

/** All hits as one group, and the times of the first and the last; null if there are none. */
export type Totals = Pick<Overview, "total" | "from" | "to">;

/** Hits that took from `from` up to, but not including, `to` seconds. */
export type Bin = Overview["histogram"][number];

/** The statistics of the hits between two timestamps. Periods without hits are left out. */
export type Period = Overview["timeline"][number];
