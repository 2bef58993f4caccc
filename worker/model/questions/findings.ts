import type { Edition } from "../editions/edition.ts";
import { findingsWithout } from "../graph/one-edition.ts";
import { Refusal } from "../problem.ts";
import { type Finding, having, SEVERITIES, type Severity } from "../rules/finding.ts";
import { selectRules } from "../rules/table.ts";
import { counted } from "../text.ts";
import type { Work } from "../work.ts";
import { coverageNotes } from "./coverage.ts";
import { inEdition } from "./editions.ts";
import { type CrawlReply, type Examined, portionOf, type Question } from "./question.ts";

const MOST_PLACES = 5;

/** What `check` reports by default, the gravest first. */
export function* listFindings(
  crawl: Examined,
  question: Question<"findings">,
  edition?: Edition,
): Work<CrawlReply> {
  const { run, view } = crawl;
  if (!view.header.rules?.includes("broken"))
    throw new Refusal(409, "That crawl did not look for broken links.");
  const kinds = new Set(selectRules(undefined).map(({ id }) => id));
  const findings: Finding[] = [];
  const isAsked = inEdition(crawl, edition);
  function isLeftOut(url: string): boolean {
    const node = edition && run.index.data.find(url)?.node;
    return typeof node === "number" && !isAsked(node);
  }
  for (const finding of findingsWithout(view.findings(), isLeftOut)) {
    if (kinds.has(finding.kind)) findings.push(finding);
    yield;
  }

  const leftAlone: string[] = [];
  for (const { url, why } of view.resources()) {
    if (why === "action" && leftAlone.push(url) === MOST_PLACES) break;
    yield;
  }

  const listed = (question.severity ? [question.severity] : SEVERITIES).flatMap((one) =>
    having(findings, one),
  );
  const { rows, ...place } = portionOf(listed, question, (finding) => {
    const { kind, severity, url, message, fix, suggestions, from } = finding;
    const places = { places: from.length, from: from.slice(0, MOST_PLACES) };
    return { kind, severity, url, message, fix, suggestions, ...places };
  });
  const count = (severity: Severity, noun: string): string =>
    counted(having(findings, severity).length, noun);
  const counts = `${count("error", "error")}, ${count("warning", "warning")} and ${count("info", "remark")}`;
  return {
    summary: `${counts}, from ${counted(run.index.data.nodeCount, "page")}.`,
    notes: yield* coverageNotes(crawl),
    ...place,
    fromSite: { findings: rows, ...(leftAlone.length > 0 && { leftAlone }) },
  };
}
