// A finding is mended only if this scan saw that it is gone, and new only if the scan before saw that it was not there.

import { urlPolicyOf } from "../../crawl/frontier/url-policy.ts";
import { answerAt, type UrlAnswer } from "../../model/changes/answers.ts";
import {
  CUT_SHORT,
  type EarlierFault,
  type Evidence,
  whyUnknown,
  whyUnseen,
} from "../../model/changes/evidence.ts";
import { type Gap, gapsIn, missedGaps, withNewMiss } from "../../model/changes/gaps.ts";
import type { GraphView } from "../../model/graph/graph.ts";
import { isSlashHint } from "../../model/rules/links/redirects.ts";
import { ruleOf } from "../../model/rules/table.ts";
import { isGone } from "../../model/store/verdict.ts";
import { withoutAnchor } from "../../model/url/anchors.ts";
import { isInScope } from "../../model/url/scope.ts";
import { withCapitalEscapes } from "../../model/url/url-key.ts";
import type { Work } from "../../model/work.ts";
import { catalogue } from "../catalogue/catalogue.ts";
import type { Conclusion } from "../catalogue/conclude.ts";
import type { StoredFault, Verdicts } from "../catalogue/findings/close-findings.ts";
import type { ScanBefore } from "../catalogue/history/scan-before.ts";
import type { Sender } from "../catalogue/history/sender.ts";
import type { Landmark } from "../catalogue/landmarks.ts";
import { inSteps } from "../in-steps.ts";
import type { StoredJob } from "../jobs/job-runner.ts";
import { type Remote, remote } from "../rpc.ts";
import { storedPageSpeed } from "./pagespeed.ts";
import { falselyRevived } from "./recognise-site.ts";
import type { SentFindings } from "./send.ts";
import type { TermsChange } from "./terms.ts";

const MOST_GAPS = 1000;

export interface ScanAnswer extends UrlAnswer {
  hasPageSpeed: boolean;
}

interface ScanEvidence extends Evidence {
  answerAt(url: string): ScanAnswer | undefined;
}

/** What the job of a graded scan tells the next. */
export interface EarlierCrawl {
  answersAt(urls: string[]): (ScanAnswer | undefined)[];
  landmarks(): Promise<Landmark[]>;
}

interface Comparison {
  job: StoredJob;
  view: GraphView;
  sent: SentFindings;
  before: ScanBefore | undefined;
  terms: TermsChange;
}

export function earlierCrawl(env: Env, job: string): Remote<EarlierCrawl> {
  return remote<EarlierCrawl>(env.SCAN, job);
}

export function answersOf({ sql, store }: StoredJob): ScanEvidence["answerAt"] {
  const scores = storedPageSpeed(sql);
  return (url) => {
    const answer = answerAt(store, url);
    return answer && { ...answer, hasPageSpeed: typeof scores.get(url) === "number" };
  };
}

/** Call this once the scan's findings have been sent. */
export async function compareFindings(
  env: Env,
  sender: Sender,
  comparison: Comparison,
): Promise<Verdicts & Pick<Conclusion, "gaps" | "sawMoreOf" | "unknown">> {
  const { job, view, sent, before, terms } = comparison;
  const client = catalogue(env);
  const { header } = view;
  // With other options, a gap with the same key may hide more than it did.
  const knownKeys = new Set(terms.hasOtherOptions ? [] : before?.report.gaps);
  const { keys, gap } = await inSteps(findGaps(view, knownKeys));
  const answers = answersOf(job);
  const evidence = {
    header,
    gap,
    answerAt: (url: string) => withNewMiss(answers(url), knownKeys),
    isInScope: (url: string) => isInScope(header.scope, url),
  };

  const hadGap = before !== undefined && hadOwnGap(before, keys, terms);
  // Among other pages, a rule that compares them may judge the same page differently.
  const isUnsteady = ({ kind }: EarlierFault): boolean =>
    (hadGap || gap !== undefined) && ruleOf(kind)?.dependsOn === "pages";
  // A hint for many may tell it now. And `%d9` and `%D9` were once two addresses, of which a crawl keeps one.
  const isRetold = (fault: StoredFault): boolean => {
    const url = withoutAnchor(fault.url);
    const known = job.store.find(url)?.url ?? url;
    return (
      sent.isFolded(fault) ||
      sent.isUnfolded(fault) ||
      (known !== url && withCapitalEscapes(known) === withCapitalEscapes(url))
    );
  };
  const policy = urlPolicyOf(header.scope, job.record.options);
  const isExcluded = (url: string): boolean =>
    (answers(url)?.why ?? policy.refusal(url, "page")) === "excluded";
  // No scan will learn what has become of it, since the site's options forbid asking.
  const isNeverAsked = ({ url, sources, hasMore }: StoredFault): boolean =>
    answers(withoutAnchor(url))?.why === "excluded" ||
    (!hasMore && sources.length > 0 && sources.every(isExcluded));
  const revived: StoredFault[] = [];
  let hasUnfolded = false;
  const unknown = new Set<string>();
  const verdicts: Verdicts = { kept: [], dropped: [], foundLate: [] };
  for await (const faults of inBatches((after) => client.unseenFindings(sender, after))) {
    for (const fault of faults) {
      const why = sent.isLeftOut(fault) ? null : whyNotMended(fault, evidence);
      if (why && isNeverAsked(fault)) {
        verdicts.dropped.push(fault.id);
        continue;
      }
      if (isRetold(fault) || (why !== null && terms.mayHide(fault.kind))) verdicts.dropped.push(fault.id);
      else if (why !== undefined) verdicts.kept.push([fault.id, why]);
      else if (isUnsteady(fault)) verdicts.dropped.push(fault.id);
      else if (fault.kind === "broken" && evidence.answerAt(fault.url)?.verdict === "ok") revived.push(fault);
      if (why) unknown.add(fault.kind);
      hasUnfolded ||= sent.isUnfolded(fault);
    }
  }
  for (const { id, url } of await falselyRevived(env, job, revived))
    verdicts.kept.push([id, `${url} answers, but with a page that stands in for it`]);

  const sawMoreOf = new Set(before?.report.unknown);
  if (before) {
    for await (const faults of inBatches((after) => client.newFindings(sender, after))) {
      const earlier = await earlierEvidence(env, before, faults, comparison, hadGap);
      for (const fault of faults) {
        const wasHidden = wasOutOfSight(fault, earlier);
        if (wasHidden) sawMoreOf.add(fault.kind);
        const wasToldOtherwise = sent.isFold(fault) || (hasUnfolded && isSlashHint(fault));
        const mayBeOld = terms.mayShow(fault.kind) || isUnsteady(fault) || wasToldOtherwise;
        if (wasHidden || mayBeOld) verdicts.foundLate.push(fault.id);
      }
    }
  }
  const known = keys.filter((key) => knownKeys.has(key));
  const hidesFindings = verdicts.kept.some(([, why]) => why !== null);
  return {
    ...verdicts,
    unknown: [...unknown],
    sawMoreOf: [...sawMoreOf],
    gaps: { keys, known, whyNew: gap?.why, hidesFindings },
  };
}

