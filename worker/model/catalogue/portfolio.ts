import * as z from "zod";
import { healthProfileSchema } from "../grades/profiles.ts";
import { normalisedGradesSchema, scoresSchema } from "./grades.ts";

/** A group of sites. Its scores and grades are the means over those that have them. */
const groupSchema = z.object({
  sites: z.int(),
  graded: z.int(),
  unreachable: z.int(),
  broken: z.int(),
  ...scoresSchema.shape,
  normalisedGrades: normalisedGradesSchema,
  change: z.number().nullable().describe("The mean change of the normalised score, over all graded sites"),
});
export type SiteGroup = z.infer<typeof groupSchema>;

const trendPointSchema = z.object({ day: z.string(), graded: z.int(), ...scoresSchema.shape });
export type TrendPoint = z.infer<typeof trendPointSchema>;

export const portfolioSchema = groupSchema.extend({
  bands: z.array(z.int()).describe("How many have a normalised score of 0 to 9, 10 to 19, … 90 to 100"),
  trend: z.array(trendPointSchema).describe("Each site counts with the grades it had at the end of the day"),
});
export type Portfolio = z.infer<typeof portfolioSchema>;

export const SLICINGS = ["owner", "tag", "locale", "profile", "reach"] as const;
export type Slicing = (typeof SLICINGS)[number];

export const sliceSchema = groupSchema.extend({
  value: z.string().describe("Empty for sites that have none"),
});
export type PortfolioSlice = z.infer<typeof sliceSchema>;

export const namedProfileSchema = z
  .object({ name: z.string(), builtIn: z.boolean(), sites: z.int(), ...healthProfileSchema.shape })
  .meta({ id: "HealthProfile" });
export type NamedProfile = z.infer<typeof namedProfileSchema>;
