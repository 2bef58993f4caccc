// Asks a server whether a body has changed, and takes it from the cache if it has not.

import type { Answer, Client, Request } from "../../../worker/crawl/http/client.ts";
import { isStamp } from "../../../worker/crawl/parse/html/page-dates.ts";
import { READ_HEADERS } from "../../../worker/crawl/parse/parsed-body.ts";
import type { Packs } from "./packs.ts";

/** A 304 need not show a header that was added since, so a body is downloaded afresh now and then. */
const LONGEST_KEPT_MS = 7 * 24 * 3_600_000;
/** The request headers that are part of a key. An answer that varies by any other is not kept. */
const KEYED = ["accept", "accept-encoding", "accept-language", "user-agent", "origin"];
/** A page's script may ask with these itself. */
const CONDITIONS = /^(if-|range$)/i;

interface Download extends Pick<Answer, "type" | "ms"> {
  at: number;
  headers: Record<string, string | undefined>;
}

export function revalidated(client: Client, packs: Packs): Client {
  return async (request) => {
    const { url, headers = {}, body, consume } = request;
    if (body !== undefined || consume || Object.keys(headers).some((name) => CONDITIONS.test(name)))
      return client(request);

    const key = [url, ...KEYED.map((name) => headers[name])].join("\n");
    const kept = keptFor(request, packs.get(key));
    let reply = await client(
      kept ? { ...request, headers: { ...headers, ...conditionsFor(kept) } } : request,
    );
    if (kept && reply.kind === "response" && reply.status === 304) {
      if (confirms(reply, kept)) return answerFrom(kept, reply);
      reply = await client(request);
    }
    if (reply.kind === "response" && reply.body && canBeRevalidated(reply))
      packs.set(key, Buffer.concat([Buffer.from(`${JSON.stringify(downloadOf(reply))}\n`), reply.body]));
    return reply;
  };
}

/** A server marks so what is meant for one visitor, as after a login by a link. */
export function isPrivate({ header }: Pick<Answer, "header">): boolean {
  return /\b(private|no-store)\b/i.test(header("cache-control") ?? "");
}

type Kept = Download & { body: Uint8Array };

function keptFor({ keep }: Request, value: Buffer | undefined): Kept | undefined {
  if (!value) return undefined;
  const end = value.indexOf("\n");
  const kept: Kept = { ...JSON.parse(value.toString("utf8", 0, end)), body: value.subarray(end + 1) };
  const isWanted = keep(kept.type) > kept.body.length;
  return isWanted && Date.now() - kept.at < LONGEST_KEPT_MS ? kept : undefined;
}

/** A date has whole seconds and may go back, so it is sent only where there is no tag. */
function conditionsFor({ headers: { etag, "last-modified": date = "" } }: Download): Record<string, string> {
  return etag ? { "if-none-match": etag } : { "if-modified-since": date };
}

/** Whether a 304 is about the kept body, and does not hide that a header such as `X-Robots-Tag` has gone. */
function confirms({ header }: Answer, { headers }: Download): boolean {
  const validator = headers.etag ? "etag" : "last-modified";
  const kept = headers[validator] ?? "";
  const isRepeated = (name: string): boolean => headers[name] === undefined || header(name) !== undefined;
  const isSameBody = withoutWeakness(header(validator) ?? kept) === withoutWeakness(kept);
  return isSameBody && READ_HEADERS.every((name) => name === "content-type" || isRepeated(name));
}

/** nginx weakens the tag of a body that it compresses, but not in its 304. */
const withoutWeakness = (tag: string): string => tag.replace(/^W\//, "");

/** Its time is that of the download, since a 304's says nothing of the page. */
function answerFrom({ type, ms, headers, body }: Kept, unchanged: Answer): Answer {
  return {
    ...unchanged,
    status: 200,
    type,
    ms,
    body,
    bytes: body.length,
    header: (name) => (name.startsWith("content-") ? undefined : unchanged.header(name)) ?? headers[name],
    headerNames: () => Object.keys(headers),
  };
}

/** A page that changed within its date's second could change again, and keep that date. */
function canBeRevalidated(answer: Answer): boolean {
  const { status, truncated, header } = answer;
  const varies =
    header("vary")
      ?.toLowerCase()
      .match(/[^\s,]+/g) ?? [];
  const hasValidator = Boolean(header("etag") ?? header("last-modified")) && !isStamp(header);
  return (
    status === 200 &&
    !truncated &&
    hasValidator &&
    !isPrivate(answer) &&
    varies.every((name) => KEYED.includes(name))
  );
}

function downloadOf({ type, ms, header, headerNames }: Answer): Download {
  const names = headerNames?.().filter((name) => name !== "set-cookie") ?? [];
  return { at: Date.now(), type, ms, headers: Object.fromEntries(names.map((name) => [name, header(name)])) };
}
