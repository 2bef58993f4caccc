import { append } from "../../lists.ts";
import type { Finding } from "../../rules/finding.ts";
import { isAboutAnchor, isAboutPage, ruleOf } from "../../rules/table.ts";
import { printable } from "../../text.ts";
import { describePlace } from "../places.ts";
import { type CheckReport, fails, type ReportStyle } from "./report.ts";

/** Scripts read this, so it is never abridged, and what is not part of it goes to `warn`. */
export function* checkPlain(report: CheckReport, { warn }: ReportStyle): Generator<string> {
  const { pages, checked, findings, notes, view } = report;
  const sections = new Map<string, Finding[]>(
    ["Broken URLs", "Missing anchors", "Unverified URLs"].map((heading) => [heading, []]),
  );
  for (const finding of findings) {
    const heading = headingOf(finding, report);
    if (heading) append(sections, heading, finding);
  }

  yield `Visited pages: ${pages}\nURLs checked: ${checked}\n`;
  for (const [heading, listed] of sections) {
    const isAlwaysThere = heading === "Broken URLs" && view.header.rules?.includes("broken");
    if (listed.length > 0 || isAlwaysThere) yield* section(heading, listed);
  }
  if (view.header.stop !== "complete" && notes[0]) warn(notes[0]);
  for (const note of view.header.notes ?? []) warn(note);
}

/** Other rules have a heading only if they were asked for, or fail the check. */
function headingOf(finding: Finding, report: CheckReport): string | undefined {
  const { kind, severity } = finding;
  if (isAboutAnchor(finding)) return "Missing anchors";
  if (severity === "error") return "Broken URLs";
  if (kind === "broken" && severity === "warning") return "Failing URLs that used to work";
  if (kind === "unverified") return "Unverified URLs";
  return report.view.header.options.rules || fails(finding, report) ? ruleOf(kind)?.title : undefined;
}

function* section(heading: string, findings: Finding[]): Generator<string> {
  yield `${heading} (${findings.length}):\n`;
  for (const finding of findings) {
    const { url, word, message, from } = finding;
    const isOnPage = isAboutPage(finding);
    yield `${printable(word ? message : url)}${word || isOnPage ? ":" : " linked from:"}\n`;
    const places = from.map((referrer) =>
      word || isOnPage ? describePlace(finding, referrer) : (referrer.file ?? referrer.url),
    );
    for (const place of new Set(places)) yield `  ${printable(place)}\n`;
  }
}
