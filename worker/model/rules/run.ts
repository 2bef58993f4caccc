import { append } from "../lists.ts";
import type { CrawlIndex } from "../store/crawl-index.ts";
import { destinationOf } from "../store/destination.ts";
import { verdictOf } from "../store/verdict.ts";
import type { Work } from "../work.ts";
import type { CrawledUrl, Fault, Judge, Rule, RuleContext } from "./rule.ts";
import type { Thresholds } from "./thresholds.ts";
import { DEFAULT_THRESHOLDS } from "./thresholds.ts";
import { markToolFaults } from "./tool-faults.ts";

/** What a crawl is judged by, besides what it saw. */
export interface RuleSettings {
  /** In place of those that the crawl's options name. */
  rules?: Rule[];
  thresholds?: Thresholds;
  /** The ids of rules that are not reported, unless they are reported by default. */
  ignore?: string[];
  pageSpeed?: RuleContext["pageSpeed"];
}

/** Rules that were applied to a crawl. Its findings and its grades are both read from this. */
export interface RuleRun {
  index: CrawlIndex;
  thresholds: Thresholds;
  /** The rules that ran, and those of them whose findings are reported. */
  rules: Rule[];
  reported: Rule[];
  /** What the rules about URLs found. Pages are judged as they are read, since all may fail. */
  faults: Map<Rule, Fault[]>;
  judges: Map<Rule, Judge>;
}

/** The rules that will be reported for a crawl, which is known without running them. */
export function reportedRules(index: CrawlIndex, chosen: Rule[], settings: RuleSettings): Rule[] {
  const rules = runnable(chosen, contextOf(index, settings));
  const isCovered = ({ partOf }: Rule): boolean => rules.some(({ id }) => id === partOf);
  return rules.filter((rule) => rule.byDefault || !(isCovered(rule) || settings.ignore?.includes(rule.id)));
}

/** Reads the crawl's URLs twice, however many rules there are: once for the rules to `learn`, and once to find faults. */
export function* applyRules(index: CrawlIndex, chosen: Rule[], settings: RuleSettings): Work<RuleRun> {
  const learners: ((url: CrawledUrl) => void)[] = [];
  const context: RuleContext = { ...contextOf(index, settings), learn: (see) => learners.push(see) };
  const rules = runnable(chosen, context);
  const faults = new Map<Rule, Fault[]>();
  const judges = new Map<Rule, Judge>();
  const finders = rules.flatMap((rule) => (rule.find ? { rule, find: rule.find(context) } : []));
  for (const rule of rules) if (rule.judge && !rule.find) judges.set(rule, rule.judge(context, []));

  for (const url of crawledUrls(index)) {
    for (const learn of learners) learn(url);
    yield;
  }
  for (const url of finders.length > 0 ? crawledUrls(index) : []) {
    for (const { rule, find } of finders) {
      const found = find(url);
      if (found) for (const fault of [found].flat()) append(faults, rule, fault);
    }
    yield;
  }

  yield* markToolFaults(index, [...faults.values()].flat());
  for (const { rule } of finders)
    if (rule.judge) judges.set(rule, rule.judge(context, faults.get(rule) ?? []));
  const { thresholds = DEFAULT_THRESHOLDS } = settings;
  return { index, thresholds, rules, reported: reportedRules(index, chosen, settings), faults, judges };
}

/** What these rules had to leave unchecked. */
export function* notesOf(index: CrawlIndex, rules: Rule[]): Work<string[]> {
  const all: string[] = [];
  // Several rules may share one way of telling.
  for (const tell of new Set(rules.map(({ notes }) => notes))) if (tell) all.push(...(yield* tell(index)));
  return all;
}

function contextOf(index: CrawlIndex, { pageSpeed = new Map() }: RuleSettings): RuleContext {
  return { ...index, now: Date.parse(index.start.startedAt), pageSpeed, learn: () => {} };
}

function runnable(chosen: Rule[], context: RuleContext): Rule[] {
  const { scope } = context.start;
  // A list of URLs has no scope, and no pages to judge.
  const canRun = (rule: Rule): boolean => Boolean(scope || rule.find) && rule.applies?.(context) !== false;
  return chosen.filter(canRun);
}

function* crawledUrls({ data, start }: CrawlIndex): Generator<CrawledUrl> {
  for (const entry of data.entries()) {
    const { entry: last, outcome, redirects } = destinationOf(data, entry);
    const content = (entry.node !== null && data.content(entry.id)) || {};
    yield { entry, last, outcome, redirects, verdict: verdictOf(outcome, start.options.accept), content };
  }
}
