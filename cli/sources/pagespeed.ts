import { askPageSpeed } from "../../worker/crawl/analyse/pagespeed.ts";
import type { Options } from "../../worker/crawl/options/options.ts";
import { hasCredentials } from "../../worker/crawl/visit/secrets.ts";
import { pageSpeedSample } from "../../worker/model/grades/pagespeed.ts";
import { selectRules } from "../../worker/model/rules/table.ts";
import type { CrawlData } from "../../worker/model/store/crawl-data.ts";
import { atOnce } from "../../worker/model/work.ts";
import { showProgress, warn, wasInterrupted } from "../io/terminal.ts";

/** Asks PageSpeed Insights about a sample of the pages, if a key is set and its rule is to run. */
export async function pageSpeedScores(
  data: CrawlData,
  options: Options,
): Promise<Map<string, number | null>> {
  const { SITELUME_PAGESPEED_KEY: key, SITELUME_PAGESPEED_URL: baseUrl } = process.env;
  const isWanted = selectRules(options.rules).some(({ needs }) => needs === "pagespeed");
  if (!key || !isWanted || wasInterrupted()) return new Map();
  if (hasCredentials(options)) {
    warn("PageSpeed Insights was not asked, since the crawl used credentials.");
    return new Map();
  }

  const urls = atOnce(pageSpeedSample(data));
  const scores = new Map<string, number | null>(urls.map((url) => [url, null]));
  for (const url of urls) {
    showProgress(`Asking PageSpeed Insights about ${url}`);
    const answer = await askPageSpeed(url, { key, baseUrl: baseUrl || undefined, fetch });
    showProgress("");
    if ("score" in answer) {
      scores.set(url, answer.score);
      continue;
    }
    warn(`No PageSpeed score for ${url}: ${answer.detail}`);
    if (answer.missing !== "page") break;
  }
  return scores;
}
