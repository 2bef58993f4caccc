import { answerAt, whyMissed } from "../changes/answers.ts";
import { CUT_SHORT } from "../changes/evidence.ts";
import type { CrawlData } from "../store/crawl-data.ts";
import { counted } from "../text.ts";
import type { Work } from "../work.ts";

/** Why a search of this crawl may have missed matches, or null if every page that exists was read. */
export function* whyPartial(data: CrawlData): Work<string | null> {
  let first: string | undefined;
  let unread = 0;
  for (const { url } of data.nodes()) {
    const answer = answerAt(data, url);
    const why = answer && whyMissed(answer);
    if (why) unread++;
    first ??= why;
    yield;
  }
  const reasons: string[] = [];
  if (data.end?.stop !== "complete") reasons.push(`${CUT_SHORT}.`);
  if (first)
    reasons.push(`${counted(unread, "page")} could not be read: ${first}${unread > 1 ? ", for one" : ""}.`);
  return reasons.join(" ") || null;
}
