import { z } from "@hono/zod-openapi";
import { isPrivateHost, privateRefusal } from "../../crawl/http/public-only.ts";
import { type Options, optionsSchema, parseOptions, privilegedOptions } from "../../crawl/options/options.ts";
import { parseTarget, type Target } from "../../crawl/options/target.ts";
import { flag, word } from "../../crawl/options/values.ts";
import { assertStartable } from "../../crawl/sources/open.ts";
import { cacheKey } from "../../durable/instant/cache.ts";
import { type InstantRequest, instantOptionLimits } from "../../durable/instant/request.ts";
import { type Settings, settingsOf } from "../../durable/settings.ts";
import { FORMATS, type FormatName } from "../../model/exports/formats.ts";
import { Refusal } from "../../model/problem.ts";
import { clientOf, needsToken } from "../http/auth.ts";
import type { Call } from "../http/router.ts";

export const formatSchema = word(Object.keys(FORMATS) as [FormatName])
  .default("json")
  .describe("which export to give");

export function instantQuery(settings: Settings) {
  return optionsSchema(instantOptionLimits(settings)).extend({
    url: z.string().optional().describe("the target, if the path does not hold it"),
    format: formatSchema,
    refresh: flag.default(false).describe("skip the cache"),
  });
}

const schemas = new WeakMap<Settings, ReturnType<typeof instantQuery>>();

/** Reads a request for an instant crawl. All that can be refused without a crawl is refused here, for free. */
export async function readOrder(
  c: Call,
): Promise<{ order: InstantRequest; format: FormatName; refresh: boolean }> {
  const { url, format, refresh, ...options } = readQuery(c);
  const inPath = new URL(c.req.url).pathname.replace(/^\/\w+\/?/, "");
  if (inPath && url) throw new Refusal(400, "Give the target in the path or as url=, not both.");
  const target = parseTarget(url ?? inPath);

  const privileged = [...privilegedOptions(options), ...(target.auth ? ["user:password@"] : [])];
  if (privileged.length > 0 && !c.var.owner)
    throw needsToken(c, `A crawl with ${privileged.join(" and ")} set`);
  await assertCrawlable(c.env, target, options);

  const key = privileged.length > 0 ? null : await cacheKey(target, options);
  const client = c.var.owner ? null : clientOf(c);
  return { order: { target, options, key, client, listener: crypto.randomUUID() }, format, refresh };
}

export async function assertCrawlable(env: Env, target: Target, options: Options): Promise<void> {
  assertPublic(env, target);
  await assertStartable(target, options);
}

export function assertPublic(env: Env, { url }: Target): void {
  const isPrivate = isPrivateHost(new URL(url).hostname);
  if (isPrivate && !settingsOf(env).SITELUME_ALLOW_PRIVATE) throw privateRefusal(url);
}

function readQuery(c: Call): z.output<ReturnType<typeof instantQuery>> {
  const settings = settingsOf(c.env);
  const schema = schemas.get(settings) ?? instantQuery(settings);
  schemas.set(settings, schema);

  const given = Object.entries(c.req.queries());
  const [unknown] = given.find(([name]) => !Object.hasOwn(schema.shape, name)) ?? [];
  if (unknown !== undefined) {
    const advice =
      "If it belongs to the target's own query, percent-encode the target: /json?url=example.com%2Fsearch%3Fq%3D1.";
    throw new Refusal(
      400,
      `There is no option "${unknown.slice(0, 100)}". ${advice} The options are ${Object.keys(schema.shape).join(", ")}.`,
    );
  }
  return parseOptions(
    schema,
    Object.fromEntries(given.map(([name, all]) => [name, all.length > 1 ? all : all[0]])),
  );
}
