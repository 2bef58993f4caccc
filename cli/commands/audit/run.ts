import { existsSync } from "node:fs";
import { basename } from "node:path";
import * as z from "zod";
import { assertSearches, searchAnalyser } from "../../../worker/crawl/analyse/searches.ts";
import { type Options, parseOptions } from "../../../worker/crawl/options/options.ts";
import { count } from "../../../worker/crawl/options/values.ts";
import { flagOf } from "../../../worker/model/flaws.ts";
import {
  builtInProfile,
  HEALTH_PROFILES,
  type HealthProfile,
  healthProfileSchema,
} from "../../../worker/model/grades/profiles.ts";
import { toGraph } from "../../../worker/model/graph/graph.ts";
import { Refusal } from "../../../worker/model/problem.ts";
import { auditCsv, auditJson } from "../../../worker/model/reports/audit/data.ts";
import { auditMarkdown } from "../../../worker/model/reports/audit/markdown.ts";
import { type AuditReport, auditReportOf } from "../../../worker/model/reports/audit/report.ts";
import { siteGradesOf } from "../../../worker/model/reports/audit/site-grades.ts";
import { auditText } from "../../../worker/model/reports/audit/text.ts";
import { ALL_RULE_NAMES } from "../../../worker/model/rules/table.ts";
import { type Search, searchSchema } from "../../../worker/model/searches/search.ts";
import { atOnce } from "../../../worker/model/work.ts";
import { EXIT } from "../../io/exit-codes.ts";
import { readInput } from "../../io/input.ts";
import { outputTo } from "../../io/output.ts";
import { warn } from "../../io/terminal.ts";
import type { FolderFlags } from "../../options/folder-flags.ts";
import { type SpellingFlags, spellingAnalysers } from "../../options/spelling.ts";
import { runInTerminal } from "../../sources/run.ts";
import { sourceAt } from "../../sources/source-at.ts";
import type { AuditFormat, AuditOutput } from "./outputs.ts";

const WRITERS: Record<Exclude<AuditFormat, "html">, (report: AuditReport) => Iterable<string>> = {
  text: auditText,
  json: auditJson,
  markdown: auditMarkdown,
  csv: auditCsv,
};

export async function runAudit(
  target: string,
  options: Options,
  flags: AuditFlags,
  outputs: AuditOutput[],
): Promise<void> {
  const minScore = minScoreOf(flags);
  const profile = await profileOf(flags);
  const searches = await searchesOf(flags);
  const writers = outputs.map(({ file, format }) => ({ format, write: outputTo(file) }));

  const { rules = ALL_RULE_NAMES } = options;
  const source = await sourceAt([target], flags, true);
  const analysers = [searchAnalyser(searches), ...(await spellingAnalysers(flags, { ...options, rules }))];
  const { ruleRun, view, notes = [] } = await runInTerminal(source, { ...options, rules }, analysers);
  if (ruleRun.index.data.end?.outage) return warn("No grade is given.");
  const report = auditReportOf(ruleRun, profile, flags.profile, searches);
  report.notes.push(...notes);
  async function html(): Promise<Iterable<string>> {
    const { reportHtml } = await import("../../../web/explorer/report/report.ts");
    const { sameThreadRunner } = await import("../../../web/layout/runner.ts");
    // Whoever gets the report has no use for the path of a profile's file.
    const grades = atOnce(siteGradesOf(ruleRun, { profile, profileName: basename(flags.profile) }));
    return [await reportHtml(toGraph(view), grades, sameThreadRunner(), report)];
  }
  for (const { format, write } of writers)
    await write(format === "html" ? await html() : WRITERS[format](report));

  const { score } = report.health;
  if (minScore === undefined || (score ?? 0) >= minScore) return;
  if (score === null) warn("There is no score to hold against --min-score.");
  else warn(`The score, ${score}, is under ${minScore}.`);
  process.exitCode ??= EXIT.faults;
}

const LARGEST_PROFILE_BYTES = 1_000_000;

const KINDS = [
  ["find", "text"],
  ["findRegex", "regex"],
  ["findSelector", "selector"],
  ["findResource", "resource"],
] as const;

export interface AuditFlags extends SpellingFlags, FolderFlags {
  format: AuditFormat;
  output?: string[];
  profile: string;
  minScore?: string;
  find?: string[];
  findRegex?: string[];
  findSelector?: string[];
  findResource?: string[];
  matchCase?: boolean;
  inSource?: boolean;
}

function minScoreOf({ minScore }: AuditFlags): number | undefined {
  return parseOptions(z.object({ minScore: count(0, 100).optional() }), { minScore }, flagOf).minScore;
}

async function searchesOf(flags: AuditFlags): Promise<Search[]> {
  const { matchCase, inSource } = flags;
  const searches = KINDS.flatMap(([flag, kind]) =>
    (flags[flag] ?? []).map((query) =>
      parseOptions(searchSchema, { kind, query, matchCase, inSource }, () => flagOf(flag)),
    ),
  );
  await assertSearches(searches);
  return searches.map((search, index) => ({ id: String(index), ...search }));
}

async function profileOf({ profile }: AuditFlags): Promise<HealthProfile> {
  const builtIn = builtInProfile(profile);
  if (builtIn) return builtIn;
  if (existsSync(profile)) return readInput(profile, LARGEST_PROFILE_BYTES, parseProfile);
  const names = Object.keys(HEALTH_PROFILES).join(", ");
  throw new Refusal(400, `--profile must be one of ${names}, or a JSON file. There is no file ${profile}.`);
}

function parseProfile(text: string): HealthProfile {
  let written: unknown;
  try {
    written = JSON.parse(text);
  } catch (error) {
    throw new Refusal(400, `A profile must be JSON (${(error as Error).message}).`);
  }
  const { data, error } = healthProfileSchema.safeParse(written);
  if (data) return data;
  const flaws = error.issues.map(({ path, message }) => `${path.join(".") || "The profile"}: ${message}.`);
  throw new Refusal(400, flaws.join(" "));
}
