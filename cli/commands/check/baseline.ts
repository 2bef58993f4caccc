import { existsSync } from "node:fs";
import * as z from "zod";
import { askAgain, probeBeside, witnessPolicy } from "../../../worker/crawl/outage/ask-again.ts";
import { lookAt } from "../../../worker/crawl/outage/look.ts";
import { Session, type Setup } from "../../../worker/crawl/visit/session.ts";
import type { Trail } from "../../../worker/crawl/visit/visit.ts";
import {
  type Baseline,
  compareWithBaseline,
  EMPTY_BASELINE,
} from "../../../worker/model/changes/baseline.ts";
import { type KnownFault, keyOf } from "../../../worker/model/changes/known-fault.ts";
import { type Asked, baselineStandIns, type Given } from "../../../worker/model/changes/stand-ins.ts";
import { Refusal } from "../../../worker/model/problem.ts";
import { type CheckReport, fails } from "../../../worker/model/reports/check/report.ts";
import type { Finding } from "../../../worker/model/rules/finding.ts";
import { isGone, isPermanent } from "../../../worker/model/store/verdict.ts";
import { counted } from "../../../worker/model/text.ts";
import { withoutAnchor } from "../../../worker/model/url/anchors.ts";
import { hostOf } from "../../../worker/model/url/scope.ts";
import { EXIT } from "../../io/exit-codes.ts";
import { readInput } from "../../io/input.ts";
import type { OutputFile } from "../../io/output-file.ts";
import { warn, wasInterrupted } from "../../io/terminal.ts";

const VERSION = 1;
const MOST_BYTES = 200_000_000;

const fault = z.object({
  source: z.string().trim(),
  target: z.string().trim(),
  kind: z.string().trim().toLowerCase(),
  text: z.string().optional(),
  count: z.int().min(1).optional(),
});
const schema = z.object({
  version: z.literal(VERSION),
  gradeVersion: z.int().optional(),
  prefix: z.string().default(""),
  alike: z.array(z.string()).optional(),
  faults: z.array(fault),
  missed: z.array(z.string()).optional(),
});

export async function readBaseline(file: string, willWrite: boolean): Promise<Baseline> {
  const exists = existsSync(file);
  if (!exists && !willWrite) throw new Refusal(400, `There is no ${file}. Make it with --update-baseline.`);
  return exists ? readInput(file, MOST_BYTES, parseBaseline) : EMPTY_BASELINE;
}

function parseBaseline(text: string): Baseline {
  if (text.trim() === "") return EMPTY_BASELINE;
  const value = parseJson(text);
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  if (typeof value?.version === "number" && value.version !== VERSION) {
    throw new Refusal(400, `This baseline has version ${value.version}, and this sitelume reads ${VERSION}.`);
  }
  const where = z.core.toDotPath(result.error.issues[0]?.path ?? []) || "its shape";
  throw new Refusal(400, `This is not a sitelume baseline: ${where} is missing or wrong.`);
}

function parseJson(text: string): { version?: unknown } | null {
  try {
    return JSON.parse(text.trim());
  } catch {
    const flaw = /^<{7} /m.test(text) ? "holds a merge conflict" : "is not valid JSON";
    throw new Refusal(400, `The baseline ${flaw}. Mend it, or delete it and run --update-baseline.`);
  }
}

/** Sorted, one fault a line and without dates, so that its diffs are small. */
function writeBaseline(
  file: OutputFile,
  { gradeVersion, prefix, faults, alike, missed }: Baseline,
): Promise<void> {
  const lines = new Set(
    faults.map(
      ({ source, target, kind, text, count }) =>
        `\n    ${JSON.stringify({ source, target, kind, text, count })}`,
    ),
  );
  const grading = gradeVersion ? `  "gradeVersion": ${gradeVersion},\n` : "";
  const head = `{\n  "version": ${VERSION},\n${grading}  "prefix": ${JSON.stringify(prefix)},\n`;
  const lists = `${listOf("alike", alike)}${listOf("missed", missed)}`;
  return file.write([`${head}${lists}  "faults": [${[...lines].sort().join(",")}\n  ]\n}\n`]);
}

function listOf(name: string, items: string[] = []): string {
  const lines = items.toSorted().map((item) => `\n    ${JSON.stringify(item)}`);
  return items.length > 0 ? `  "${name}": [${lines.join(",")}\n  ],\n` : "";
}

const ACCEPT = "If the site has changed for good, add --update-baseline --drop-unknown.";

interface Holding {
  /** Where the next baseline goes, if it is to be updated. */
  file?: OutputFile;
  /** The owner accepts the site as it is now. */
  dropsUnknown?: boolean;
  /** How the site was crawled. A saved graph has none, and nothing is requested for it. */
  setup?: Setup;
}

