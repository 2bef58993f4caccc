import { healthInspector } from "../../../worker/crawl/analyse/inspector.ts";
import { askPageSpeed } from "../../../worker/crawl/analyse/pagespeed.ts";
import type { Options } from "../../../worker/crawl/options/options.ts";
import { relatedSites } from "../../../worker/model/catalogue/related-sites.ts";
import { grade } from "../../../worker/model/grades/grade.ts";
import { measure } from "../../../worker/model/grades/measure.ts";
import { pageHealth } from "../../../worker/model/grades/pages.ts";
import { withPageSpeed } from "../../../worker/model/grades/pagespeed.ts";
import { auditMatches } from "../../../worker/model/searches/search.ts";
import { EXIT } from "../../io/exit-codes.ts";
import { outputTo } from "../../io/output.ts";
import { showProgress, warn } from "../../io/terminal.ts";
import { runCrawl } from "../../sources/run.ts";
import type { AuditFlags } from "./command.ts";
import { csv, json } from "./data.ts";
import { markdown } from "./markdown.ts";
import type { AuditReport } from "./report.ts";
import { auditsOf, minScoreOf, profileOf } from "./settings.ts";
import { text } from "./text.ts";

const WRITERS: Record<AuditFlags["format"], (report: AuditReport) => Iterable<string>> = {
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

  const { data, view, folder } = await runCrawl(target, options, {
    base: flags.base,
    inspectors: [healthInspector(audits)],
  });
  const circumstances = { now: Date.now(), folder: folder !== undefined };
  const measured = measure(data, circumstances, audits);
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
        return { ...audit, pages, matches, found: () => auditMatches(data, [audit]) };
      }),
      related: relatedSites(data),
      eachPage: () => pageHealth(data, { ...circumstances, profile }),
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
