import { parseTarget } from "../crawl/options/target.ts";
import { fingerprint } from "../model/fingerprint.ts";
import { Refusal } from "../model/problem.ts";
import type { Topic } from "../model/questions/question.ts";
import type { McpBackend, SourcedReply, ToolCall } from "./backend.ts";
import type { ToolResult } from "./tool.ts";

/** A tool's arguments. Any others are crawl options. */
interface Asked extends Record<string, unknown> {
  url: string;
  crawl?: string;
  cursor?: string;
  refresh?: boolean;
  limit?: number;
  edition?: string;
}

const UNKEPT_NOTE = "There is more, but this crawl was not kept, so it cannot be paged. A job's can.";

/** Puts a question to the crawl that the arguments name, or else to a new one. */
export async function ask(
  backend: McpBackend,
  about: Topic,
  asked: Asked,
  call: ToolCall,
): Promise<ToolResult> {
  const { url: typed, crawl: named, cursor, refresh = false, limit = 1, edition, ...given } = asked;
  const isOfSite = about.kind !== "text";
  const topic = isOfSite ? { ...about, edition } : about;
  const options = isOfSite ? { ...given, edition: edition ?? "start" } : given;
  const url = backend.fileUrlOf?.(typed) ?? addressIn(typed, isOfSite);
  const { crawl: kept, offset } = cursor ? readCursor(cursor, url, topic) : { crawl: named, offset: 0 };
  const question = { ...topic, url, offset, limit };
  const extent = topic.kind === "text" ? { whole: topic.whole, selector: topic.selector } : undefined;
  const reply: SourcedReply = kept
    ? { ...(await backend.askKept(kept, question)), crawl: kept }
    : await backend.ask({ url: typed, options, extent }, refresh, question, call);

  const { summary, crawl, startedAt, stop, total, nextOffset, fromSite } = reply;
  const notes = [...reply.notes];
  if (nextOffset !== null && !crawl) notes.push(UNKEPT_NOTE);
  if (reply.isReused)
    notes.push(`This comes from a crawl at ${startedAt}. If the site has changed since, set refresh.`);
  const next = crawl && nextOffset !== null ? writeCursor({ crawl, offset: nextOffset }, url, topic) : null;
  return { summary, notes, crawl, crawledAt: startedAt, stop, total, next, fromSite };
}

/** A route names a page of an app, but no other site. */
function addressIn(typed: string, isOfSite: boolean): string {
  const { url, route = "" } = parseTarget(typed);
  return isOfSite ? url : url + route;
}

/** A cursor is an offset into one list of one crawl. It names both, so the server keeps nothing for it. */
interface Cursor {
  crawl: string;
  offset: number;
}

const listOf = (url: string, topic: Topic): string => fingerprint(JSON.stringify([url, topic])).toString(36);

function writeCursor({ crawl, offset }: Cursor, url: string, topic: Topic): string {
  return `${offset}.${listOf(url, topic)}.${crawl}`;
}

function readCursor(text: string, url: string, topic: Topic): Cursor {
  const [, offset, list, crawl] = /^(\d{1,9})\.([^.]+)\.(.+)$/.exec(text) ?? [];
  if (!crawl || list !== listOf(url, topic))
    throw new Refusal(
      400,
      "cursor must be the `next` of an earlier call of this tool, with the same arguments.",
    );
  return { crawl, offset: Number(offset) };
}
