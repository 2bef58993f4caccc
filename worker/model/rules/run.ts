import { append } from "../lists.ts";
import { suggestTargets } from "../mending/suggest.ts";
import { endingOf } from "../store/crawl-data.ts";
import { type CrawlIndex, NONE, UNLINKED } from "../store/crawl-index.ts";
import { isUnderPrefix } from "../url/scope.ts";
import { HEAVY_STEP, type Work } from "../work.ts";
import { hasReadSitemaps } from "./discoverability/indexing.ts";
import type { CrawledUrl, Fault, Judge, Need, Rule, RuleContext } from "./rule.ts";
import { PAGE_WORDS } from "./spelling/page-words.ts";
import { selectRules } from "./table.ts";
import { DEFAULT_THRESHOLDS, type Thresholds } from "./thresholds.ts";
import { markToolFaults } from "./tool-faults.ts";

const PAGES_TRIED = 20;

const isServed = ({ start }: RuleContext): boolean => !start.folder;
const renders = ({ start }: RuleContext): boolean => (start.options.render ?? "never") !== "never";

/** Whether a crawl has what a rule needs. */
const HAS: Record<Need, (crawl: RuleContext) => boolean> = {
  dom: () => true,
  // A folder says nothing of how a server will deliver it.
  server: isServed,
  headers: isServed,
  // A crawl that was replayed from its events has no artifacts.
  words: ({ data, entryOf }) => entryOf.slice(0, PAGES_TRIED).some((id) => data.artifact(id, PAGE_WORDS)),
  browser: renders,
  axe: (crawl) => renders(crawl) && crawl.start.options.axe !== "never",
  pagespeed: ({ pageSpeed }) => [...pageSpeed.values()].some((score) => score !== null),
  sitemaps: hasReadSitemaps,
  // No click leads anywhere from a sitemap that is the start.
  clicks: ({ data }) => data.entry(0).lane !== "sitemaps",
  "all links": ({ data }) => data.end?.stop === "complete",
};

/** What a crawl is judged by, besides what it saw. */
export interface RuleSettings {
  /** In place of those that the crawl's options name. */
  rules?: Rule[];
  thresholds?: Thresholds;
  /** The ids of rules that are not reported, unless they are reported by default. */
  ignore?: string[];
  pageSpeed?: RuleContext["pageSpeed"];
  files?: RuleContext["files"];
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
  /** What the reported rules had to leave unchecked. */
  notes: string[];
}

export function* runRules(index: CrawlIndex, settings: RuleSettings = {}): Work<RuleRun> {
  const run = yield* applyRules(index, settings.rules ?? selectRules(index.start.options.rules), settings);
  // A job that still runs is judged again at every look, and may not have come to the right targets yet.
  if (index.data.end) yield* suggestTargets(index, deadEndsOf(run), settings.files);
  return run;
}

/** The reported faults inside the site whose links may have meant another target. */
export function deadEndsOf({ index, reported, faults }: RuleRun): Fault[] {
  const all = reported.flatMap((rule) => (rule.leadsNowhere && faults.get(rule)) || []);
  const isWanted = ({ kind, url }: Fault["entry"]): boolean =>
    !UNLINKED.has(kind) && isUnderPrefix(index.start.scope, url);
  return all.filter(({ severity, entry }) => severity !== "info" && isWanted(entry));
}

/** Reads the crawl's URLs twice, however many rules there are: once for the rules to `learn`, and once to find faults. */
export function* applyRules(index: CrawlIndex, chosen: Rule[], settings: RuleSettings = {}): Work<RuleRun> {
  const { thresholds = DEFAULT_THRESHOLDS, ignore = [], pageSpeed = new Map(), files } = settings;
  const learners: ((url: CrawledUrl) => void)[] = [];
  const tellers = new Map<Rule, () => string[]>();
  const contextOf = (rule: Rule): RuleContext => ({
    ...index,
    pageSpeed,
    files,
    learn: (see) => learners.push(see),
    note: (tell) => tellers.set(rule, tell),
  });
  // A list of URLs has no scope, and no pages to judge.
  const rules = chosen.filter(
    (rule) => (index.start.scope || rule.find) && (!rule.needs || HAS[rule.needs](contextOf(rule))),
  );
  const faults = new Map<Rule, Fault[]>();
  const judges = new Map<Rule, Judge>();
  const finders = rules.flatMap((rule) => (rule.find ? { rule, find: rule.find(contextOf(rule)) } : []));
  for (const rule of rules) if (rule.judge && !rule.find) judges.set(rule, rule.judge(contextOf(rule), []));

  for (const url of crawledUrls(index)) {
    for (const learn of learners) learn(url);
    yield;
  }
  for (const url of finders.length > 0 ? crawledUrls(index) : []) {
    for (const { rule, find } of finders) {
      const found = find(url);
      if (!found) continue;
      for (const fault of Symbol.iterator in found ? found : [found]) {
        if (fault) append(faults, rule, fault);
        else yield HEAVY_STEP;
      }
    }
    yield;
  }

  for (const [rule, found] of faults) {
    const folded = rule.fold?.(found, contextOf(rule)) ?? found;
    faults.set(rule, Array.isArray(folded) ? folded : yield* folded);
  }
  leaveOutRelieved(faults);
  yield* markToolFaults(index, [...faults.values()].flat());
  for (const { rule } of finders)
    if (rule.judge) judges.set(rule, rule.judge(contextOf(rule), faults.get(rule) ?? []));
  const isCovered = ({ partOf }: Rule): boolean => rules.some(({ id }) => id === partOf);
  const reported = rules.filter((rule) => rule.byDefault || !(isCovered(rule) || ignore.includes(rule.id)));
  // Several rules may have the same to say.
  const notes = [...new Set(reported.flatMap((rule) => tellers.get(rule)?.() ?? []))];
  return { index, thresholds, rules, reported, faults, judges, notes };
}

function leaveOutRelieved(faults: Map<Rule, Fault[]>): void {
  for (const [rule, found] of faults) {
    const relieving = [...faults].flatMap(([{ relieves }, others]) => (relieves === rule.id ? others : []));
    const taken = new Set(relieving.flatMap(({ folded = [] }) => folded.map(({ entry }) => entry.id)));
    if (taken.size > 0)
      faults.set(
        rule,
        found.filter(({ entry }) => !taken.has(entry.id)),
      );
  }
}

function* crawledUrls({ data }: CrawlIndex): Generator<CrawledUrl> {
  for (const entry of data.entries()) {
    const content = (entry.node !== null && data.content(entry.id)) || {};
    yield { entry, node: entry.node ?? NONE, content, ...endingOf(data, entry) };
  }
}
