import { append } from "../lists.ts";
import type { CrawlData } from "../store/crawl-data.ts";
import { linkHolders } from "../store/crawl-index.ts";
import type { Entry, Id, Link } from "../store/entry.ts";
import { MOST_PLACES } from "../store/facts.ts";
import type { Work } from "../work.ts";
import { HEAVY_STEP } from "../work.ts";
import type { Finding, Referrer, Severity } from "./finding.ts";
import { having, SEVERITIES } from "./finding.ts";
import type { JudgedPage } from "./judge-pages.ts";
import { judgePages, targetKey } from "./judge-pages.ts";
import type { Fault, Rule } from "./rule.ts";
import { severityOf, urlOfFault } from "./rule.ts";
import type { RuleRun } from "./run.ts";
import { limitOf } from "./thresholds.ts";

/** Findings follow the order of the table, but for these rules. Saved reports are compared in this order. */
const LISTED_LAST = ["orphan", "sitemap", "redirect-chain", "moved", "duplicate"];

/** A dead link in a template has a place on every page, so places are held as columns, not as objects. */
interface Gathered {
  kind: string;
  severity: Severity;
  fault: Fault;
  urls: string[];
  lines: number[];
  texts: string[];
  /** Only places in rendered markup have one. */
  selectors: string[];
}

/**
 * A run's findings, the gravest first. Within a severity, those about URLs come first, by rule, then
 * those about words, and then those about pages, by page. The result can be iterated any number of times.
 */
export function* findingsOf(run: RuleRun): Work<Iterable<Finding>> {
  const inOrder = run.reported.toSorted((a, b) => LISTED_LAST.indexOf(a.id) - LISTED_LAST.indexOf(b.id));
  const all = inOrder.flatMap((rule) => (run.faults.get(rule) ?? []).map((fault) => gathering(rule, fault)));
  if (all.length > 0) yield* gatherLinks(run.index.data, all);
  const aboutUrls = all.filter(({ fault, urls }) => urls.length > 0 || !fault.inLinks);

  const aboutWords = yield* wordFindings(run);

  // Every page of a site may fail several rules, so only the pages are noted, and judged again when read.
  const pageRules = run.reported.filter((rule) => !rule.find && !rule.findWords);
  const failing = new Map<Severity, Id[]>();
  for (const page of pageRules.length > 0 ? judgePages(run, pageRules) : []) {
    const severities = new Set(pageFindings(run, page).map(({ severity }) => severity));
    for (const severity of severities) append(failing, severity, page.entry.id);
    yield HEAVY_STEP;
  }

  return {
    *[Symbol.iterator]() {
      for (const severity of SEVERITIES) {
        for (const gathered of aboutUrls) if (gathered.severity === severity) yield urlFinding(gathered);
        yield* having(aboutWords, severity);
        const rules = pageRules.filter((rule) => severityOf(rule) === severity);
        const entries = entriesOf(run.index.data, failing.get(severity) ?? []);
        for (const page of rules.length > 0 ? judgePages(run, rules, entries) : [])
          yield* pageFindings(run, page);
      }
    },
  };
}

export function* wordFindings({ reported, index }: RuleRun): Work<Finding[]> {
  let findings: Finding[] = [];
  for (const { findWords } of reported) if (findWords) findings = findings.concat(yield* findWords(index));
  return findings;
}

function* entriesOf(data: CrawlData, ids: Id[]): Generator<Entry> {
  for (const id of ids) yield data.entry(id);
}

function pageFindings({ thresholds }: RuleRun, { entry: { url }, observations }: JudgedPage): Finding[] {
  return [...observations].flatMap(([rule, { value, detail, places = [{ line: 0, text: detail }] }]) => {
    if (value <= limitOf(rule, thresholds)) return [];
    const message =
      places.length < MOST_PLACES ? rule.label : `${rule.label} (only the first ${MOST_PLACES} are listed)`;
    const from = places.slice(0, MOST_PLACES).map((place) => ({ url, ...place }));
    return { kind: rule.id, severity: severityOf(rule), url, message, from };
  });
}

function gathering(rule: Rule, fault: Fault): Gathered {
  const { severity = severityOf(rule), inItself, entry } = fault;
  return {
    kind: rule.id,
    severity,
    fault,
    urls: inItself ? [entry.url] : [],
    lines: [],
    texts: [],
    selectors: [],
  };
}

function urlFinding({ kind, severity, fault, urls, lines, texts, selectors }: Gathered): Finding {
  const { message, fix, inTools } = fault;
  const from = urls.map(
    (url, at): Referrer => ({
      url,
      line: lines[at] ?? 0,
      text: texts[at] ?? "",
      ...(selectors[at] && { selector: selectors[at] }),
    }),
  );
  return {
    kind,
    severity,
    url: urlOfFault(fault),
    message,
    ...(fix && { fix }),
    ...(inTools && { inTools }),
    from,
  };
}

/** One pass over every link serves all the rules. Where the links are not themselves at fault, a page is named once. */
function* gatherLinks(data: CrawlData, all: Gathered[]): Work<void> {
  const byTarget = new Map<Id | string, Gathered[]>();
  for (const item of all) append(byTarget, targetKey(item.fault.entry.id, item.fault.fragment), item);

  for (const [source, links] of linkHolders(data)) {
    for (const link of links) {
      const whole = byTarget.get(link.to);
      const part = link.fragment ? byTarget.get(targetKey(link.to, link.fragment)) : undefined;
      if (!whole && !part) continue;
      for (const item of [...(whole ?? []), ...(part ?? [])]) {
        if (item.fault.through?.(link, source) !== false) addPlace(item, source, link);
      }
    }
    yield;
  }
}

function addPlace({ fault, urls, lines, texts, selectors }: Gathered, source: Entry, link: Link): void {
  if (urls.at(-1) === source.url && !fault.inLinks && !fault.fragment) return;
  const lastText = texts.at(-1);
  const at = urls.push(source.url) - 1;
  lines[at] = link.line;
  if (link.selector) selectors[at] = link.selector;
  // Equal strings that were read from storage are separate copies, so the earlier one is used again.
  texts[at] = lastText === link.text ? lastText : link.text;
}
