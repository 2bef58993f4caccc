import * as z from "zod";
import { type OptionLimits, VERIFY } from "../crawl/options/options.ts";
import { CATEGORIES } from "../model/rules/category.ts";

/** With these, one crawl can answer every tool. */
export const FOR_ALL_TOOLS = { content: "markdown", rules: [...CATEGORIES] };

export const siteUrl = z
  .string()
  .describe("The site's address, such as example.com or https://example.com/docs/");

/** The few crawl options that a model needs, in plain JSON types. The backend validates them as it does any others. */
export function crawlInputs({ defaults, ceilings }: OptionLimits) {
  const patterns = z.array(z.string()).optional();
  const usual = Math.min(defaults.maxPages, ceilings.maxPages);
  return {
    maxPages: z
      .int()
      .min(1)
      .max(ceilings.maxPages)
      .optional()
      .describe(`Most pages to visit; ${usual} by default`),
    maxDepth: z.int().min(0).optional().describe("Most clicks from the start"),
    include: patterns.describe("Regular expressions. Only pages whose URL or path matches one are crawled"),
    exclude: patterns.describe("Regular expressions. A URL that matches one is never requested"),
    edition: z
      .string()
      .max(100)
      .toLowerCase()
      .optional()
      .describe("A language or version of the site, such as de or 2.7, or all. By default, that of `url`"),
  };
}

export const verify = z
  .enum(VERIFY)
  .describe("Which URLs besides pages to request. all includes links to other sites");

/** Which crawl to answer from, and where to go on. */
export const SOURCE_INPUTS = {
  crawl: z
    .string()
    .max(200)
    .optional()
    .describe(
      "The `crawl` of an earlier result or of a job. The answer comes from it, and nothing is fetched",
    ),
  cursor: z
    .string()
    .max(300)
    .optional()
    .describe("The `next` of the last result. Keep the other arguments the same"),
  refresh: z.boolean().optional().describe("Crawl again even if a recent crawl is kept, as after a fix"),
};

export const limit = z.int().min(1).max(200).default(50).describe("Most items in this result");
