import { findingsOf } from "../rules/findings.ts";
import { withoutElements } from "../rules/parts.ts";
import { FINE, type Judge, type Rule, type RuleContext, urlOfFault } from "../rules/rule.ts";
import type { RuleRun } from "../rules/run.ts";
import { HEAVY_STEP, type Work } from "../work.ts";
import { keptFinding } from "./kept-finding.ts";
import { type Cover, coverFinder } from "./set-aside.ts";

/** A run that says what was taken out of it. */
export type GradedRun = RuleRun & { setAside?: Cover[] };

/** A run in which what is set aside passes, so that it costs no points. */
export function* withoutSetAside(run: RuleRun, covers: Cover[]): Work<GradedRun> {
  if (covers.length === 0) return run;
  const kinds = new Set(covers.map(({ kind }) => kind));
  const coverOf = coverFinder(covers);
  const aside = new Set<string>();
  const reported = run.rules.filter(({ id, find, points }) => find && points && kinds.has(id));
  for (const finding of yield* findingsOf({ ...run, reported })) {
    if (coverOf(keptFinding(finding))) aside.add(`${finding.kind} ${finding.url}`);
    yield HEAVY_STEP;
  }
  const faults = new Map(
    Array.from(run.faults, ([rule, found]) => [
      rule,
      found.filter((fault) => !aside.has(`${rule.partOf ?? rule.id} ${urlOfFault(fault)}`)),
    ]),
  );

  const { data, sitemaps } = run.index;
  // A dead page counts against the sitemap that lists it too.
  const broken = sitemaps.broken.filter((id) => !aside.has(`broken ${data.entry(id).url}`));
  const crawl: RuleContext = {
    ...run.index,
    ...{ sitemaps: { ...sitemaps, broken }, pageSpeed: new Map(), learn: () => {}, note: () => {} },
  };

  function excusing(rule: Rule, judge: Judge): Judge {
    const elements = covers.filter(({ kind, shape }) => kind === rule.id && shape === "element");
    const texts = new Set(elements.map(({ subject }) => subject));
    return (page) => {
      const seen = judge(page);
      if (!seen?.value) return seen;
      const whole = { kind: rule.id, url: page.entry.url, message: "", from: [], referrers: 0 };
      return coverOf({ ...whole, severity: "warning" }) ? FINE : withoutElements(seen, texts);
    };
  }

  const judges = new Map(run.judges);
  for (const [rule, first] of run.judges) {
    // Such a judge was made from all the rule's faults.
    const judge = (rule.find && rule.judge?.(crawl, faults.get(rule) ?? [])) || first;
    judges.set(rule, kinds.has(rule.id) ? excusing(rule, judge) : judge);
  }
  return { ...run, faults, judges, setAside: covers };
}
