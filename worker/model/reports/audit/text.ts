import type { RuleResult } from "../../grades/grade.ts";
import type { FailedPage } from "../../grades/measure.ts";
import { CATEGORIES } from "../../rules/category.ts";
import { counted, printableLines } from "../../text.ts";
import { withFilePaths } from "../../url/readable-url.ts";
import { placeOf } from "../places.ts";
import { describeExtent, describeUnseen } from "../ticket.ts";
import { describeLack } from "../untranslated.ts";
import { type AuditReport, describeMatches, describeScore, type SearchResult } from "./report.ts";

const PAGES_SHOWN = 3;
const WORDS_SHOWN = 20;
const BAR_WIDTH = 20;
const NAME_WIDTH = Math.max(...CATEGORIES.map(({ length }) => length));

export const auditText = (report: AuditReport): Iterable<string> =>
  printableLines(Array.from(lines(report), withFilePaths));

function* lines(report: AuditReport): Generator<string> {
  const { grades, checks } = report.health;
  yield* [report.url, describeScore(report), ""];
  for (const category of CATEGORIES) yield `  ${category.padEnd(NAME_WIDTH)}  ${bar(grades[category])}`;

  for (const category of CATEGORIES) {
    const failed = checks.filter((result) => result.category === category && result.failed > 0);
    if (failed.length > 0) yield* ["", `${category.toUpperCase()} ${grades[category]}`];
    for (const result of failed) yield* ruleLines(result);
  }
  yield* spellingLines(report);
  yield* untranslatedLines(report);
  yield* ["", describeUnseen(report.health.checks), ...report.notes];
  if (checks.some(({ failed }) => failed > PAGES_SHOWN) && report.searches.length === 0) {
    yield "--format csv lists every page of every rule.";
  }
  for (const search of report.searches) yield* searchLines(search);
}

function bar(grade: number | null): string {
  if (grade === null) return "  -  nothing to go on";
  const filled = Math.floor((grade * BAR_WIDTH) / 100);
  return `${String(grade).padStart(3)}  ${"█".repeat(filled).padEnd(BAR_WIDTH, "░")}`;
}

function* ruleLines(result: RuleResult): Generator<string> {
  const { id, title, cost, mend, pages, siteWide } = result;
  const points = `-${cost.toFixed(1)}`.padStart(7);
  const indent = " ".repeat(points.length + 2);
  yield `${points}  ${title}: ${describeExtent(result)} [${id}]`;
  yield `${indent}${mend}`;
  for (const { url, detail } of variety(pages)) {
    yield `${indent}  ${siteWide ? detail : `${url}  ${detail}`}`;
  }
}

/** Different faults first, since a template's fault reads the same on every page. */
function variety(pages: FailedPage[]): FailedPage[] {
  const firsts = pages.filter(
    ({ detail }, index) => pages.findIndex((page) => page.detail === detail) === index,
  );
  return [...new Set([...firsts, ...pages])].slice(0, PAGES_SHOWN);
}

function* spellingLines({ spelling }: AuditReport): Generator<string> {
  if (spelling.length > 0)
    yield* ["", `SPELLING: ${counted(spelling.length, "word")}, at no cost in points [spelling]`];
  for (const { word, fix, from } of spelling.slice(0, WORDS_SHOWN))
    yield `  ${word}${fix ? ` → ${fix}` : ""}  ${from.map(placeOf).join(", ")}`;
  if (spelling.length > WORDS_SHOWN)
    yield `  … and ${spelling.length - WORDS_SHOWN} more, which --format csv lists`;
}

function* untranslatedLines({ untranslated }: AuditReport): Generator<string> {
  if (untranslated.length > 0) yield* ["", "NOT TRANSLATED, at no cost in points"];
  for (const lack of untranslated) {
    yield `  ${describeLack(lack)}`;
    for (const url of lack.lacks.slice(0, PAGES_SHOWN)) yield `    ${url}`;
    const rest = lack.lacks.length - PAGES_SHOWN;
    if (rest > 0) yield `    … and ${rest} more, which --format markdown lists`;
  }
}

function* searchLines(search: SearchResult): Generator<string> {
  yield* ["", `FIND ${search.kind} "${search.query}": ${describeMatches(search)}`];
  if (search.partial) yield `  Only part of the site was searched. ${search.partial}`;
  for (const { url, count, snippets } of search.found()) {
    yield `  ${url} (${count})`;
    for (const snippet of snippets) yield `      ${snippet}`;
  }
}
