import { escapeXml, XML_DECLARATION } from "../../../../worker/model/exports/xml.ts";
import type { Finding } from "../../../../worker/model/rules/finding.ts";
import { describeFinding, describeReferrer, having, oncePerFile } from "../places.ts";
import type { CheckReport } from "../report.ts";

/** A case for each URL that works, a failure for each error, and a skipped case for each warning or known error. */
export function* junit({ view, findings, baseline, answers, notes }: CheckReport): Generator<string> {
  const distinct = oncePerFile(findings);
  const errors = having(distinct, "error");
  const warnings = having(distinct, "warning");
  const known = oncePerFile(baseline?.known ?? []);
  const skipped = [
    ...warnings,
    ...known.map((finding) => ({ ...finding, message: `Known: ${finding.message}` })),
  ];
  const faulty = new Set([...errors, ...skipped].map(({ url }) => url));
  const passed = [...new Set(answers.values())].filter(
    ({ url, verdict }) => verdict === "ok" && !faulty.has(url),
  );

  const totals = attributes({
    tests: errors.length + skipped.length + passed.length,
    failures: errors.length,
    errors: 0,
    skipped: skipped.length,
    time: view.header.ms / 1000,
  });
  yield `${XML_DECLARATION}<testsuites name="sitelume"${totals}>\n`;
  yield `<testsuite${attributes({ name: view.header.url })}${totals}>\n`;
  for (const finding of errors) yield testCase(finding, "failure");
  for (const finding of skipped) yield testCase(finding, "skipped");
  for (const { url } of passed) yield `<testcase${attributes({ classname: "ok", name: url })}/>\n`;
  if (notes.length > 0) yield `<system-out>${escapeXml(notes.join("\n"))}</system-out>\n`;
  yield "</testsuite>\n</testsuites>\n";
}

function testCase(finding: Finding, result: "failure" | "skipped"): string {
  const { kind, url, from } = finding;
  const about = attributes({ classname: kind, name: url, file: from[0]?.file ?? finding.file });
  const links = escapeXml(from.map((referrer) => `Linked from ${describeReferrer(referrer)}`).join("\n"));
  const message = attributes({ message: describeFinding(finding) });
  return `<testcase${about}><${result}${message}>${links}</${result}></testcase>\n`;
}

function attributes(values: Record<string, string | number | undefined>): string {
  return Object.entries(values)
    .map(([name, value]) => (value === undefined ? "" : ` ${name}="${escapeXml(String(value))}"`))
    .join("");
}
