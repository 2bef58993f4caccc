// The schemas of what users send about sites. Each accepts a JSON value, and also the text of a query or a CSV cell.

import { z } from "zod";
import { SECRET_OPTIONS, secretsIn } from "../../../crawl/options/access.ts";
import { FULL_CRAWL, optionsSchema } from "../../../crawl/options/options.ts";
import { parseTarget, type Target } from "../../../crawl/options/target.ts";
import { count, flag, word } from "../../../crawl/options/values.ts";
import type { Credentials } from "../../../crawl/visit/secrets.ts";
import { readInterval } from "../../../model/catalogue/interval.ts";
import { REACHES, SITE_LIMITS, SITE_SORTS, SITE_STATUSES } from "../../../model/catalogue/site.ts";
import { isLanguageTag } from "../../../model/language-tag.ts";
import { Refusal } from "../../../model/problem.ts";
import { foldCase } from "../../../model/searches/text-search.ts";
import { pageQuery } from "../../listing.ts";
import type { NewLogin } from "../logins/logins.ts";

const LONGEST_TEXT = 200;
const MOST_IDS = 10_000;

export const id = count(1, Number.MAX_SAFE_INTEGER);
export const ids = z.preprocess(
  (value) => (typeof value === "string" ? value.split(",") : value),
  z.array(id, "must be a list of ids").max(MOST_IDS, `must be at most ${MOST_IDS}`),
);

export const text = z
  .string("must be text")
  .overwrite((value) =>
    value
      .replace(/[\s\p{Cc}]+/gu, " ")
      .trim()
      .normalize(),
  )
  .max(LONGEST_TEXT, `must be at most ${LONGEST_TEXT} characters`);

/** Empty text clears a field, as null does. */
function clearable<Value>(schema: z.ZodType<Value>): z.ZodOptional<z.ZodType<Value | null>> {
  const isBlank = (value: unknown): boolean => typeof value === "string" && value.trim() === "";
  return z.preprocess((value) => (isBlank(value) ? null : value), schema.nullable()).optional();
}

const tags = z
  .preprocess(
    (value) => (typeof value === "string" ? [value] : value),
    z.array(z.string("must be text"), "must be a list of words"),
  )
  .transform((given) => given.flatMap((tag) => tag.split(/[,;|\n]/)))
  .pipe(z.array(text))
  .transform((all) => [...new Map(all.filter(Boolean).map((tag) => [foldCase(tag), tag])).values()])
  .refine((all) => all.length <= SITE_LIMITS.tags, `must be at most ${SITE_LIMITS.tags}`);

const EVERY_HINT = "must be like 6h, 7d or weekly, and at most a year";
const every = z.string(EVERY_HINT).transform((typed, context) => {
  const interval = /^\s*(never|none|manual(ly)?)\s*$/i.test(typed) ? null : readInterval(typed);
  if (interval === undefined) context.addIssue(EVERY_HINT);
  return interval ?? null;
});

/** `de_ch` is `de-CH`, and `zh-hant` is `zh-Hant`. */
function usualCase(part: string, at: number): string {
  if (at > 0 && part.length === 2) return part.toUpperCase();
  return at > 0 && part.length === 4 ? part.replace(/^./, (first) => first.toUpperCase()) : part;
}
const locale = text
  .overwrite((tag) => tag.toLowerCase().split(/[-_]/).map(usualCase).join("-"))
  .refine(isLanguageTag, "must be a language tag, such as de or de-CH");

export const profileName = text.toLowerCase().min(1, "must not be empty");

/** A site's options are shown and backed up, so they hold no secret. A scan runs every rule, and keeps no text. */
const LEFT_OUT = [...SECRET_OPTIONS, "field", "content", "rules"];
const maskOf = (names: string[]): object => Object.fromEntries(names.map((name) => [name, true]));
const crawlOptions = optionsSchema(FULL_CRAWL).omit(maskOf(LEFT_OUT));

const login = optionsSchema(FULL_CRAWL)
  .pick(maskOf(SECRET_OPTIONS) as Record<keyof Credentials, true>)
  .refine((given) => secretsIn(given).length > 0, "must hold a login, a cookie or a header");

type SiteOptions = Partial<z.output<typeof crawlOptions>>;

/** Only what was given is kept, so that the rest follows the server's defaults. */
const options = z
  .record(z.string(), z.unknown(), "must be an object of crawl options")
  .transform((given, context) => {
    const { data, error } = crawlOptions.safeParse(given);
    for (const issue of error?.issues ?? []) {
      const isUnknown = issue.code === "unrecognized_keys";
      context.addIssue(
        isUnknown
          ? `cannot hold ${issue.keys.join(" or ")}`
          : { code: "custom", path: issue.path, message: issue.message },
      );
    }
    return Object.fromEntries(Object.entries(data ?? {}).filter(([name]) => name in given)) as SiteOptions;
  });

export const sharedFields = {
  owner: clearable(text),
  tags: clearable(tags),
  profile: clearable(profileName),
  every: clearable(every),
};

/** The fields that a CSV has too. */
export const siteFields = z.object({
  name: clearable(text),
  ...sharedFields,
  reach: clearable(word(REACHES)),
  locale: clearable(locale),
  archived: clearable(flag),
});

export const siteBody = z.strictObject({
  url: z.string("must be the address of a site"),
  ...siteFields.shape,
  parent: clearable(id),
  options: clearable(options),
  login: clearable(login).describe("Secret options, which replace the earlier ones and are never shown"),
  urls: clearable(z.union([z.string(), z.array(z.string())], "must be a list of URLs")),
});

/** A site's body once its addresses are read, and its login is encrypted. A field that is left out stays as it is, and null gives it its default. */
export type SiteChange = Omit<z.output<typeof siteBody>, "url" | "urls" | "login"> & {
  login?: NewLogin | null;
  url?: Target;
  urls?: string[] | null;
};
export type NewSite = SiteChange & { url: Target };

/** A set of sites: those that meet every condition given. An empty owner or locale means none. */
export const selection = z.strictObject({
  ids: ids.optional(),
  q: text.optional().describe("Words that its address, name, owner, tags or locale hold"),
  owner: text.optional(),
  tag: text.optional(),
  locale: text.optional(),
  profile: text.optional(),
  reach: word(REACHES).optional(),
  parent: id.optional(),
  status: word(SITE_STATUSES).optional(),
  list: flag.optional().describe("Whether it watches a list of URLs, and is not crawled"),
  archived: flag.optional(),
});
export type Selection = z.output<typeof selection>;

export const sortedSelection = selection.extend({
  sort: word(SITE_SORTS).default("name"),
  order: word(["asc", "desc"]).default("asc"),
});

export const sitesQuery = sortedSelection.extend({
  grouped: flag.optional().describe("Leave out locale versions whose parent is selected too"),
  ...pageQuery.shape,
});
export type SiteQuery = z.output<typeof sitesQuery>;

export function siteTarget(typed: string): Target {
  const { auth, ...target } = parseTarget(typed);
  if (auth)
    throw new Refusal(400, "The catalogue stores no passwords. Leave user:password@ out of the address.");
  return target;
}