function whyNotMended(fault: EarlierFault, evidence: ScanEvidence): string | undefined {
  const why = whyUnknown(fault, evidence) ?? whyUnscored(fault, evidence);
  if (why || !fault.hasMore || evidence.header.stop === "complete") return why;
  // Only a finding's first places are stored, and the crawl may have stopped before the others.
  return fault.kind === "broken" && evidence.answerAt(fault.url)?.verdict === "ok" ? undefined : CUT_SHORT;
}

function wasOutOfSight(fault: EarlierFault, earlier: ScanEvidence): boolean {
  const wasNotListed = !earlier.header.scope && !earlier.answerAt(withoutAnchor(fault.url));
  return wasNotListed || Boolean(whyUnseen(fault, earlier) ?? whyUnscored(fault, earlier));
}

function whyUnscored({ kind, url }: EarlierFault, evidence: ScanEvidence): string | undefined {
  const page = ruleOf(kind)?.needs === "pagespeed" ? evidence.answerAt(url) : undefined;
  return page && !isGone(page) && !page.hasPageSpeed ? `PageSpeed Insights did not score ${url}` : undefined;
}

/** Whether the scan before had a gap that is not among this one's. */
function hadOwnGap(
  { report: { gaps = [], gapSince } }: ScanBefore,
  keys: string[],
  terms: TermsChange,
): boolean {
  return gapSince !== undefined || gaps.some((key) => terms.hasOtherOptions || !keys.includes(key));
}

/** What the scan before saw of these faults' URLs. Without its crawl, only its report is left to go by. */
async function earlierEvidence(
  env: Env,
  { report, stop, job }: ScanBefore,
  faults: EarlierFault[],
  { view, terms }: Comparison,
  hadGap: boolean,
): Promise<ScanEvidence> {
  const urls = [...new Set(faults.flatMap(({ url, sources }) => [withoutAnchor(url), ...sources]))];
  const asked = job
    ? await earlierCrawl(env, job)
        .answersAt(urls)
        .catch(() => undefined)
    : undefined;
  const answers = new Map(urls.map((url, at) => [url, asked?.[at]]));
  const { scope = view.header.scope, rules } = report;
  const mayHaveMissed = hadGap || (terms.hasOtherOptions && !asked);
  return {
    header: { ...view.header, scope, rules, stop: stop === "complete" ? stop : "pages" },
    gap: mayHaveMissed ? { url: "", key: "", why: "It had a gap" } : undefined,
    answerAt: (url) => answers.get(url),
    isInScope: (url) => isInScope(scope, url),
  };
}

async function* inBatches(next: (after: number) => Promise<StoredFault[]>): AsyncGenerator<StoredFault[]> {
  for (let batch = await next(0); batch.length > 0; batch = await next(batch.at(-1)?.id ?? Infinity))
    yield batch;
}

function* gapsAndMisses(view: GraphView): Generator<Gap | undefined> {
  yield* gapsIn(view);
  if ((view.header.options.render ?? "never") === "never") return;
  for (const node of view.nodes()) yield* [...missedGaps(node), undefined];
}

/** The keys of a scan's gaps, and the first gap that is not `known`. */
function* findGaps(view: GraphView, known: Set<string>): Work<{ keys: string[]; gap: Gap | undefined }> {
  const keys = new Set<string>();
  let first: Gap | undefined;
  for (const gap of gapsAndMisses(view)) {
    if (gap && keys.size < MOST_GAPS) keys.add(gap.key);
    if (gap && !known.has(gap.key)) first ??= gap;
    yield;
  }
  return { keys: [...keys], gap: first };
}
