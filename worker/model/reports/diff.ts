import type { Diff, PageChange } from "../changes/diff.ts";
import { type DescribedEdit, type FieldEdits, groupEdits } from "../changes/edit-groups.ts";
import { type Move, noteOnUnasked } from "../changes/moves.ts";
import type { GraphNode } from "../graph/graph.ts";
import { type Finding, having, SEVERITIES } from "../rules/finding.ts";
import { counted, withCommas } from "../text.ts";
import { readableUrl } from "../url/readable-url.ts";
import { causeItems, placeItem } from "./cause-items.ts";
import {
  abridged,
  type ItemOf,
  type ReportItem,
  type ReportLine,
  type ReportSection,
  type TextReport,
} from "./text-report.ts";

const MOST_PAGES = 20;
const MOST_EXAMPLES = 3;
export const TITLES_ONLY =
  "One graph is of an earlier release, so of what the pages say only titles were compared.";
export const MOVED_WITHOUT_REDIRECT = "Moved, with no redirect";
const PARTIAL = "A crawl was cut short, so pages that it did not get to count as neither added nor removed.";
const REVERSED = "The graph that was given first is the newer one, so each change is shown backwards.";

export function diffText(changes: Diff, url: string, verbose: boolean): TextReport {
  const { added, removed, moved, movedAway, deeper, grown, broken, mended } = changes;
  const { newFindings, mendedFindings, partlyMended } = changes;
  const most = verbose ? Infinity : MOST_PAGES;
  const examples = verbose ? Infinity : MOST_EXAMPLES;
  const counts: string[] = [];
  function pages<Change>(title: string, all: Change[], itemOf: ItemOf<Change>): ReportSection {
    if (all.length > 0) counts.push(`${withCommas(all.length)} ${title}`);
    return { title: `Pages ${title}`, items: abridged(all, most, itemOf) };
  }
  function edits({ label, count, single, shared }: FieldEdits): ReportSection {
    counts.push(`${withCommas(count)} ${label}`);
    const folded = abridged(shared, most, ({ change, edits }) => ({
      line: [`On ${counted(edits.length, "page")}: ${change}`],
      items: abridged(edits, examples, editItem),
    }));
    return { title: `Pages ${label}`, items: [...abridged(single, most, editItem), ...folded] };
  }
  const unasked = noteOnUnasked(changes.movedWithoutRedirect);
  const leftOut = [
    changes.partial && PARTIAL,
    changes.titlesOnly && TITLES_ONLY,
    unasked && `${unasked} sitelume redirects asks a site.`,
  ].filter((note) => typeof note === "string");
  const causes = (all: Finding[]): ReportItem[] => causeItems(all, url, verbose);
  const errors = having(newFindings, "error");
  const warnings = having(newFindings, "warning");
  const fixed = having(mendedFindings, "error");
  const fixedWarnings = having(mendedFindings, "warning");

  const [partly, partlyWarnings] = [having(partlyMended, "error"), having(partlyMended, "warning")];
  const partlyItem: ItemOf<Diff["partlyMended"][number]> = (finding) => ({
    line: [
      ...(finding.word ? [finding.message] : messageItem(finding).line),
      `(${describePartMend(finding)})`,
    ],
    items: abridged(finding.from, examples, (place) => placeItem(finding, place)),
  });

  const guesses = likelySuccessorsIn(changes);
  const removedItem: ItemOf<GraphNode> = (page) => {
    const successor = guesses.get(page);
    return {
      ...pageItem(page),
      items: successor && [{ line: ["likely moved to", address(successor.url)] }],
    };
  };

  const unknown = unknownParts(changes);
  const unknownCount = countUnknown(unknown);
  const unknownItem: ItemOf<UnknownPart> = ({ headline, rows }) => ({
    line: [headline],
    items: abridged(rows, examples, ({ url, fault, why }) => ({
      line: [...(fault ? [`${fault}:`] : []), address(url), `(${why})`],
    })),
  });

  const sections: ReportSection[] = [
    { title: "New errors", colour: "red", items: causes(errors) },
    { title: "New warnings", colour: "yellow", items: causes(warnings) },
    pages("newly broken", broken, changeIn(statusOf)),
    {
      ...pages("moved with no redirect", sureMovesIn(changes), ({ before, after, reason }) => ({
        line: [...moveItem(before.url, after.url).line, `(${reason})`],
      })),
      title: MOVED_WITHOUT_REDIRECT,
      colour: "yellow",
    },
    pages("removed", removed, removedItem),
    pages("added", added, pageItem),
    pages("redirected", moved, ({ before, after }) => moveItem(before.url, after.url)),
    pages("redirected to another site", movedAway, ({ before, to }) => moveItem(before.url, to)),
    ...groupEdits(changes.edited).map(edits),
    pages("moved deeper", deeper, changeIn(depthOf)),
    pages("grown", grown, changeIn(sizeOf)),
    pages("mended", mended, changeIn(statusOf)),
    { title: "Errors mended", colour: "green", items: abridged(fixed, most, urlItem) },
    { title: "Warnings mended", colour: "green", items: abridged(fixedWarnings, most, messageItem) },
    {
      title: "Partly mended",
      colour: "green",
      items: abridged([...partly, ...partlyWarnings], most, partlyItem),
    },
    { title: "Unknown", items: unknown.map(unknownItem) },
    { title: "Left out", items: leftOut.map((note) => ({ line: [note] })) },
  ];
  const pageSummary =
    counts.length > 0
      ? `Pages: ${counts.join(", ")}.`
      : unknownCount > 0 || changes.partial || changes.titlesOnly
        ? "No page was seen to change."
        : "No page changed.";
  const hasWarnings = warnings.length + fixedWarnings.length + partlyWarnings.length > 0;
  const warningSummary = hasWarnings
    ? findingSummary("warning", warnings, fixedWarnings, partlyWarnings)
    : "";
  const errorSummary = findingSummary("error", errors, fixed, partly);
  const unknownSummary = unknownCount > 0 ? ` ${counted(unknownCount, "URL")} unknown.` : "";
  if (changes.reversed) sections.unshift({ title: "Order", colour: "yellow", items: [{ line: [REVERSED] }] });
  return { sections, summary: errorSummary + warningSummary + pageSummary + unknownSummary };
}

