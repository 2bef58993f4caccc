// What mending each cause would give. A page's value under a rule is a sum of parts, so it is known without each cause.

import { isInTemplate } from "../content/template.ts";
import { tally } from "../lists.ts";
import {
  type CauseGroup,
  fitsCause,
  groupByCause,
  headlineOf,
  isRepeatedLink,
} from "../rules/cause-groups.ts";
import { countPages, type Finding, spotOf } from "../rules/finding.ts";
import { findingsOf } from "../rules/findings.ts";
import { type JudgedPage, judgePages } from "../rules/judge-pages.ts";
import { partsOf, valueWithout } from "../rules/parts.ts";
import { findsElements, type Observation, type Rule, SAMPLE_SIZE } from "../rules/rule.ts";
import type { RuleRun } from "../rules/run.ts";
import { limitOf } from "../rules/thresholds.ts";
import { HEAVY_STEP, type Work } from "../work.ts";
import type { Cause, MeasuredCauses } from "./cause.ts";
import { costOf } from "./grade.ts";
import { type Histogram, histogramOf, LONGEST_DETAIL, measure, type SiteMeasurements } from "./measure.ts";

/** How many causes of a rule are listed, each with how many examples. */
const LISTED = { causes: 10, examples: 5 };
/** Grouping holds a rule's findings in memory, so it takes only so many, each with a place on so many pages. */
const MOST_GROUPED = { findings: 20_000, pages: 20 };
/** A scan's causes are stored in one row, which endless addresses would overfill. */
const MOST_EXCEPTED = 20;
const LONGEST_EXAMPLE = 500;

/** Something that may be mended, and how that would move the pages in its rule's histogram. */
class Repair {
  pages = 0;
  readonly #moves = new Map<number, number>();

