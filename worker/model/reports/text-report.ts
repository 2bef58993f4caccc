import { oneLine, printable, withCommas } from "../text.ts";

/** Words, and addresses, which Markdown sets as code. */
export type ReportLine = (string | { code: string })[];

export interface ReportItem {
  line: ReportLine;
  items?: ReportItem[];
}

type Colour = "red" | "yellow" | "green";

export interface ReportSection {
  title: string;
  colour?: Colour;
  items: ReportItem[];
}

/** A report for people, before it is painted for a terminal or as Markdown. */
export interface TextReport {
  sections: ReportSection[];
  summary: string;
}

export type ItemOf<Value> = (value: Value) => ReportItem;

/** The first few of a list as items, and a line that counts the rest. */
export function abridged<Value>(values: Value[], most: number, itemOf: ItemOf<Value>): ReportItem[] {
  const shown = values.length <= most + 1 ? values : values.slice(0, most);
  const rest = values.length - shown.length;
  const more = { line: [`… and ${withCommas(rest)} more (--verbose lists them)`] };
  return [...shown.map(itemOf), ...(rest > 0 ? [more] : [])];
}

export type Paint = (style: Colour | undefined | "bold" | "dim", text: string) => string;

export function* asText({ sections, summary }: TextReport, paint: Paint): Generator<string> {
  function* lines({ line, items = [] }: ReportItem, depth: number, colour?: Colour): Generator<string> {
    const parts = line.map((part) =>
      typeof part === "string" ? paint(depth === 1 ? colour : "dim", printable(part)) : printable(part.code),
    );
    yield `${"  ".repeat(depth)}${parts.join(" ")}\n`;
    for (const item of items) yield* lines(item, depth + 1);
  }

  for (const { title, colour, items } of sections) {
    if (items.length === 0) continue;
    yield `${paint("bold", title)}\n`;
    for (const [at, item] of items.entries()) {
      yield* lines(item, 1, colour);
      if (item.items?.length || at === items.length - 1) yield "\n";
    }
  }
  yield `${paint("bold", printable(summary))}\n`;
}

export function* asMarkdown({ sections, summary }: TextReport): Generator<string> {
  yield `**${escaped(summary)}**\n`;
  for (const { title, items } of sections) {
    if (items.length > 0) yield `\n### ${title}\n\n`;
    for (const item of items) yield* bullets(item, 0);
  }
}

function* bullets({ line, items = [] }: ReportItem, depth: number): Generator<string> {
  const parts = line.map((part) => (typeof part === "string" ? escaped(part) : codeSpan(part.code)));
  yield `${"  ".repeat(depth)}- ${parts.join(" ")}\n`;
  for (const item of items) yield* bullets(item, depth + 1);
}

/** A word that GitHub would turn into a link, or into a mention that notifies someone, is set as code. */
function escaped(text: string): string {
  return printable(text).replace(/\S*(?:@|:\/\/|www\.)\S*|[\\`*_[\]<>&|~#$]/g, (match) =>
    match.length > 1 ? codeSpan(match) : `\\${match}`,
  );
}

function codeSpan(text: string): string {
  return quoted(printable(text));
}

/** A code span, inside which trackers make no markup, link or mention of a site's text. */
export function quoted(text: string): string {
  const line = oneLine(text);
  const longestRun = (line.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = "`".repeat(longestRun + 1);
  return longestRun > 0 || line === "" ? `${fence} ${line} ${fence}` : `${fence}${line}${fence}`;
}
