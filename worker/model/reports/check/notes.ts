import { hasRun } from "../../changes/evidence.ts";
import type { CheckedSite } from "../../changes/known-fault.ts";
import { flagOf } from "../../flaws.ts";
import type { GraphHeader, GraphView, Why } from "../../graph/graph.ts";
import { NOTHING_INCLUDED } from "../../graph/start-notes.ts";
import { append } from "../../lists.ts";
import { selectRules } from "../../rules/table.ts";
import { leadsToLogin } from "../../store/pages/likeness.ts";
import { counted } from "../../text.ts";
import { REPOSITORY_BASE, readableUrl } from "../../url/readable-url.ts";
import { describeWhy, leftAloneNotes } from "../reasons.ts";

/** What a check skipped or cut short, and why, so that "no errors" is never read as more than it is. */
export function notesOn(view: GraphView): string[] {
  const unchecked = new Map<Why, string[]>();
  let unread = 0;
  for (const { url, why, kind, verdict } of view.resources()) {
    if (why) append(unchecked, why, url);
    if (kind === "page" && verdict === "ok") unread++;
  }
  const notes = stopNotes(view.header);
  for (const [why, urls] of unchecked) {
    const reason = describeWhy(why, flagOf) + (why === "robots" ? " (--no-robots overrides it)" : "");
    if (why === "action") notes.push(...leftAloneNotes(urls));
    else
      notes.push(
        `${counted(urls.length, "URL")} not checked: ${reason}. ${nameFirst(urls.map(readableUrl))}`,
      );
  }
  if (unread > 0 && !view.header.notes?.includes(NOTHING_INCLUDED))
    notes.push(unreadNote(view.header, unread));
  return [...notes, ...(view.header.notes ?? []), ...idleRuleNotes(view.header)];
}

export function nameFirst([first, ...rest]: string[]): string {
  return rest.length > 0 ? `The first is ${first}` : `It is ${first}`;
}

export function loginNotes(answers: CheckedSite["answers"]): string[] {
  const closed: string[] = [];
  for (const [url, page] of answers)
    if ("id" in page && leadsToLogin(url, { to: page.url, page })) closed.push(url);
  if (closed.length === 0) return [];
  return [
    `${counted(closed.length, "URL")} not seen: the answer was a redirect to a login page. ${nameFirst(closed)}`,
  ];
}

function stopNotes({ stop, pending }: GraphHeader): string[] {
  if (stop === "complete") return [];
  const left = pending > 0 ? `, with ${counted(pending, "page")} still to visit` : "";
  return [`The check is incomplete: ${describeWhy(stop, flagOf)}${left}.`];
}

function unreadNote({ url, scope, options }: GraphHeader, count: number): string {
  if (scope?.only || url.startsWith(REPOSITORY_BASE))
    return `${counted(count, "other page")} answered, and no links were read there.`;
  const bounds = `${scope?.host}${scope?.prefix}${options.include ? " and --include" : ""}`;
  return `${counted(count, "page")} answered, but lay outside the scope (${bounds}), so no links were read there.`;
}

/** Rules that were asked for and could not run, such as `response-time` on a folder. */
function idleRuleNotes(header: GraphHeader): string[] {
  const idle = selectRules(header.options.rules).filter(
    ({ id, partOf = id }) => !hasRun(id, header) && !hasRun(partOf, header),
  );
  if (idle.length === 0) return [];
  return [`${counted(idle.length, "rule")} had nothing to go on: ${idle.map(({ id }) => id).join(", ")}.`];
}