  move(from: number, to: number): void {
    this.pages++;
    this.#moves.set(from, (this.#moves.get(from) ?? 0) - 1);
    tally(this.#moves, to);
  }

  appliedTo(histogram: Histogram): Histogram {
    const counts = new Map(histogram);
    for (const [value, pages] of this.#moves) counts.set(value, (counts.get(value) ?? 0) + pages);
    return histogramOf(counts);
  }
}

interface Candidate extends Omit<Cause, "pages" | "points" | "gain"> {
  repair: Repair;
  /** Gives `except`, which takes too long to find for causes that are not listed. */
  overlaps?(): Cause["except"];
}

/** A rule's causes, as they are known before its pages are measured. */
interface Sorting {
  /** By the name of a part. `rest` takes all other parts. */
  causes: Map<string, Candidate>;
  rest?: Candidate;
  /** The names of the parts that a template repeats. */
  repeated: Set<string>;
  template: Repair;
}

/** `measure`, with the causes of each failed rule about links or elements. */
export function* measureWithCauses(
  run: RuleRun,
  see?: (page: JudgedPage) => void,
  most = LISTED,
): Work<SiteMeasurements> {
  const graded = run.rules.filter(({ points }) => points);
  const sortings = new Map([
    ...(yield* sortLinks(run, graded, most.examples)),
    ...(yield* sortElements(run, graded)),
  ]);
  const measured = yield* measure(run, (page) => {
    see?.(page);
    for (const [rule, sorting] of sortings) {
      const seen = page.observations.get(rule);
      if (seen && seen.value > limitOf(rule, run.thresholds))
        weigh(sorting, page.entry.url, seen, most.examples);
    }
  });
  const causes: Record<string, MeasuredCauses> = {};
  for (const [rule, sorting] of sortings) {
    const histogram = measured.histograms[rule.id];
    if (!histogram) continue;
    const cost = (pages: Histogram): number =>
      costOf(rule, pages, limitOf(rule, run.thresholds), measured.version).cost;
    const whole = cost(histogram);
    const ranked = rank(
      sorting,
      most.causes,
      (repair) => Math.round(10 * (whole - cost(repair.appliedTo(histogram)))) / 10,
    );
    if (ranked.total > 0) causes[rule.id] = ranked;
  }
  return { ...measured, causes };
}

function* sortLinks(run: RuleRun, graded: Rule[], examples: number): Work<[Rule, Sorting][]> {
  const reported = graded.filter((rule) => !rule.judge && run.faults.get(rule)?.length);
  const byRule = new Map<string, Finding[]>(reported.map(({ id }) => [id, []]));
  const reach = new Map<Finding, number>();
  for (const finding of yield* findingsOf({ ...run, reported })) {
    const own = byRule.get(finding.kind) ?? [];
    if (finding.severity === "info" || own.length >= MOST_GROUPED.findings) continue;
    const abridged = { ...finding, from: firstOnEachPage(finding) };
    own.push(abridged);
    reach.set(abridged, countPages([finding]));
    yield HEAVY_STEP;
  }
  return reported.map((rule) => {
    const findings = byRule.get(rule.id) ?? [];
    const causes = new Map<string, Candidate>();
    const groups = groupByCause(findings, run.index.data.entry(0).url);
    for (const group of groups) {
      const candidate = {
        ...linkCause(rule, group, reach, examples),
        overlaps: () => overlapsOf(group, groups),
      };
      for (const { url } of group.findings) causes.set(url, candidate);
    }
    const repeated = new Set(
      findings.filter((one) => !one.inTools && isRepeatedLink(one)).map(({ url }) => url),
    );
    return [rule, { causes, repeated, template: new Repair() }];
  });
}

/** Findings are grouped by their page last, so such a group has taken none from another. */
function overlapsOf(group: CauseGroup, all: CauseGroup[]): Cause["except"] {
  const others = all.filter(
    (other) =>
      other !== group && other.shape !== "page" && other.findings.some((one) => fitsCause(one, group)),
  );
  const named = others.map((other) => ({ shape: shapeOf(other), subject: other.subject }));
  return named.length > 0 ? named.slice(0, MOST_EXCEPTED) : undefined;
}

/** No editions are given to `groupByCause`. */
const shapeOf = ({ shape }: CauseGroup) => shape as Exclude<CauseGroup["shape"], "editions">;

function firstOnEachPage({ from }: Finding): Finding["from"] {
  return from.filter(({ url }, at) => url !== from[at - 1]?.url).slice(0, MOST_GROUPED.pages);
}

function linkCause(
  { id, partOf }: Rule,
  group: CauseGroup,
  reach: Map<Finding, number>,
  most: number,
): Candidate {
  const findings = group.findings.toSorted((a, b) => (reach.get(b) ?? 0) - (reach.get(a) ?? 0));
  const examples =
    findings.length > 1
      ? findings.map(({ url, message }) => ({ url, detail: message }))
      : findings.flatMap(({ from }) => from.map((place) => ({ url: place.url, detail: describe(place) })));
  return {
    kind: partOf ?? id,
    shape: shapeOf(group),
    subject: group.subject,
    headline: headlineOf(group).slice(0, LONGEST_DETAIL),
    examples: examples
      .filter(({ url, detail }) => url.length + detail.length <= LONGEST_EXAMPLE)
      .slice(0, most),
    repair: new Repair(),
  };
}

function describe(place: Finding["from"][number]): string {
  return [place.text && `“${place.text}”`, spotOf(place)].filter(Boolean).join(", ");
}

/** A rule about elements has causes only if a template repeats some of them, which a sample of the pages shows. */
function* sortElements(run: RuleRun, graded: Rule[]): Work<[Rule, Sorting][]> {
  const { data, entryOf, start } = run.index;
  const step = Math.ceil(entryOf.length / SAMPLE_SIZE);
  const sample = start.scope ? [...entryOf.filter((_, node) => node % step === 0)] : [];
  const counts = new Map(graded.filter(findsElements).map((rule) => [rule, new Map<string, number>()]));
  for (const { observations } of judgePages(
    run,
    [...counts.keys()],
    sample.map((id) => data.entry(id)),
  )) {
    for (const [rule, pagesWith] of counts) {
      const texts = new Set(observations.get(rule)?.places?.map(({ text }) => text));
      for (const text of texts) tally(pagesWith, text);
    }
    yield HEAVY_STEP;
  }
  return [...counts].flatMap(([rule, pagesWith]): [Rule, Sorting][] => {
    const repeated = [...pagesWith].flatMap(([text, pages]) =>
      isInTemplate(pages, sample.length) ? text : [],
    );
    if (repeated.length === 0) return [];
    const cause = (shape: Cause["shape"], subject: string, headline: string): Candidate => ({
      ...{ kind: rule.id, shape, subject, headline },
      ...{ examples: [], repair: new Repair() },
    });
    const causes = new Map(repeated.map((text) => [text, cause("element", text, rule.label)]));
    const rest = cause("rest", "", "All that no template repeats");
    return [[rule, { causes, rest, repeated: new Set(repeated), template: new Repair() }]];
  });
}

/** Notes what a failing page's value would be without each cause that has a part in it. */
function weigh(
  { causes, rest, repeated, template }: Sorting,
  url: string,
  seen: Observation,
  examples: number,
): void {
  const weights = new Map<Repair, number>();
  const add = (repair: Repair, weight: number): unknown =>
    weights.set(repair, (weights.get(repair) ?? 0) + weight);
  const parts = partsOf(seen);
  for (const { name, weight } of parts) {
    if (repeated.has(name)) add(template, weight);
    const cause = causes.get(name) ?? rest;
    if (!cause) continue;
    if (
      rest &&
      !weights.has(cause.repair) &&
      cause.examples.length < examples &&
      url.length <= LONGEST_EXAMPLE
    ) {
      const place = seen.places?.find(({ text }) => text === name);
      cause.examples.push({ url, detail: cause === rest || !place ? name : spotOf(place) });
    }
    add(cause.repair, weight);
  }
  const without = valueWithout(seen, parts);
  for (const [repair, weight] of weights) repair.move(seen.value, without(weight));
}

function rank(
  { causes, rest, repeated, template }: Sorting,
  most: number,
  pointsOf: (repair: Repair) => number,
): MeasuredCauses {
  const all = [...new Set(causes.values()), ...(rest ? [rest] : [])]
    .filter(({ repair }) => repair.pages > 0)
    .map(({ repair, ...cause }) => ({ ...cause, pages: repair.pages, points: pointsOf(repair) }))
    .sort((a, b) => b.points - a.points || b.pages - a.pages);
  const together = repeated.size > 1 && { template: { count: repeated.size, points: pointsOf(template) } };
  const items = all.slice(0, most).map(({ overlaps, ...cause }) => ({ ...cause, except: overlaps?.() }));
  return { items, total: all.length, ...together };
}
