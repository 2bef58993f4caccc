import { healthInspector } from "../../worker/crawl/inspect/inspector.ts";
import { askPageSpeed } from "../../worker/crawl/inspect/pagespeed.ts";
import type { Options } from "../../worker/crawl/options.ts";
import { auditMatches } from "../../worker/model/health/audits.ts";
import { grade } from "../../worker/model/health/grade.ts";
import { measure } from "../../worker/model/health/measure.ts";
import { pageHealth } from "../../worker/model/health/pages.ts";
import { withPageSpeed } from "../../worker/model/health/pagespeed.ts";
import { relatedSites } from "../../worker/model/health/related-sites.ts";
import type { AuditFlags } from "../commands/audit.ts";
import { EXIT } from "../exit-codes.ts";
import { outputTo } from "../output.ts";
import { runCrawl } from "../run-crawl.ts";
import { showProgress, warn } from "../terminal.ts";
import { csv, json } from "./data.ts";
import { markdown } from "./markdown.ts";
import type { Report } from "./report.ts";
import { auditsOf, minScoreOf, profileOf } from "./settings.ts";
import { text } from "./text.ts";

const WRITERS: Record<AuditFlags["format"], (report: Report) => Iterable<string>> = {
  text,
  json,
  markdown,
  csv,
};

export async function runAudit(target: string, options: Options, flags: AuditFlags): Promise<void> {
  const minScore = minScoreOf(flags);
  const profile = await profileOf(flags);
  const audits = await auditsOf(flags);
  const write = outputTo(flags.output);

  const { site, view, folder } = await runCrawl(target, options, {
    base: flags.base,
    inspectors: [healthInspector(audits)],
  });
  const circumstances = { now: Date.now(), folder: folder !== undefined };
  const measured = measure(site, circumstances, audits);
  const health = grade(withPageSpeed(measured, await pageSpeedScores(measured.pageSpeedUrls)), profile);
  const { url, startedAt, stop } = view.header;
  await write(
    WRITERS[flags.format]({
      url,
      startedAt,
      stop,
      pages: measured.pages,
      profile: flags.profile,
      health,
      audits: audits.map((audit, index) => {
        const { pages = 0, matches = 0 } = measured.audits[index] ?? {};
        return { ...audit, pages, matches, found: () => auditMatches(site, [audit]) };
      }),
      related: relatedSites(site),
      eachPage: () => pageHealth(site, { ...circumstances, profile }),
    }),
  );

  if (minScore === undefined || (health.score ?? 0) >= minScore) return;
  warn(
    health.score === null
      ? "There is no score to hold against --min-score."
      : `The score, ${health.score}, is under ${minScore}.`,
  );
  process.exitCode ??= EXIT.faults;
}

async function pageSpeedScores(urls: string[]): Promise<Map<string, number>> {
  const { SITELUME_PAGESPEED_KEY: key, SITELUME_PAGESPEED_URL: baseUrl } = process.env;
  const scores = new Map<string, number>();
  if (!key || process.exitCode === EXIT.interrupted) return scores;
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
