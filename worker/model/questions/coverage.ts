import { answerAt, whyMissed } from "../changes/answers.ts";
import type { GraphHeader, Why } from "../graph/graph.ts";
import { tally } from "../lists.ts";
import { describeWhy } from "../reports/reasons.ts";
import { counted } from "../text.ts";
import type { Work } from "../work.ts";
import type { Examined } from "./question.ts";

const asArgument = (option: string): string => `\`${option}\``;

export function stopNotes({ stop, pending }: Pick<GraphHeader, "stop" | "pending">): string[] {
  if (stop === "complete") return [];
  const left = pending > 0 ? `, with ${counted(pending, "known page")} still to visit` : "";
  return [`The crawl is incomplete: ${describeWhy(stop, asArgument)}${left}.`];
}

/** They take a pass over the whole crawl, and every reply has them. */
const knownNotes = new WeakMap<Examined["view"], string[]>();

/** What a crawl did not see, so that "nothing found" is never read as more than it is. */
export function* coverageNotes(crawl: Examined): Work<string[]> {
  const notes = knownNotes.get(crawl.view) ?? (yield* findGaps(crawl));
  knownNotes.set(crawl.view, notes);
  return notes;
}

function* findGaps({ run, view }: Examined): Work<string[]> {
  const { data } = run.index;
  let unread = 0;
  for (const { url } of data.nodes()) {
    const answer = answerAt(data, url);
    if (answer && whyMissed(answer)) unread++;
    yield;
  }
  const unchecked = new Map<Why, number>();
  for (const { why } of view.resources()) {
    if (why) tally(unchecked, why);
    yield;
  }

  const notes = stopNotes(view.header);
  const sitemaps = view.header.unreadSitemaps?.length;
  if (unread > 0) notes.push(`${counted(unread, "page")} could not be read, and may lead to more.`);
  if (sitemaps) notes.push(`${counted(sitemaps, "sitemap")} could not be read.`);
  for (const [why, count] of unchecked)
    notes.push(`${counted(count, "URL")} not requested: ${describeWhy(why, asArgument)}.`);
  return [...notes, ...(view.header.notes ?? [])];
}
