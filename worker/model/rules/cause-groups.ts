import { isInTemplate } from "../content/template.ts";
import { documentOf, type EditionNode } from "../editions/edition.ts";
import { groupBy } from "../lists.ts";
import { counted, withCommas } from "../text.ts";
import { withoutAnchor } from "../url/anchors.ts";
import { hostOf, withoutQuery } from "../url/scope.ts";
import { countPages, type Finding, SEVERITIES, type Severity } from "./finding.ts";
import { isAboutAnchor, isAboutPage, ruleOf } from "./table.ts";

/** Fewer findings than these are quicker to read one by one, and may be alike by chance. */
const LEAST_ALIKE = 3;
const LEAST_IN_ONE_PLACE = 5;

/** Findings that one repair is likely to mend together. */
export interface CauseGroup {
  kind: string;
  severity: Severity;
  /** What they share. A `template` is one finding whose link is repeated, and `single` any other lone one. */
  shape:
    | "single"
    | "template"
    | "editions"
    | "host"
    | "name"
    | "folder"
    | "target"
    | "page"
    | "tools"
    | "kind";
  /** What follows their number in a headline, as in " under one folder". */
  phrase: string;
  /** The URL, host, name, folder or page that they share; empty for `tools` and `kind`. */
  subject: string;
  findings: Finding[];
  /** How many different pages hold the links. */
  referrers: number;
}

interface Grouping {
  shape: CauseGroup["shape"];
  phrase: string;
  least: number;
  /** Sorts findings by what they share, leaving out those that share nothing. */
  sort(findings: Finding[], start: string): Map<string, Finding[]>;
}

const sharing =
  (subjectOf: (finding: Finding, start: string) => string | undefined): Grouping["sort"] =>
  (findings, start) =>
    groupBy(findings, (finding) => subjectOf(finding, start) || undefined);

