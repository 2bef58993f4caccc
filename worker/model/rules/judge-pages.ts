import { isInTemplate } from "../content/template.ts";
import { tally } from "../lists.ts";
import { endingOf } from "../store/crawl-data.ts";
import type { CrawlIndex } from "../store/crawl-index.ts";
import { type Entry, type Id, isPageContent, LIST, type Link, lacksData } from "../store/entry.ts";
import { provesOwnership } from "../store/pages/roles.ts";
import { throughSheets } from "../store/stylesheets.ts";
import { verdictOf } from "../store/verdict.ts";
import { withParts } from "./parts.ts";
import {
  type Fault,
  FINE,
  faultsAt,
  type Observation,
  type Page,
  type Rule,
  SAMPLE_SIZE,
  urlOfFault,
} from "./rule.ts";
import type { RuleRun } from "./run.ts";

/** What a template's fault counts for on all its pages together. */
const WHOLE_WEIGHT = 2;

/** What a dead link to or among a site's tools counts for, which is mostly a page that nobody has written. */
const TOOL_WEIGHT = 0.05;

/** What the rules make of one page, or of one URL of a list. */
export interface JudgedPage {
  /** Its id in the graph, or its row in the list. */
  id: number;
  entry: Entry;
  /** For each rule that could judge it. */
  observations: Map<Rule, Observation>;
}

/** What is judged: a page with its links, or a URL of a list, which is judged by the list's link to it. */
interface Subject extends Pick<Page, "entry" | "links"> {
  id: number;
  page?: Page;
}

type SubjectJudge = (subject: Subject) => Observation | undefined;

/** Judges each page that answered by some of a run's rules, or only each of those in `entries`. */
export function* judgePages(run: RuleRun, rules: Rule[], entries?: Iterable<Entry>): Generator<JudgedPage> {
  const { index } = run;
  const judges = rules.map((rule) => ({ rule, judge: pageJudge(run, rule) ?? linkJudge(run, rule) }));
  const subjects = index.start.scope ? pages(index, entries ?? index.data.nodes()) : listedUrls(index);
  for (const subject of subjects) {
    const observations = new Map<Rule, Observation>();
    for (const { rule, judge } of subject.page ? judgesOf(index, subject.page, judges) : judges) {
      const seen = judge(subject);
      if (seen) observations.set(rule, rounded(seen));
    }
    yield { id: subject.id, entry: subject.entry, observations };
  }
}

/** Those that may judge a page. */
function judgesOf<Judge extends { rule: Rule }>({ roles }: CrawlIndex, page: Page, all: Judge[]): Judge[] {
  const { node, entry, content } = page;
  if (lacksData(content) || provesOwnership(roles[node], entry.url)) return [];
  // Nobody sees a part of a template that was published by mistake, so its one fault is that it is there.
  const isStray = roles[node] === "embed" && entry.depth === null && !content.title;
  return isStray ? all.filter(({ rule }) => rule.needs === "clicks") : all;
}

function pageJudge({ judges }: RuleRun, rule: Rule): SubjectJudge | undefined {
  const judge = judges.get(rule);
  return judge && (({ id, page }) => (page && (id === 0 || !rule.siteWide) ? judge(page) : undefined));
}

/** Link elements, which visitors do not see, count only under a rule that asks for them. */
const isSeen = ({ kind }: Link): boolean => kind !== "other";

/** Counts the rule's faults that a page, or a stylesheet of it, links to. */
function linkJudge({ index, faults }: RuleRun, rule: Rule): SubjectJudge {
  const costly = (faults.get(rule) ?? []).filter(({ severity }) => severity !== "info");
  const byTarget = new Map(costly.map((fault) => [targetKey(fault.entry.id, fault.fragment), fault]));
  if (byTarget.size === 0) return () => FINE;
  const faultAt = ({ to, fragment }: Link): Fault | undefined =>
    byTarget.get(to) ?? byTarget.get(targetKey(to, fragment));
  const faultsBehind = throughSheets(index.data, (link) => {
    const fault = faultAt(link);
    return fault ? [fault] : [];
  });
  const counts = typeof rule.inLinks === "function" ? rule.inLinks : isSeen;
  const weightOf = faultWeights(index, [...byTarget.values()], faultsBehind);
  return ({ entry, links }) => {
    const counted = links.filter((link) => counts(link, entry));
    const found = faultsBehind(counted).sort((a, b) => weightOf(b) - weightOf(a));
    if (found.length === 0) return FINE;
    // A fault in a stylesheet has no line in the page.
    const lines = new Map(counted.toReversed().map((link) => [faultAt(link), link.line]));
    const seen = faultsAt(
      found.map((fault) => ({ line: lines.get(fault) ?? 0, text: `${urlOfFault(fault)}: ${fault.message}` })),
    );
    return withParts(
      seen,
      found.map((fault) => ({ name: urlOfFault(fault), weight: weightOf(fault) })),
    );
  };
}

const isDecoration = ({ entry }: Fault): boolean => entry.kind === "image" || entry.kind === "font";

/**
 * Gives what a fault counts for on one page. An image or a font that many pages share is one small repair
 * and stops no visitor, so those pages share its weight. Any other fault outside the tools counts as 1.
 */
function faultWeights(
  { data, entryOf }: CrawlIndex,
  faults: Fault[],
  faultsBehind: (links: Link[]) => Fault[],
): (fault: Fault) => number {
  const step = Math.ceil(entryOf.length / SAMPLE_SIZE);
  const sample = faults.some(isDecoration) ? entryOf.filter((_, node) => node % step === 0) : [];
  const counts = new Map<Fault, number>();
  for (const id of sample) for (const fault of faultsBehind(data.links(id))) tally(counts, fault);
  return (fault) => {
    if (fault.inTools && fault.entry.kind === "page") return TOOL_WEIGHT;
    const pages = counts.get(fault) ?? 0;
    return isDecoration(fault) && isInTemplate(pages, sample.length) ? WHOLE_WEIGHT / (pages * step) : 1;
  };
}

/** The key by which a link is matched with the fault that it leads to. */
export function targetKey(id: Id, fragment: string | undefined): Id | string {
  return fragment ? `${id}#${fragment}` : id;
}

/** Cut to two significant digits, so that the histograms which grades are made from stay small. */
function rounded(seen: Observation): Observation {
  if (seen.value < 100) return seen;
  const unit = 10 ** (String(Math.floor(seen.value)).length - 2);
  return { ...seen, value: Math.floor(seen.value / unit) * unit };
}

function* pages({ data, start, editions }: CrawlIndex, entries: Iterable<Entry>): Generator<Subject> {
  for (const entry of entries) {
    const { id, node, outcome: response } = entry;
    if (node === null || response.kind !== "response" || verdictOf(response, start.options.accept) !== "ok")
      continue;
    const content = data.content(id);
    if (!content || editions.isLeftOut(node)) continue;
    const links = data.links(id);
    const page = isPageContent(content)
      ? { entry, node, response, content, facts: content.facts ?? {}, links }
      : undefined;
    yield { id: node, entry, links, page };
  }
}

function* listedUrls({ data }: CrawlIndex): Generator<Subject> {
  for (const [id, link] of data.links(LIST).entries()) {
    const entry = data.entry(link.to);
    const { verdict } = endingOf(data, entry);
    if (verdict === "ok" || verdict === "broken") yield { id, entry, links: [link] };
  }
}
