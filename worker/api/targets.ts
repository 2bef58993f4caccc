import { isPrivateHost, privateRefusal } from "../crawl/http/public-only.ts";
import { asksToRender, type Options } from "../crawl/options/options.ts";
import type { Target } from "../crawl/options/target.ts";
import { assertStartable } from "../crawl/sources/open.ts";
import { settingsOf } from "../durable/settings.ts";
import { Refusal } from "../model/problem.ts";

/** Refuses what can be seen to be wrong with a crawl before any request is made. */
export async function assertCrawlable(env: Env, target: Target, options: Options): Promise<void> {
  assertPublic(env, target);
  if (asksToRender(options) && settingsOf(env).SITELUME_RENDER === "nobody")
    throw new Refusal(
      403,
      "This server runs no scripts, since SITELUME_RENDER is nobody. Leave out the options render and thumbnails.",
    );
  await assertStartable(target, options);
}

export function assertPublic(env: Env, { url }: Target): void {
  const isPrivate = isPrivateHost(new URL(url).hostname);
  if (isPrivate && !settingsOf(env).SITELUME_ALLOW_PRIVATE) throw privateRefusal(url);
}
