import * as z from "zod";
import { Refusal } from "../../model/problem.ts";
import { LOGIN_OPTIONS } from "./login-options.ts";
import { count, flag, header, list, pattern, remap, ruleNames, seconds, statuses, word } from "./values.ts";

/** Where a crawl runs decides its defaults and how much it may ask for. */
export interface OptionLimits {
  defaults: { maxPages: number; timeout: number; verify: Verify; concurrency: number; scope: ScopeOption };
  ceilings: { maxPages: number; timeout: number; concurrency: number };
}

const SCOPES = ["auto", "prefix", "host", "domain"] as const;
export const VERIFY = ["none", "internal", "assets", "all"] as const;
export type ScopeOption = (typeof SCOPES)[number];
export type Verify = (typeof VERIFY)[number];

/** The command line and jobs. */
export const FULL_CRAWL: OptionLimits = {
  defaults: { maxPages: 100_000, timeout: 30, verify: "internal", concurrency: 8, scope: "auto" },
  ceilings: { maxPages: 5_000_000, timeout: 300, concurrency: 128 },
};

/**
 * The one schema behind query strings, JSON bodies, flags and config files. In an option's metadata,
 * `value` names its flag's argument, and `access` says who may set it: see access.ts.
 */
export function optionsSchema({ defaults, ceilings }: OptionLimits) {
  return z.strictObject({
    maxPages: count(1, ceilings.maxPages)
      .default(Math.min(defaults.maxPages, ceilings.maxPages))
      .meta({ access: "anyone", value: "n", description: "most pages to visit" }),
    maxDepth: count(0, 1_000_000)
      .optional()
      .meta({ access: "anyone", value: "n", description: "most clicks from the start" }),
    timeout: seconds(ceilings.timeout)
      .default(Math.min(defaults.timeout, ceilings.timeout))
      .meta({ access: "anyone", value: "seconds", description: "time for one fetch, body included" }),
    scope: word(SCOPES).default(defaults.scope).meta({
      access: "anyone",
      value: "scope",
      description: "which pages are the site's: auto, prefix, host or domain",
    }),
    verify: word(VERIFY).default(defaults.verify).meta({
      access: "anyone",
      value: "which",
      description: "other URLs to request: none, internal, assets or all",
    }),
    include: list(pattern).meta({
      access: "anyone",
      value: "regex",
      description: "crawl only pages whose URL matches",
    }),
    exclude: list(pattern).meta({
      access: "anyone",
      value: "regex",
      description: "never request a URL that matches",
    }),
    extract: z.string().max(1000).optional().meta({
      access: "anyone",
      value: "selector",
      description: "keep the text of this CSS selector's matches on each page",
    }),
    rules: ruleNames.meta({
      access: "anyone",
      value: "names",
      repeatable: true,
      description: "report these rules or categories in place of the usual ones",
    }),
    robots: flag.default(true).meta({ access: "owner", description: "obey robots.txt" }),
    sitemap: flag.default(true).meta({ access: "anyone", description: "read sitemaps" }),
    concurrency: count(1, ceilings.concurrency)
      .default(Math.min(defaults.concurrency, ceilings.concurrency))
      .meta({ access: "anyone", value: "n", description: "requests at once to one host" }),
    rate: z.coerce
      .number("must be a number")
      .min(0.01, "must be at least 0.01")
      .optional()
      .meta({ access: "anyone", value: "n", description: "most requests a second to one host" }),
    retries: count(0, 10)
      .default(2)
      .meta({ access: "anyone", value: "n", description: "further tries after a 5xx or a lost connection" }),
    accept: statuses.meta({
      access: "anyone",
      value: "statuses",
      description: "statuses to count as fine, such as 403,500-599",
    }),
    remap: list(remap).meta({
      access: "owner",
      value: "old=new",
      description: "rewrite links that start with one address to another",
    }),
    userAgent: z
      .string()
      .regex(/^[ -~]{1,500}$/, "must be up to 500 printable ASCII characters")
      .optional()
      .meta({ access: "owner", value: "text", description: "the User-Agent to send" }),
    header: list(header).meta({ value: "name: value", description: "a header for the start's origin only" }),
    cookie: list(z.string().regex(/^[ -~]+=[ -~]*$/, "must look like name=value")).meta({
      value: "name=value",
      description: "a cookie for the start's origin only",
    }),
    auth: z
      .string()
      .regex(/:/, "must look like user:password")
      .optional()
      .meta({ value: "user:password", description: "basic authentication for the start's origin only" }),
    ...LOGIN_OPTIONS,
  });
}

export type Options = z.output<ReturnType<typeof optionsSchema>>;

/** Validates, naming the option at fault as its user spells it. Never repeats a value, which may be secret. */
export function parseOptions<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  spell: (name: string) => string = String,
): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  throw refusalFor(result.error, spell);
}

export function refusalFor(error: z.ZodError, spell: (name: string) => string = String): Refusal {
  const faults = error.issues.map((issue) => {
    if (issue.code === "unrecognized_keys")
      return `There is no option ${issue.keys.map(spell).join(" or ")}.`;
    const [name] = issue.path;
    return name === undefined ? `${issue.message}.` : `${spell(String(name))} ${issue.message}.`;
  });
  return new Refusal(400, [...new Set(faults)].join(" "));
}