/** Sorts a report's findings by a baseline, which keeps the faults that a stand-in may hide. */
export async function holdToBaseline(
  baseline: Baseline,
  report: CheckReport,
  { file, dropsUnknown, setup }: Holding,
): Promise<CheckReport> {
  const { findings, baseline: result } = compareWithBaseline(baseline, report, () => false);
  // A folder's files are what they are.
  const doubted = report.view.crawl?.start?.folder ? [] : result.fixed;
  if (doubted.length === 0 && (!file || wasInterrupted())) return { ...report, findings, baseline: result };

  const wereAlike = new Set(baseline.alike);
  const standIns = baselineStandIns(report, wereAlike, setup && (await askAbout(doubted, report, setup)));
  const hidden = doubted.filter((fault) => standIns.mayHide(fault));
  // A site of one page may well give it at every address.
  const isOutage = !dropsUnknown && standIns.coversSite && hidden.some(({ source }) => source !== "/");

  const isBaselineUpdated = file !== undefined && !isOutage && !wasInterrupted();
  const accepts = (finding: Finding): boolean => isBaselineUpdated && fails(finding, report);
  const unknown = { hidden: new Set(hidden.map(keyOf)), dropsUnknown };
  const { next, ...comparison } = compareWithBaseline(baseline, report, accepts, unknown);
  const covered = new Set(comparison.baseline.unknown.map(({ source }) => source));
  const alike = [...new Set(next.faults.map(({ source }) => source))].filter(
    (source) => wereAlike.has(source) || (!covered.has(source) && standIns.isAlike(source)),
  );

  const seen = isOutage
    ? `${report.view.header.url} gives what every other address does, such as a maintenance page`
    : `${hidden[0]?.source || hidden[0]?.target} did not give a page of its own`;
  const note = `${counted(hidden.length, "known fault")} kept as unknown: ${seen}. ${ACCEPT}`;
  const notes = hidden.length > 0 && !dropsUnknown ? [...report.notes, note] : report.notes;
  if (isOutage) {
    warn(`The site was not seen: ${seen}. ${ACCEPT}`);
    process.exitCode = EXIT.couldNotRun;
  }
  if (isBaselineUpdated) await writeBaseline(file, { ...next, alike });
  return { ...report, ...comparison, isBaselineUpdated, notes };
}

/** Requests the faults' pages that the crawl did not read, and an address that cannot exist in each of their folders. */
async function askAbout(faults: KnownFault[], report: CheckReport, setup: Setup): Promise<Asked> {
  const { view, answers, home } = report;
  const { url: start, scope } = view.header;
  const base = scope ? start : [...answers.keys()].find((url) => hostOf(url) === home?.host);
  const revived = faults.filter(({ kind }) => kind === "broken").map(({ target }) => withoutAnchor(target));
  const own = (address: string): string[] =>
    address.startsWith("/") && base ? [new URL(base).origin + address] : scope || !address ? [] : [address];
  const works = (url: string): boolean => answers.get(url)?.verdict === "ok";
  const sources = new Set(faults.flatMap(({ source }) => own(source)));
  const targets = new Set(revived.flatMap(own).filter(works));
  const isPage = (url: string): boolean => "id" in (answers.get(url) ?? {});

  const session = new Session(setup);
  session.scripts.mode = view.header.options.render === "auto" ? "auto" : (session.scripts.mode ?? "never");
  const policy = witnessPolicy(scope, session);
  const unread = [
    ...[...sources].filter((url) => !answers.has(url)),
    ...[...targets].filter((url) => !isPage(url)),
  ];
  const read = [...sources, ...targets].filter((url) => isPage(url) && works(url));
  const probes = new Set([...unread, ...read].map(probeBeside));
  const links = Array.from(new Set([...unread, ...probes]), (url) => ({ url }));
  const given = await askAgain({ session, policyOf: () => policy }, links, ({ url }, trail) =>
    givenBy(url, trail, !targets.has(url)),
  );
  return {
    pages: given.filter(({ url }) => !probes.has(url)),
    probes: given.filter(({ url }) => probes.has(url)),
  };
}

/** Nothing for an address that is gone, or is a file. Where a page is due, a short file is a notice. */
function givenBy(url: string, { ending, redirects, page, url: last }: Trail, isPageDue: boolean): Given[] {
  const to = redirects.length > 0 ? last : undefined;
  const hasMoved = hostOf(url) === hostOf(last) && redirects.every(({ redirect }) => isPermanent(redirect));
  if (ending.kind === "response" && isGone(ending)) return [];
  const isError = ending.kind !== "skipped" && (ending.kind !== "response" || ending.status >= 400);
  if (isError || (isPageDue && !to && lookAt(ending, page?.content)?.notice !== undefined))
    return [{ url, hasFailed: true }];
  if (page?.content.words === undefined) return to ? [{ url, to, hasMoved }] : [];
  const { title = "", words, textHash, password } = page.content;
  const marks = { title, words, textHash: textHash?.toString(36), password };
  return [{ url, page: marks, to, hasMoved: to !== undefined && hasMoved }];
}
