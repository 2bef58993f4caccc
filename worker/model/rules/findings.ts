import { append } from "../lists.ts";
import type { CrawlData } from "../store/crawl-data.ts";
import { linkHolders } from "../store/crawl-index.ts";
import type { Entry, Id, Link } from "../store/entry.ts";
import { MOST_PLACES } from "../store/facts.ts";
import { unpackHref } from "../store/packed-href.ts";
import { HEAVY_STEP, type Work } from "../work.ts";
import { type Finding, type Referrer, SEVERITIES, type Severity } from "./finding.ts";
import { type JudgedPage, judgePages, targetKey } from "./judge-pages.ts";
import { type Fault, type Rule, severityOf, urlOfFault } from "./rule.ts";
import type { RuleRun } from "./run.ts";
import { limitOf } from "./thresholds.ts";

/** A dead link in a template has a place on every page, so places are held as columns, not as objects. */
interface Gathered {
  rule: Rule;
  fault: Fault;
  urls: string[];
  lines: number[];
  texts: string[];
  hrefs: (string | undefined)[];
  /** Only places in rendered markup have one. */
  selectors: string[];
}

/**
 * A run's findings, the gravest first. Within a severity, those about URLs come first, by rule,
 * and then those about pages, by page. The result can be iterated any number of times.
 */
export function* findingsOf(run: RuleRun): Work<Iterable<Finding>> {
  const all = run.reported.flatMap((rule) =>
    (run.faults.get(rule) ?? []).map(
      (fault): Gathered => ({ rule, fault, urls: [], lines: [], texts: [], hrefs: [], selectors: [] }),
    ),
  );
  const unplaced = all.filter(({ fault }) => !fault.places);
  if (unplaced.length > 0) yield* gatherLinks(run.index.data, unplaced);
  const aboutUrls = all.filter(({ rule, fault, urls }) => urls.length > 0 || fault.places || !rule.inLinks);

  // Every page of a site may fail several rules, so only the pages are noted, and judged again when read.
  const pageRules = run.reported.filter((rule) => !rule.find);
  const failing = new Map<Severity, Id[]>();
  for (const page of pageRules.length > 0 ? judgePages(run, pageRules) : []) {
    const severities = new Set(pageFindings(run, page).map(({ severity }) => severity));
    for (const severity of severities) append(failing, severity, page.entry.id);
    yield HEAVY_STEP;
  }

  return {
    *[Symbol.iterator]() {
      for (const severity of SEVERITIES) {
        for (const gathered of aboutUrls)
          if (severityOf(gathered.rule, gathered.fault) === severity) yield urlFinding(gathered, severity);
        const rules = pageRules.filter((rule) => severityOf(rule) === severity);
        const entries = entriesOf(run.index.data, failing.get(severity) ?? []);
        for (const page of rules.length > 0 ? judgePages(run, rules, entries) : [])
          yield* pageFindings(run, page);
      }
    },
  };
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

function urlFinding(gathered: Gathered, severity: Severity): Finding {
  const { rule, fault, urls, lines, texts, hrefs, selectors } = gathered;
  const { message, word, fix, suggestions, folded, inTools } = fault;
  const links = urls.map(
    (url, at): Referrer => ({
      url,
      line: lines[at] ?? 0,
      text: texts[at] ?? "",
      ...(hrefs[at] && { href: hrefs[at] }),
      ...(selectors[at] && { selector: selectors[at] }),
    }),
  );
  return {
    kind: rule.id,
    severity,
    url: urlOfFault(fault),
    message,
    ...(word && { word }),
    ...(fix && { fix }),
    ...(suggestions && { suggestions }),
    ...(folded && { urls: folded.map(urlOfFault) }),
    ...(inTools && { inTools }),
    from: fault.places ?? links,
  };
}

/** One pass over every link serves all the rules. Where the links are not themselves at fault, a page is named once. */
function* gatherLinks(data: CrawlData, all: Gathered[]): Work<void> {
  const byTarget = new Map<Id | string, Gathered[]>();
  const urls = new Map<Id, string>();
  for (const item of all) {
    for (const { entry, fragment } of item.fault.folded ?? [item.fault]) {
      append(byTarget, targetKey(entry.id, fragment), item);
      urls.set(entry.id, entry.url);
    }
  }

  /** A template repeats its links on every page, so each spelling is kept once. */
  const spellings = new Map<string, string>();
  function hrefOf({ href, to, fragment }: Link): string | undefined {
    if (href === undefined) return undefined;
    const written = unpackHref(href, urls.get(to) ?? "", fragment);
    if (!spellings.has(written)) spellings.set(written, written);
    return spellings.get(written);
  }

  for (const [source, links] of linkHolders(data)) {
    for (const link of links) {
      if (!urls.has(link.to)) continue;
      const whole = byTarget.get(link.to);
      const part = link.fragment ? byTarget.get(targetKey(link.to, link.fragment)) : undefined;
      if (!whole && !part) continue;
      for (const item of [...(whole ?? []), ...(part ?? [])]) {
        const { inLinks } = item.rule;
        if (typeof inLinks !== "function" || inLinks(link, source))
          addPlace(item, source, link, hrefOf(link));
      }
    }
    yield;
  }
}

function addPlace(item: Gathered, source: Entry, link: Link, href: string | undefined): void {
  const { rule, urls, lines, texts, hrefs, selectors } = item;
  if (urls.at(-1) === source.url && !rule.inLinks) return;
  const lastText = texts.at(-1);
  const at = urls.push(source.url) - 1;
  lines[at] = link.line;
  hrefs[at] = href;
  if (link.selector) selectors[at] = link.selector;
  // Equal strings that were read from storage are separate copies, so the earlier one is used again.
  texts[at] = lastText === link.text ? lastText : link.text;
}
