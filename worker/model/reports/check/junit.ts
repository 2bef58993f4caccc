import { escapeXml, XML_DECLARATION } from "../../exports/xml.ts";
import { type Finding, having, identityOf } from "../../rules/finding.ts";
import { withFilePaths } from "../../url/readable-url.ts";
import { describeFinding, describePlace, oncePerFile, whereToMend } from "../places.ts";
import { type CheckReport, fails } from "./report.ts";

/** A case for each URL that works, a failure for each finding that fails, and a skipped case for any other warning. */
export function* junit(report: CheckReport): Generator<string> {
  const { view, findings, baseline, answers, notes } = report;
  const distinct = oncePerFile(findings);
  const failures = distinct.filter((finding) => fails(finding, report));
  const warnings = having(distinct, "warning").filter((finding) => !fails(finding, report));
  const known = oncePerFile(baseline?.known ?? []).map((one) => ({
    ...one,
    message: `Known: ${one.message}`,
  }));
  const skipped = [...warnings, ...known];
  const faulty = new Set([...failures, ...skipped].map(({ url }) => url));
  const passed = [...new Set(answers.values())].filter(
    ({ url, verdict }) => verdict === "ok" && !faulty.has(url),
  );

  const totals = attributes({
    tests: failures.length + skipped.length + passed.length,
    failures: failures.length,
    errors: 0,
    skipped: skipped.length,
    time: view.header.ms / 1000,
  });
  yield `${XML_DECLARATION}<testsuites name="sitelume"${totals}>\n`;
  yield `<testsuite${attributes({ name: view.header.url })}${totals}>\n`;
  for (const finding of failures) yield testCase(finding, "failure");
  for (const finding of skipped) yield testCase(finding, "skipped");
  for (const { url } of passed) yield `<testcase${attributes({ classname: "ok", name: url })}/>\n`;
  if (notes.length > 0) yield `<system-out>${escapeXml(notes.join("\n"))}</system-out>\n`;
  yield "</testsuite>\n</testsuites>\n";
}

function testCase(finding: Finding, result: "failure" | "skipped"): string {
  const { kind, from } = finding;
  const about = attributes({
    classname: kind,
    name: identityOf(finding),
    file: (from[0] && whereToMend(from[0]).file) ?? finding.file,
  });
  const message = describeFinding(finding);
  // GitLab shows the text and not the message, and other readers only the message.
  const text = escapeXml([message, ...from.map((referrer) => describePlace(finding, referrer))].join("\n"));
  return `<testcase${about}><${result}${attributes({ message })}>${text}</${result}></testcase>\n`;
}

function attributes(values: Record<string, string | number | undefined>): string {
  return Object.entries(values)
    .map(([name, value]) =>
      value === undefined ? "" : ` ${name}="${escapeXml(withFilePaths(String(value)))}"`,
    )
    .join("");
}
