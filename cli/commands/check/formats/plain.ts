import type { Finding } from "../../../../worker/model/rules/finding.ts";
import { printable } from "../../../../worker/model/text.ts";
import { warn } from "../../../io/terminal.ts";
import type { CheckReport } from "../report.ts";

/** Scripts read this, so it is never abridged, and what is not part of it goes to stderr. */
export function* plain({ pages, checked, findings, notes, view }: CheckReport): Generator<string> {
  const anchors = findings.filter(({ kind }) => kind === "missing-anchor");
  const broken = findings.filter(({ kind, severity }) => severity === "error" && kind !== "missing-anchor");
  const unverified = findings.filter(({ kind, severity }) => severity !== "error" && kind === "unverified");
  yield `Visited pages: ${pages}\nURLs checked: ${checked}\n`;
  yield* section("Broken URLs", broken);
  if (anchors.length > 0) yield* section("Missing anchors", anchors);
  if (unverified.length > 0) yield* section("Unverified URLs", unverified);
  if (view.header.stop !== "complete" && notes[0]) warn(notes[0]);
}

function* section(heading: string, findings: Finding[]): Generator<string> {
  yield `${heading} (${findings.length}):\n`;
  for (const { url, from } of findings) {
    yield `${printable(url)} linked from:\n`;
    for (const place of new Set(from.map(({ file, url }) => file ?? url))) yield `  ${printable(place)}\n`;
  }
}
