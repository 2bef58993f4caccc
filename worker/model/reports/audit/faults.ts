import { type Cell, csvRow } from "../../csv/write.ts";
import { PAUSE } from "../../exports/chunks.ts";
import { gradedPages } from "../../grades/measure.ts";
import type { HealthProfile } from "../../grades/profiles.ts";
import type { Finding } from "../../rules/finding.ts";
import { findingsOf } from "../../rules/findings.ts";
import type { Observation } from "../../rules/rule.ts";
import type { RuleRun } from "../../rules/run.ts";
import { ruleOf } from "../../rules/table.ts";
import { limitOf } from "../../rules/thresholds.ts";
import { counted } from "../../text.ts";
import { atOnce } from "../../work.ts";

const PAGES_PER_PAUSE = 50;

/** A row for each fault of each page, and for each place of a misspelt word. */
export function* faultsCsv(run: RuleRun, profile: HealthProfile): Generator<string> {
  yield csvRow(["url", "category", "check", "detail", "line", "selector", "group"]);
  let pages = 0;
  for (const { entry, observations } of gradedPages(run)) {
    for (const [rule, seen] of observations) {
      if (seen.value <= limitOf(rule, profile.thresholds) || profile.ignore.includes(rule.id)) continue;
      for (const cells of faultCells(seen)) yield csvRow([entry.url, rule.category, rule.id, ...cells]);
    }
    if (++pages % PAGES_PER_PAUSE === 0) yield PAUSE;
  }
  for (const { kind, message, from } of misspeltWords(run, profile)) {
    for (const { url, line } of from)
      yield csvRow([url, ruleOf(kind)?.category, kind, `Line ${line}: ${message}`, line, "", ""]);
  }
}

function* faultCells(seen: Observation): Generator<Cell[]> {
  const { detail, places = [{ line: 0, text: detail }], count = 0, group } = seen;
  for (const { line, text, selector } of places) yield [text, line || "", selector, group];
  // A crawl keeps only the first places of a rule on each page.
  const unkept = count - places.length;
  if (unkept > 0) yield [`${counted(unkept, "further fault")}, whose places were not kept`, "", "", group];
}

export function misspeltWords(run: RuleRun, { ignore }: HealthProfile): Finding[] {
  const reported = run.reported.filter(({ id, needs }) => needs === "words" && !ignore.includes(id));
  return [...atOnce(findingsOf({ ...run, reported }))];
}
