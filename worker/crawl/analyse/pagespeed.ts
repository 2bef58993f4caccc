import * as z from "zod";

const GOOGLE = "https://pagespeedonline.googleapis.com";
const PATH = "/pagespeedonline/v5/runPagespeed";
const TIMEOUT_MS = 120_000;

/** A whole report is megabytes of screenshots. */
const FIELDS = "lighthouseResult(runtimeError,categories/performance/score)";

const reportSchema = z.object({
  lighthouseResult: z.object({
    runtimeError: z.object({ code: z.string() }).optional(),
    categories: z.object({ performance: z.object({ score: z.number().min(0).max(1) }) }),
  }),
});
const errorSchema = z.object({ error: z.object({ message: z.string() }) });

export interface PageSpeedService {
  key: string;
  baseUrl?: string;
  fetch: typeof fetch;
  signal?: AbortSignal;
}

/** After `quota` or `key`, asking about other pages is of no use. */
export type PageSpeedAnswer =
  { score: number } | { missing: "quota" | "key" | "page" | "service"; detail: string };

/** One page's performance score on a phone, from 0 to 100, for one query of the quota. Never throws. */
export async function askPageSpeed(url: string, service: PageSpeedService): Promise<PageSpeedAnswer> {
  const { key, baseUrl = GOOGLE, fetch: send, signal } = service;
  const query = new URLSearchParams({
    url,
    key,
    strategy: "MOBILE",
    category: "PERFORMANCE",
    fields: FIELDS,
  });
  const signals = [AbortSignal.timeout(TIMEOUT_MS), ...(signal ? [signal] : [])];
  try {
    const response = await send(`${baseUrl.replace(/\/$/, "")}${PATH}?${query}`, {
      signal: AbortSignal.any(signals),
    });
    const body: unknown = await response.json().catch(() => undefined);
    return response.ok ? scoreIn(body) : refusalIn(body, response.status, key);
  } catch {
    // The error would repeat the address, and with it the key.
    return { missing: "service", detail: "PageSpeed Insights did not answer" };
  }
}

function scoreIn(body: unknown): PageSpeedAnswer {
  const result = reportSchema.safeParse(body).data?.lighthouseResult;
  const hasFailed = (result?.runtimeError?.code ?? "NO_ERROR") !== "NO_ERROR";
  if (!result || hasFailed) return { missing: "page", detail: "Lighthouse could not score the page" };
  return { score: Math.round(100 * result.categories.performance.score) };
}

function refusalIn(body: unknown, status: number, key: string): PageSpeedAnswer {
  const LONGEST_MESSAGE = 300;
  const message = errorSchema.safeParse(body).data?.error.message ?? `PageSpeed Insights answered ${status}`;
  const detail = message.replaceAll(key, "…").slice(0, LONGEST_MESSAGE);
  if (message.startsWith("Lighthouse")) return { missing: "page", detail };
  if (status === 429 || /quota|limit exceeded/i.test(message)) return { missing: "quota", detail };
  if (status === 401 || status === 403 || /API key/i.test(message)) return { missing: "key", detail };
  return { missing: status < 500 ? "page" : "service", detail };
}