const byHost = sharing(({ url }, start) => (hostOf(url) === hostOf(start) ? undefined : hostOf(url)));
const byPage = sharing(({ from }) =>
  from.every(({ url }) => url === from[0]?.url) ? from[0]?.url : undefined,
);
const byFragment = sharing(({ url }) => /#.*/.exec(url)?.[0]);
const byTarget = sharing(({ url }) => withoutAnchor(url));

/** A relative link in a template resolves to another URL in each folder, but keeps its name and text. */
const byName = sharing(({ url, from }) => {
  const name = url.replace(/\/$/, "").split("/").at(-1);
  return from[0]?.text ? `${name} (“${from[0].text}”)` : name;
});

const IN_TOOLS: Grouping = {
  shape: "tools",
  phrase: " in the site's tool pages, apart from its content",
  least: LEAST_ALIKE,
  sort: (findings) => new Map([["", findings.filter(({ inTools }) => inTools)]]),
};
const LINK_GROUPINGS: Grouping[] = [
  IN_TOOLS,
  { shape: "host", phrase: " on one host", least: LEAST_ALIKE, sort: byHost },
  { shape: "name", phrase: " with one name in different folders", least: LEAST_ALIKE, sort: byName },
  { shape: "folder", phrase: " under one folder", least: LEAST_IN_ONE_PLACE, sort: byFolder },
  { shape: "page", phrase: " on one page", least: LEAST_IN_ONE_PLACE, sort: byPage },
];
const ANCHOR_GROUPINGS: Grouping[] = [
  IN_TOOLS,
  { shape: "name", phrase: " with one name", least: LEAST_ALIKE, sort: byFragment },
  { shape: "target", phrase: " in one page", least: LEAST_ALIKE, sort: byTarget },
  { shape: "page", phrase: " linked from one page", least: LEAST_IN_ONE_PLACE, sort: byPage },
];
const asOne: Grouping["sort"] = (all) => new Map([["", all]]);
const BY_KIND: Grouping = { shape: "kind", phrase: "", least: LEAST_ALIKE, sort: asOne };

/** Nothing for the faults of a page or of the site, which no change to a link mends. */
function linkGroupingsOf(kind: string): Grouping[] | undefined {
  return isAboutAnchor({ kind }) ? ANCHOR_GROUPINGS : ruleOf(kind)?.inLinks && LINK_GROUPINGS;
}

type Page = EditionNode & { url: string };

/** Every finding is in exactly one cause. Errors come first, and among them those that touch most, but for those in tools.
 * `pages` are needed only on a site with several editions. */
export function groupByCause(
  findings: Iterable<Finding>,
  startUrl: string,
  pages: Iterable<Page> = [],
): CauseGroup[] {
  const pageAt = new Map(Array.from(pages, (page) => [page.url, page]));
  const byKind = groupBy(findings, ({ severity, kind }) => `${severity} ${kind}`);
  const causes = [...byKind.values()].flatMap((alike) => causesInEditions(alike, startUrl, pageAt));
  const rank = ({ severity }: CauseGroup): number => SEVERITIES.indexOf(severity);
  const reach = (cause: CauseGroup): number =>
    cause.shape === "tools" ? 0 : Math.max(cause.referrers, cause.findings.length);
  return causes.sort((a, b) => rank(a) - rank(b) || reach(b) - reach(a));
}

/** One finding stands for those that repeat it in other editions while causes are sought, and they then join its cause. */
function causesInEditions(alike: Finding[], start: string, pageAt: Map<string, Page>): CauseGroup[] {
  const repeats = repeatedFaults(alike, pageAt);
  const later = new Set([...repeats.values()].flatMap((same) => same.slice(1)));
  const firsts = alike.filter((finding) => !later.has(finding));
  return Array.from(causesOfKind(firsts, start), (cause) => {
    const findings = cause.findings.flatMap((finding) => repeats.get(finding) ?? finding);
    if (findings.length === cause.findings.length) return cause;
    const grown = { ...cause, findings, referrers: countPages(findings) };
    if (cause.findings.length === 1)
      return { ...grown, shape: "editions", phrase: ", the same in several editions" };
    return cause.shape === "kind"
      ? grown
      : { ...grown, phrase: `${cause.phrase}, and the same in other editions` };
  });
}

/** By its first finding: all that are one fault of one document, each in another edition. */
function repeatedFaults(alike: Finding[], pageAt: Map<string, Page>): Map<Finding, Finding[]> {
  const holdersOf = ({ url, from }: Finding): Page[] =>
    (from.length > 0 ? from : [{ url }]).flatMap((place) => pageAt.get(place.url) ?? []);
  function faultOf(finding: Finding): string | undefined {
    const documents = holdersOf(finding).map(documentOf);
    const name = isAboutPage(finding) ? "" : (finding.word ?? nameOf(finding.url));
    return documents.length > 0 ? `${documents.reduce((a, b) => Math.min(a, b))} ${name}` : undefined;
  }
  const repeats = new Map<Finding, Finding[]>();
  for (const same of pageAt.size > 0 ? groupBy(alike, faultOf).values() : []) {
    const editions = new Set(same.map((finding) => holdersOf(finding)[0]?.edition));
    if (same[0] && editions.size > 1) repeats.set(same[0], same);
  }
  return repeats;
}

/** The last part of an address with its fragment, but without what a language may add: an ending or a query. */
function nameOf(url: string): string {
  const name = withoutQuery(withoutAnchor(url)).replace(/\/$/, "").split("/").at(-1) ?? "";
  return name.replace(/\.\D.*/, "") + url.slice(withoutAnchor(url).length);
}

function* causesOfKind(alike: Finding[], start: string): Generator<CauseGroup> {
  if (!alike[0]) return;
  const { kind, severity } = alike[0];
  const linkGroupings = linkGroupingsOf(kind);
  const left = new Set(alike);
  for (const { shape, phrase, least, sort } of linkGroupings ?? [BY_KIND]) {
    for (const [subject, findings] of sort([...left], start)) {
      if (findings.length < least) continue;
      for (const finding of findings) left.delete(finding);
      yield { kind, severity, shape, phrase, subject, findings, referrers: countPages(findings) };
    }
  }
  for (const finding of left) {
    const { url: subject } = finding;
    const shape = linkGroupings && isRepeatedLink(finding) ? "template" : "single";
    const findings = [finding];
    yield { kind, severity, shape, phrase: "", subject, findings, referrers: countPages(findings) };
  }
}

/** Whether a finding has what those of a cause share, be it one of them or one that came later. */
export function fitsCause(finding: Finding, { shape, subject }: { shape: string; subject: string }): boolean {
  if (shape === "kind") return true;
  if (shape === "folder") return finding.url.startsWith(subject);
  const grouping = linkGroupingsOf(finding.kind)?.find((each) => each.shape === shape);
  return grouping?.sort([finding], "").get(subject)?.length === 1;
}

export function isRepeatedLink(finding: Finding): boolean {
  const texts = new Set(finding.from.map(({ text }) => text));
  return texts.size > 0 && isInTemplate(countPages([finding]) / texts.size);
}

/**
 * Groups findings by the deepest folder that holds many of them. A group moves down into a subfolder only
 * if that holds more than half of it. The start's own folder holds everything, so it is never a cause.
 */
function byFolder(findings: Finding[], start: string): Map<string, Finding[]> {
  const groups = new Map<string, Finding[]>();
  const unsorted: [folder: string, inside: Finding[]][] = [["", findings]];
  for (const [folder, inside] of unsorted) {
    const isCause = !start.startsWith(folder) && folder.split("/").length > "https://host/".split("/").length;
    const rest = new Set(inside);
    for (const [child, within] of groupBy(inside, ({ url }) => childFolder(folder, url))) {
      if (within.length < LEAST_IN_ONE_PLACE || (isCause && within.length * 2 <= inside.length)) continue;
      unsorted.push([child, within]);
      for (const finding of within) rest.delete(finding);
    }
    if (isCause) groups.set(folder, [...rest]);
  }
  return groups;
}

function childFolder(folder: string, url: string): string | undefined {
  const segment = /^[^/?#]*\//.exec(url.slice(folder.length))?.[0];
  return segment && folder + segment;
}

/** What is wrong, in a line: a lone finding's message, or "400 broken URLs under one folder". */
export function headlineOf({ kind, phrase, findings }: CauseGroup): string {
  const [first, second] = findings;
  return first && !second ? first.message : countOf(kind, findings.length) + phrase;
}

function countOf(kind: string, findings: number): string {
  const { label, plural } = ruleOf(kind) ?? { plural: "findings" };
  return plural ? `${withCommas(findings)} ${plural}` : `${label}, on ${counted(findings, "page")}`;
}
