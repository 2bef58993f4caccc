import type { Finding } from "../rules/finding.ts";
import { findingsOf } from "../rules/findings.ts";
import { type RuleRun, runRules } from "../rules/run.ts";
import { DEFAULT_THRESHOLDS, type Threshold } from "../rules/thresholds.ts";
import type { Sections } from "../sections/sections.ts";
import type { CrawlData, Stop } from "../store/crawl-data.ts";
import { indexCrawl } from "../store/crawl-index.ts";
import { atOnce, type Work } from "../work.ts";
import type { GraphView } from "./graph.ts";
import { sectionsOfCrawl } from "./nodes.ts";
import { type ViewOfCrawl, viewOfRun } from "./view.ts";

/** A crawl as its graph, with the rules that its options name. */
export function projectCrawl(data: CrawlData): GraphView {
  return projectLazily(atOnce(runRules(atOnce(indexCrawl(data)))));
}

/** Findings and sections are made once they are asked for. A crawl that has not ended reads as cancelled. */
export function projectLazily(run: RuleRun): GraphView {
  let findings: Iterable<Finding> | undefined;
  let sections: Sections | undefined;
  return viewOfRun(run, "cancelled", {
    findings: () => (findings ??= atOnce(findingsOf(run))),
    sections: () => (sections ??= atOnce(sectionsOfCrawl(run.index))),
  });
}

/** The same in steps, with nothing left for later. */
export function* projectRun(run: RuleRun, stopSoFar: Stop): Work<ViewOfCrawl> {
  const findings = yield* findingsOf(run);
  const sections = yield* sectionsOfCrawl(run.index);
  const view = viewOfRun(run, stopSoFar, { findings: () => findings, sections: () => sections });
  // A comparison must know if a fault has only been let pass by a profile.
  const thresholds = Object.entries(run.thresholds).filter(
    ([name, limit]) => limit !== DEFAULT_THRESHOLDS[name as Threshold],
  );
  if (thresholds.length > 0)
    view.header.options = { ...view.header.options, thresholds: Object.fromEntries(thresholds) };
  return view;
}
