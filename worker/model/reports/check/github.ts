import type { Finding, Severity } from "../../rules/finding.ts";
import { isAboutPage } from "../../rules/table.ts";
import { counted, printable } from "../../text.ts";
import { readableUrl } from "../../url/readable-url.ts";
import { describeFinding, describePlace, oncePerFile, whereToMend, writtenAs } from "../places.ts";
import type { CheckReport, ReportStyle } from "./report.ts";
import { summaryOf } from "./text.ts";

const LEVELS: Record<Severity, string> = { error: "error", warning: "warning", info: "notice" };

/** GitHub shows few annotations for a step, so a link in a template must not use them all up. */
const MOST_LINKS = 5;

type Properties = Record<string, string | number | undefined>;

/** Workflow commands: one at each line that holds a link, or one for the finding where there are no files. */
export function* github(report: CheckReport, style: ReportStyle): Generator<string> {
  for (const finding of oncePerFile(report.findings)) {
    if (style.verbose || finding.severity !== "info") yield* annotations(finding, style);
  }
  for (const note of report.notes) yield command("notice", { title: "Left out" }, [note]);
  yield `${summaryOf(report)}\n`;
}

function* annotations(finding: Finding, { verbose, inRepository }: ReportStyle): Generator<string> {
  const most = verbose ? Infinity : MOST_LINKS;
  const nameOf = (file?: string): string | undefined => (file && inRepository?.(file)) ?? file;
  const { severity, kind: title, url, word, file, from } = finding;
  const shown = from.slice(0, most).map(whereToMend);
  const headline = word ? finding.message : `${readableUrl(url)}: ${describeFinding(finding)}`;
  const isOnPage = word !== undefined || isAboutPage(finding);
  const rest = from.length - most;
  const more = rest > 0 ? [`Also ${isOnPage ? "at" : "linked from"} ${counted(rest, "more place")}`] : [];
  const elsewhere = shown.filter((referrer) => !referrer.file);
  for (const place of shown.filter((referrer) => referrer.file)) {
    const { file, line, text } = place;
    const href = writtenAs(finding, place);
    const written = href ? [`Written as ${href}`] : [];
    const lines = [headline, ...(isOnPage ? [text] : written), ...more];
    yield command(LEVELS[severity], { file: nameOf(file), line: line || undefined, title }, lines);
  }
  if (shown.length > 0 && elsewhere.length === 0) return;
  const links = elsewhere.map((referrer) => describePlace(finding, referrer));
  yield command(LEVELS[severity], { file: nameOf(file), title }, [headline, ...links, ...more]);
}

function command(level: string, properties: Properties, lines: string[]): string {
  const pairs = Object.entries(properties)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${printable(String(value)).replace(/[%:,]/g, encodeURIComponent)}`);
  const message = lines.map((line) => printable(line).replaceAll("%", "%25")).join("%0A");
  return `::${level} ${pairs.join(",")}::${message}\n`;
}
