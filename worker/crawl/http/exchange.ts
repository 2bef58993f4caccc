import { isBotWall } from "./bot-wall.ts";
import { type Answer, type Client, HALTED, type Request } from "./client.ts";
import type { Clock, Halt } from "./clock.ts";
import { failureBehind, mayHoldErrorCode } from "./cloudflare-errors.ts";
import { DecodingError, type Incoming, type Transport } from "./transport.ts";

/** Reading an unwanted body this small is cheaper than the new connection that dropping it costs. */
const DRAINED_BYTES = 65_536;

/** How much of an error page is read to tell a challenge, an outage and an error of Cloudflare apart. */
const ERROR_PAGE_BYTES = 16_384;

/**
 * If the headers do not give the size of an image, font or script, its body is read to find out,
 * within these bounds.
 */
const WEIGHED_TYPE = /^(image|font)\/|script|font/;
const WEIGHED_BYTES = 5_000_000;
const WEIGHING_MS = 2000;

/** The innermost client: one request within its timeout, and as much of its body as is wanted. */
export function exchange(transport: Transport, timeoutMs: number, clock: Clock, halt: Halt): Client {
  return async (request) => {
    if (halt.halted) return HALTED;
    const aborter = new AbortController();
    const abort = (): void => aborter.abort(null);
    const cleanups = [clock.after(timeoutMs, abort), halt.listen(abort)];
    request.onStart?.();
    const began = clock.now();
    try {
      const { url, headers = {}, body } = request;
      const incoming = await transport({ url, headers, body, signal: aborter.signal });
      if (halt.halted) return HALTED;
      if (incoming.kind !== "incoming")
        return aborter.signal.aborted ? { kind: "failure", cause: "timeout" } : incoming;

      const answer = answerTo(incoming);
      const kept = bytesToKeep(request, answer);
      const most = kept || bytesToCount(answer);
      if (!kept && most) cleanups.push(clock.after(WEIGHING_MS, abort));
      const whole = most > 0 && (await read(incoming, answer, most, kept > 0));
      if (!whole) abort();
      if (kept && !whole && answer.status < 300) answer.truncated = true;
      if (isBotWall(answer)) answer.walled = true;
      answer.ms = clock.now() - began;
      return halt.halted ? HALTED : (failureBehind(answer) ?? answer);
    } finally {
      for (const cleanup of cleanups) cleanup();
    }
  };
}

function answerTo({ status, header, headerNames, setCookies }: Incoming): Answer {
  const [type = ""] = header("content-type")?.split(/[;,]/, 1) ?? [];
  const length = header("content-encoding") ? "" : (header("content-length") ?? "");
  const bytes = /^\d+$/.test(length) ? Number(length) : null;
  return {
    kind: "response",
    status,
    type: type.trim().toLowerCase().slice(0, 100),
    bytes,
    ms: 0,
    header,
    headerNames,
    setCookies,
  };
}

function bytesToKeep(request: Request, answer: Answer): number {
  const { status, type } = answer;
  if ((status === 503 && type === "text/html") || mayHoldErrorCode(answer)) return ERROR_PAGE_BYTES;
  return status < 300 || request.keepsErrors ? request.keep(type) : 0;
}

/** How much to read of a body that is not kept. */
function bytesToCount({ status, type, bytes }: Answer): number {
  if (bytes !== null) return bytes <= DRAINED_BYTES ? DRAINED_BYTES : 0;
  return status < 300 && WEIGHED_TYPE.test(type) ? WEIGHED_BYTES : 0;
}

/** Fills in the answer's size and body, and says whether the body came to its end. */
async function read(incoming: Incoming, answer: Answer, most: number, keep: boolean): Promise<boolean> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  let whole = true;
  try {
    for await (const chunk of incoming.body()) {
      whole = bytes + chunk.length <= most;
      const part = whole ? chunk : chunk.subarray(0, most - bytes);
      if (keep) chunks.push(part);
      bytes += part.length;
      if (!whole) break;
    }
  } catch (error) {
    if (keep && answer.status < 300 && error instanceof DecodingError) answer.undecodable = true;
    // An answer whose body fails keeps its status, and the bytes that did arrive.
    whole = false;
  }
  if (keep) answer.body = concat(chunks, bytes);
  if (keep || whole) answer.bytes = bytes;
  return whole;
}

export function concat(chunks: Uint8Array[], length: number): Uint8Array {
  if (chunks.length === 1 && chunks[0]) return chunks[0];
  const all = new Uint8Array(length);
  let at = 0;
  for (const chunk of chunks) {
    all.set(chunk, at);
    at += chunk.length;
  }
  return all;
}
