import { askPageSpeed } from "../../crawl/analyse/pagespeed.ts";
import { Halt } from "../../crawl/http/clock.ts";
import type { Transport } from "../../crawl/http/transport.ts";
import { pageSpeedSample } from "../../model/grades/pagespeed.ts";
import { catalogue } from "../catalogue/catalogue.ts";
import type { Sender } from "../catalogue/history/sender.ts";
import { inSteps } from "../in-steps.ts";
import type { StoredJob } from "../jobs/job-runner.ts";
import { readValue, writeValue } from "../named-values.ts";
import { settingsOf, transportOf } from "../settings.ts";

/** Scores as much of the sample as the site's share of the quota allows. Returns a note if any score is missing. */
export async function storePageSpeed(
  env: Env,
  { sql, store }: StoredJob,
  sender: Sender,
  site: number,
): Promise<string[]> {
  const { SITELUME_PAGESPEED_KEY: key, SITELUME_PAGESPEED_URL: baseUrl } = settingsOf(env);
  const urls = key ? await inSteps(pageSpeedSample(store)) : [];
  if (urls.length === 0) return [];

  const client = catalogue(env);
  const granted = await client.claimPageSpeed(sender, urls.length);
  const service = { key, baseUrl, fetch: fetchThrough(transportOf(env)) };
  const fresh: [string, number][] = [];
  const reasons = new Set(granted < urls.length ? ["The site has had its share of today's quota"] : []);
  await Promise.all(
    urls.slice(0, granted).map(async (url) => {
      const answer = await askPageSpeed(url, service);
      if ("score" in answer) fresh.push([url, answer.score]);
      else reasons.add(answer.detail.replace(/\.$/, ""));
    }),
  );
  const scores = await client.poolPageSpeed(site, fresh);
  const scored = urls.filter((url) => scores.has(url)).length;
  const note = [`PageSpeed Insights scored ${scored} of ${urls.length} pages`, ...reasons].join(". ");
  writeValue(
    sql,
    "pagespeed",
    urls.map((url) => [url, scores.get(url) ?? null]),
  );
  return scored < urls.length ? [`${note}.`] : [];
}

export function storedPageSpeed(sql: SqlStorage): Map<string, number | null> {
  return new Map(readValue<[string, number | null][]>(sql, "pagespeed"));
}

function fetchThrough(transport: Transport): typeof fetch {
  return async (url, init) => {
    const halt = new Halt();
    init?.signal?.addEventListener("abort", () => halt.halt());
    const reply = await transport({ url: String(url), headers: {}, halt });
    if (reply.kind !== "incoming") throw new Error("No answer");
    const chunks: Uint8Array[] = [];
    for await (const chunk of reply.body()) chunks.push(chunk);
    return new Response(new Blob(chunks), { status: reply.status });
  };
}
