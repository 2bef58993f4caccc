import * as z from "zod";
import { refusalFor } from "../../model/flaws.ts";
import { LOGIN_OPTIONS } from "./login-options.ts";
import {
  auth,
  cookie,
  count,
  editionName,
  fieldRules,
  flag,
  header,
  ownWords,
  parameterNames,
  pattern,
  rate,
  remap,
  repeated,
  ruleNames,
  seconds,
  statuses,
  userAgent,
  word,
} from "./values.ts";

/** Where a crawl runs decides its defaults and how much it may ask for. */
export interface OptionLimits {
  defaults: { maxPages: number; timeout: number; verify: Verify; concurrency: number; scope: ScopeOption };
  ceilings: { maxPages: number; timeout: number; concurrency: number };
}

const SCOPES = ["auto", "prefix", "host", "domain"] as const;
export const VERIFY = ["none", "internal", "assets", "all"] as const;
const RENDER_MODES = ["never", "auto", "always"] as const;
export type RenderMode = (typeof RENDER_MODES)[number];
export type ScopeOption = (typeof SCOPES)[number];
export type Verify = (typeof VERIFY)[number];

/** The command line and jobs. */
export const FULL_CRAWL: OptionLimits = {
  defaults: { maxPages: 100_000, timeout: 30, verify: "internal", concurrency: 8, scope: "auto" },
  ceilings: { maxPages: 5_000_000, timeout: 300, concurrency: 128 },
};

// An option's metadata. `value` names its flag's argument, and `access` says who may set it: see access.ts.
const forAnyone = (value: string, description: string) => ({ access: "anyone", value, description });
const forOwner = (value: string, description: string) => ({ access: "owner", value, description });
const secret = (value: string, description: string) => ({ value, description });

/** The one schema behind query strings, JSON bodies, flags and config files. */
export function optionsSchema({ defaults, ceilings }: OptionLimits) {
  return z.strictObject({
    maxPages: count(1, ceilings.maxPages)
      .default(Math.min(defaults.maxPages, ceilings.maxPages))
      .meta(forAnyone("n", "most pages to visit")),
    maxDepth: count(0, 1_000_000).optional().meta(forAnyone("n", "most clicks from the start")),
    timeout: seconds(ceilings.timeout)
      .default(Math.min(defaults.timeout, ceilings.timeout))
      .meta(forAnyone("seconds", "time for one fetch, body included")),
    scope: word(SCOPES)
      .default(defaults.scope)
      .meta(forAnyone("scope", "which pages are the site's: auto, prefix, host or domain")),
    verify: word(VERIFY)
      .default(defaults.verify)
      .meta(forAnyone("which", "other URLs to request: none, internal, assets or all")),
    include: repeated(pattern).meta(forAnyone("regex", "crawl only pages whose URL or path matches")),
    exclude: repeated(pattern).meta(
      forAnyone("regex", "never request a URL that matches, whole or by its path"),
    ),
    ignoreParams: parameterNames.meta({
      ...forAnyone("names", "query parameters that make no other page; utm_* matches a prefix"),
      repeatable: true,
    }),
    edition: editionName
      .optional()
      .meta(forAnyone("name", "the language or version to crawl and report, such as de/2.7, start or all")),
    nofollow: flag
      .optional()
      .meta({ access: "anyone", description: "do not follow what rel=nofollow or a robots directive marks" }),
    render: word(RENDER_MODES)
      .optional()
      .meta(forAnyone("when", "run pages' scripts in a browser: never, auto or always")),
    axe: word(["never", "sample", "always"])
      .optional()
      .meta(forAnyone("when", "run axe-core on rendered pages: never, sample (of each template) or always")),
    thumbnails: flag
      .optional()
      .meta({ access: "anyone", description: "render every page, and keep a small screenshot of it" }),
    field: fieldRules.meta({
      ...forAnyone("name=selector", "keep a selector's matches under a name; add @attribute to read one"),
      repeatable: true,
    }),
    content: word(["none", "markdown"])
      .optional()
      .meta(forAnyone("kind", "keep each page's main text: none or markdown")),
    rules: ruleNames.meta({
      ...forAnyone("names", "report these rules or categories in place of the usual ones"),
      repeatable: true,
    }),
    ignoreWords: ownWords.meta({
      ...forAnyone("words", "the site's own words, which the rule spelling takes as right"),
      repeatable: true,
    }),
    robots: flag.default(true).meta({ access: "owner", description: "obey robots.txt" }),
    sitemap: flag.default(true).meta({ access: "anyone", description: "read sitemaps" }),
    concurrency: count(1, ceilings.concurrency)
      .default(Math.min(defaults.concurrency, ceilings.concurrency))
      .meta(forAnyone("n", "requests at once to one host")),
    rate: rate.optional().meta(forAnyone("n", "most requests a second to one host")),
    retries: count(0, 10).default(2).meta(forAnyone("n", "further tries after a 5xx or a lost connection")),
    accept: statuses.meta(forAnyone("statuses", "statuses to count as fine, such as 403,500-599")),
    remap: repeated(remap).meta(forOwner("old=new", "rewrite links that start with one address to another")),
    userAgent: userAgent.optional().meta(forOwner("text", "the User-Agent to send")),
    header: repeated(header).meta(secret("name: value", "a header for the start's origin only")),
    cookie: repeated(cookie).meta(secret("name=value", "a cookie for the start's origin only")),
    auth: auth.optional().meta(secret("user:password", "basic authentication for the start's origin only")),
    ...LOGIN_OPTIONS,
  });
}

export type Options = z.output<ReturnType<typeof optionsSchema>>;

/** Undefined if the start page is to decide. */
export function renderModeOf({ render, thumbnails }: Options): RenderMode | undefined {
  return thumbnails ? "always" : render;
}

export function asksToRender(options: Options): boolean {
  return (renderModeOf(options) ?? "never") !== "never";
}

/** Validates, naming the option at fault as its user spells it. Never repeats a value, which may be secret. */
export function parseOptions<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  spell: (name: string) => string = String,
): z.output<Schema> {
  const result = schema.safeParse(input, { jitless: true });
  if (result.success) return result.data;
  throw refusalFor(result.error, spell);
}
