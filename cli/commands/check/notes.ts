import type { GraphHeader, Why } from "../../../worker/model/graph/graph.ts";
import { append } from "../../../worker/model/lists.ts";
import type { Stop } from "../../../worker/model/store/crawl-data.ts";
import { counted } from "../../../worker/model/text.ts";
import type { Checked } from "./report.ts";

const STOPS: Record<Exclude<Stop, "complete">, string> = {
  pages: "--max-pages was reached",
  depth: "--max-depth was reached",
  requests: "the requests ran out",
  deadline: "the time ran out",
  cancelled: "it was interrupted",
};

const WHYS: Record<Why, string> = {
  ...STOPS,
  cancelled: "the check was interrupted",
  verify: "left out by --verify",
  excluded: "left out by --exclude",
  robots: "forbidden by robots.txt (--no-robots overrides it)",
  scope: "named by a sitemap, but outside the scope",
  private: "a private address",
  trap: "part of an endless series",
  budget: "the budget for resources ran out",
};

/** What a check skipped or cut short, and why, so that "no errors" is never read as more than it is. */
export function notesOn(checked: Checked): string[] {
  const { view, notes = [] } = checked;
  const unchecked = new Map<Why, string[]>();
  let unread = 0;
  for (const { url, why, kind, verdict } of view.resources()) {
    if (why) append(unchecked, why, url);
    if (kind === "page" && verdict === "ok") unread++;
  }
  return [
    ...stopNotes(view.header),
    ...Array.from(
      unchecked,
      ([why, urls]) => `${counted(urls.length, "URL")} not checked: ${WHYS[why]}. ${sample(urls)}`,
    ),
    ...(unread > 0 ? [unreadNote(view.header, unread)] : []),
    ...folderNotes(checked),
    ...notes,
  ];
}

function sample([first, ...rest]: string[]): string {
  return rest.length > 0 ? `The first is ${first}` : `It is ${first}`;
}

function stopNotes({ stop, pending }: GraphHeader): string[] {
  if (stop === "complete") return [];
  const left = pending > 0 ? `, with ${counted(pending, "page")} still to visit` : "";
  return [`The check is incomplete: ${STOPS[stop]}${left}.`];
}

function unreadNote({ scope, options }: GraphHeader, count: number): string {
  const bounds = `${scope?.host}${scope?.prefix}${options.include ? " and --include" : ""}`;
  return `${counted(count, "page")} answered, but lay outside the scope (${bounds}), so no links were read there.`;
}

function folderNotes({ folder }: Checked): string[] {
  const links = folder?.listing.unfollowed.map((name) => folder.pathOf(name)) ?? [];
  if (links.length === 0) return [];
  return [
    `${counted(links.length, "symbolic link")} not served: no target inside the folder. ${sample(links)}`,
  ];
}