export function sureMovesIn({ movedWithoutRedirect }: Diff): Move[] {
  return movedWithoutRedirect.filter(({ confidence }) => confidence === "sure");
}

/** A guess takes no page off the list of those removed, but is named there. */
export function likelySuccessorsIn({ movedWithoutRedirect }: Diff): Map<GraphNode, GraphNode> {
  const likely = movedWithoutRedirect.filter(({ confidence }) => confidence === "likely");
  return new Map(likely.map(({ before, after }) => [before, after]));
}

function findingSummary(noun: string, fresh: Finding[], mended: Finding[], partly: Finding[]): string {
  const inPart = partly.length > 0 ? `, ${partly.length} partly mended` : "";
  return `${counted(fresh.length, `new ${noun}`)}, ${mended.length} mended${inPart}. `;
}

const statusOf = ({ status }: GraphNode): string => String(status ?? "no answer");

const depthOf = ({ depth }: GraphNode): string => (depth === null ? "not linked" : counted(depth, "click"));
const sizeOf = ({ bytes }: GraphNode): string => `${((bytes ?? 0) / 1000).toFixed(1)} kB`;

const address = (url: string): ReportLine[number] => ({ code: readableUrl(url) });
const urlItem: ItemOf<Finding> = ({ url }) => ({ line: [address(url)] });
const messageItem: ItemOf<Finding> = ({ message, url }) => ({ line: [`${message}:`, address(url)] });
const pageItem: ItemOf<GraphNode> = ({ url, title }) => ({
  line: [address(url), ...(title ? [`“${title}”`] : [])],
});
const editItem: ItemOf<DescribedEdit> = ({ page, change }) => ({ line: [address(page.url), change] });
const moveItem = (from: string, to: string): ReportItem => ({ line: [address(from), "→", address(to)] });

function changeIn(describe: (page: GraphNode) => string): ItemOf<PageChange> {
  return ({ before, after }) => ({ line: [address(after.url), `${describe(before)} → ${describe(after)}`] });
}

/** What only one crawl has, because the other was in no position to see it. */
interface UnknownPart {
  /** As in "The earlier crawl could not see 900 pages and 119 findings". */
  headline: string;
  /** The gravest finding comes first. A row without a `fault` is a page. */
  rows: { url: string; fault?: string; why: string }[];
}

export function unknownParts({ unknown, unknownFindings }: Diff): UnknownPart[] {
  return (["later", "earlier"] as const).flatMap((side) => {
    const pages = unknown.filter(({ onlyIn }) => onlyIn === side);
    const findings = SEVERITIES.flatMap((severity) =>
      unknownFindings.filter(({ onlyIn, finding }) => onlyIn === side && finding.severity === severity),
    );
    const [whole, inPart] = [
      findings.filter(({ inPart }) => !inPart),
      findings.filter(({ inPart }) => inPart),
    ];
    const rows = [
      ...whole.map(({ finding: { url, message }, why }) => ({ url, fault: message, why })),
      ...pages.map(({ page: { url }, why }) => ({ url, why })),
      ...inPart.map(({ finding: { url, message, from }, why }) => ({
        url,
        fault: `${message}, at ${counted(from.length, "place")}`,
        why,
      })),
    ].map((row) => ({
      ...row,
      why: row.why.startsWith(`${row.url} `) ? `In that crawl it${row.why.slice(row.url.length)}` : row.why,
    }));

    const counts = [
      pages.length > 0 && counted(pages.length, "page"),
      whole.length > 0 && counted(whole.length, "finding"),
      inPart.length > 0 && `some places of ${counted(inPart.length, "known finding")}`,
    ].filter((count) => count !== false);
    const blind = side === "later" ? "earlier" : "later";
    return rows.length > 0
      ? { headline: `The ${blind} crawl could not see ${new Intl.ListFormat("en-GB").format(counts)}`, rows }
      : [];
  });
}

export const countUnknown = (parts: UnknownPart[]): number =>
  new Set(parts.flatMap(({ rows }) => rows.map(({ url }) => url))).size;

/** As in "2 places mended, 1 left". */
export const describePartMend = ({ from, remaining }: Diff["partlyMended"][number]): string =>
  `${counted(from.length, "place")} mended, ${withCommas(remaining)} left`;
