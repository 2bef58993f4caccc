import type { Options } from "../../../worker/crawl/options/options.ts";
import { groupBy } from "../../../worker/model/lists.ts";
import { Refusal } from "../../../worker/model/problem.ts";
import { notesOn } from "../../../worker/model/reports/check/notes.ts";
import { checkReportOf, fails } from "../../../worker/model/reports/check/report.ts";
import { checkText } from "../../../worker/model/reports/check/text.ts";
import { asText, type ReportItem, type ReportSection } from "../../../worker/model/reports/text-report.ts";
import { counted, printable } from "../../../worker/model/text.ts";
import { EXIT } from "../../io/exit-codes.ts";
import { outputTo } from "../../io/output.ts";
import { relativePath } from "../../io/relative-path.ts";
import { painterFor, warn, warnOfInterruption, wasInterrupted } from "../../io/terminal.ts";
import type { FolderFlags } from "../../options/folder-flags.ts";
import { type Crawled, runInTerminal } from "../../sources/run.ts";
import { isSavedGraph } from "../../sources/saved/is-saved-graph.ts";
import { sourceAt } from "../../sources/source-at.ts";
import { writtenText } from "../../tracing/linking-file.ts";
import { askAbout } from "./ask.ts";
import { type ChangedFile, changedFiles, type EditableFolders, patchOf, replaceFile } from "./files.ts";
import type { Edit } from "./patched.ts";
import { type Plan, placeOfSpelling } from "./plan.ts";
import { plannerFor } from "./planner.ts";

export interface FixFlags extends FolderFlags {
  write?: boolean;
  redirects?: boolean;
  sources?: string[];
}

export async function runFix(targets: string[], options: Options, flags: FixFlags): Promise<void> {
  if (targets.some(isSavedGraph))
    throw new Refusal(400, "A saved graph may be older than its files. Name the files, or the site.");
  const source = await sourceAt(targets, flags);
  // A config file names the sources of its site, and Markdown has none.
  const sources = source.readAs === "markdown" ? undefined : flags.sources;
  const { folders, plan: planFor } = plannerFor(targets, sources, flags.redirects);
  const crawled = await runInTerminal(source, options);
  const { view } = crawled;
  if (wasInterrupted()) return warnOfInterruption("nothing is mended.");
  if (view.header.stop !== "complete") warn(notesOn(view)[0] ?? "");

  const plan = planFor(view);
  if (!flags.write) return printPatch(plan, folders);
  const asks = process.stdin.isTTY && process.stderr.isTTY && plan.likely.length > 0;
  const accepted = asks ? await askAbout(plan.likely) : [];
  if (wasInterrupted()) return warnOfInterruption("nothing is mended.");
  const { hasWritten, remains } = await writeFiles(plan, accepted, folders);
  if (!sources && !hasWritten) return printErrors(crawled, "");
  if (!sources)
    return printErrors(await runInTerminal(await sourceAt(targets, flags), options), "Checked again: ");
  if (hasWritten) warn("The site still shows the old links. Build it, and check it again.");
  if (remains) process.exitCode = EXIT.faults;
}

/** stdout has the patch alone, so that it can be piped to git. */
function printPatch(plan: Plan, { top }: EditableFolders): void {
  const changed = changedFiles(plan.sure);
  const patch = Buffer.concat(changed.map((file) => patchOf(file, top)));
  process.stdout.write(process.stdout.isTTY ? patch.toString().replace(/[^\t\r\n]+/g, printable) : patch);
  const where = top === process.cwd() ? "" : `, from ${relativePath(top)}`;
  const advice = changed.length > 0 ? ` Apply it with git apply${where}, or add --write.` : "";
  tell(unmendedSections(plan), `The patch mends ${extentOf(changed)}.${advice}`);
}

interface Outcome {
  hasWritten: boolean;
  /** A link that is broken stays so. */
  remains: boolean;
}

async function writeFiles(plan: Plan, accepted: Edit[], folders: EditableFolders): Promise<Outcome> {
  const edits = [...plan.sure, ...accepted];
  const written: ChangedFile[] = [];
  const left = [...plan.left];
  for (const changed of changedFiles(edits)) {
    const why = await whyUnwritten(changed, folders);
    if (why) left.push({ place: changed.file.path, href: counted(changed.links, "link"), why });
    else written.push(changed);
  }
  const files = new Set(written.map(({ file }) => file));
  const mended = edits.filter(({ spelling }) => files.has(spelling.file));
  const likely = plan.likely.filter(({ spelling }) => !accepted.some((edit) => edit.spelling === spelling));
  const items = mended.map(({ spelling, text }) => changeItem(spelling, [text]));
  tell([{ title: "Mended", items }, ...unmendedSections({ likely, left })], `Mended ${extentOf(written)}.`);
  return {
    hasWritten: written.length > 0,
    remains: likely.length > 0 || left.some(({ isHarmless }) => !isHarmless),
  };
}

/** One file that cannot be written does not keep the others from being mended. */
async function whyUnwritten(changed: ChangedFile, folders: EditableFolders): Promise<string | undefined> {
  try {
    return (await replaceFile(changed, folders)) ? undefined : "the file changed after it was read";
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

async function printErrors({ view, home }: Crawled, lead: string): Promise<void> {
  const report = checkReportOf(view, { home, strict: false, failOn: "error" });
  const { sections, summary } = checkText(report, false);
  const errors = sections.filter(({ colour }) => colour === "red");
  await outputTo("-")(asText({ sections: errors, summary: lead + summary }, painterFor("-")));
  if (report.findings.some((finding) => fails(finding, report))) process.exitCode ??= EXIT.faults;
}

function unmendedSections({ likely, left }: Omit<Plan, "sure">): ReportSection[] {
  const reasons = Array.from(
    groupBy(left, ({ why }) => why),
    ([why, links]): ReportItem => ({
      line: [`${counted(links.length, "link")}: ${why}`],
      items: links.map(({ place, href }) => ({ line: [{ code: place }, { code: href }] })),
    }),
  );
  return [
    {
      title: "Likely, but not sure (--write on a terminal asks about each)",
      items: likely.map(({ spelling, texts }) => changeItem(spelling, texts)),
    },
    { title: "Left as it is", items: reasons },
  ];
}

function changeItem(spelling: Edit["spelling"], texts: string[]): ReportItem {
  return { line: [placeOfSpelling(spelling), writtenText(spelling), "→", texts.join(" or ")] };
}

function extentOf(files: ChangedFile[]): string {
  const links = files.reduce((sum, file) => sum + file.links, 0);
  return links === 0 ? "no link" : `${counted(links, "link")} in ${counted(files.length, "file")}`;
}

function tell(sections: ReportSection[], summary: string): void {
  process.stderr.write([...asText({ sections, summary }, (_, text) => text)].join(""));
}
