import { z } from "@hono/zod-openapi";
import { getQueryParams } from "hono/utils/url";
import { privilegedOptions } from "../../crawl/options/access.ts";
import { asksToRender, type Options, optionsSchema, parseOptions } from "../../crawl/options/options.ts";
import { parseTarget, type Target } from "../../crawl/options/target.ts";
import { flag } from "../../crawl/options/values.ts";
import { cacheKey } from "../../durable/instant/cache.ts";
import { type InstantRequest, instantOptionLimits } from "../../durable/instant/request.ts";
import { type Settings, settingsOf } from "../../durable/settings.ts";
import { type FormatName, withImpliedOptions } from "../../model/exports/formats.ts";
import { Refusal } from "../../model/problem.ts";
import { needsToken } from "../http/auth.ts";
import { formatSchema } from "../http/responses.ts";
import type { Caller } from "../http/route.ts";
import { assertCrawlable } from "../targets.ts";

export function instantQuery(settings: Settings) {
  return optionsSchema(instantOptionLimits(settings)).extend({
    url: z.string().optional().describe("the target, if the path does not hold it"),
    format: formatSchema,
    refresh: flag.default(false).describe("skip the cache"),
  });
}

/** Holds more of the query, for what must stay out of the address, which proxies log. */
export const QUERY_HEADER = "sitelume-query";

/** A request's address, with the whole of its query. */
export function addressOf({ url, headers }: Request): URL {
  const address = new URL(url);
  const parts = [address.search.slice(1), headers.get(QUERY_HEADER)];
  address.search = parts.filter(Boolean).join("&");
  return address;
}

const schemas = new WeakMap<Settings, ReturnType<typeof instantQuery>>();

/** Reads a request for an instant crawl. What is refused here does not count towards the rate limit. */
export async function readInstantRequest(
  env: Env,
  caller: Caller,
  address: URL,
): Promise<{ crawl: InstantRequest; format: FormatName; refresh: boolean }> {
  const { url, format, refresh, ...given } = readQuery(env, address.href);
  const options = withImpliedOptions(given, format);
  const inPath = address.pathname.replace(/^\/\w+\/?/, "");
  if (inPath && url)
    throw new Refusal(400, "Give the target in the path or as url=, not both.", { field: "url" });
  return { crawl: await instantRequest(env, caller, parseTarget(url ?? inPath), options), format, refresh };
}

/** Refuses a crawl that this caller may not have. */
export async function instantRequest(
  env: Env,
  caller: Caller,
  target: Target,
  options: Options,
): Promise<InstantRequest> {
  const ownersOptions = privilegedOptions(options);
  const privileged = [...ownersOptions, ...(target.auth ? ["user:password@"] : [])];
  if (privileged.length > 0 && !caller.isOwner)
    throw needsToken(env, `A crawl with ${privileged.join(" and ")} set`, ownersOptions[0] ?? "url");
  await assertCrawlable(env, target, options);
  if (asksToRender(options) && !mayRender(env, caller))
    throw needsToken(
      env,
      "A crawl with render or thumbnails set",
      options.thumbnails ? "thumbnails" : "render",
    );

  const key = privileged.length > 0 ? null : await cacheKey(target, options);
  const client = caller.isOwner ? null : caller.client;
  return { target, options, key, mayRender: mayRender(env, caller), client, listener: crypto.randomUUID() };
}

export function mayRender(env: Env, caller: Caller): boolean {
  return caller.isOwner || settingsOf(env).SITELUME_RENDER === "everyone";
}

function readQuery(env: Env, url: string): z.output<ReturnType<typeof instantQuery>> {
  const settings = settingsOf(env);
  const schema = schemas.get(settings) ?? instantQuery(settings);
  schemas.set(settings, schema);

  const given = Object.entries(getQueryParams(url) as Record<string, string[]>);
  const [unknown] = given.find(([name]) => !Object.hasOwn(schema.shape, name)) ?? [];
  if (unknown !== undefined) {
    const advice =
      "If it belongs to the target's own query, percent-encode the target: /json?url=example.com%2Fsearch%3Fq%3D1.";
    const field = unknown.slice(0, 100);
    const known = `The options are ${Object.keys(schema.shape).join(", ")}.`;
    throw new Refusal(400, `There is no option "${field}". ${advice} ${known}`, {
      code: "unknown-option",
      field,
    });
  }
  return parseOptions(
    schema,
    Object.fromEntries(given.map(([name, all]) => [name, all.length > 1 ? all : all[0]])),
  );
}
