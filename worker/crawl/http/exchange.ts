import { decode } from "../../model/decode.ts";
import { BodyReader, RequestTimer } from "./body.ts";
import { type Answer, type Client, HALTED, type Request } from "./client.ts";
import { type Clock, Halt } from "./clock.ts";
import { failureBehind, mayHoldErrorCode } from "./cloudflare-errors.ts";
import type { Incoming, Transport } from "./transport.ts";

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
    const aborted = new Halt();
    const abort = (): void => aborted.halt();
    request.onStart?.();
    const timer = new RequestTimer(clock, timeoutMs, abort);
    const cleanups = [halt.listen(abort)];
    try {
      const { url, headers = {}, body } = request;
      const incoming = await transport({ url, headers, body, halt: aborted });
      if (halt.halted) return HALTED;
      if (incoming.kind !== "incoming")
        return aborted.halted ? { kind: "failure", cause: "timeout" } : incoming;

      const answer = answerTo(incoming);
      const kept = bytesToKeep(request, answer);
      const most = kept || bytesToCount(answer);
      if (!kept && most) cleanups.push(clock.after(WEIGHING_MS, abort));
      const reader = new BodyReader(incoming, most);
      if (most) await (kept ? reader.keep(answer, request, timer) : reader.count());
      if (!reader.isWhole) abort();
      if (kept || reader.isWhole) answer.bytes = reader.bytes;
      if (kept && !reader.isWhole && answer.status < 300) answer.truncated = true;
      if (answer.truncated && reader.isUndecodable) answer.undecodable = true;
      if (isBotWall(answer)) answer.walled = true;
      answer.ms = timer.ms;
      return halt.halted ? HALTED : (failureBehind(answer) ?? answer);
    } finally {
      timer.end();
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

const WALL_HEADERS = ["cf-mitigated", "x-amzn-waf-action", "x-vercel-mitigated", "x-sucuri-block"];
const WALL_TEXT =
  /just a moment\.\.\.|checking your browser|ddos-guard|attention required!|captcha|robot check/i;

function isBotWall({ status, header, body }: Answer): boolean {
  if (status === 200) return false;
  if (WALL_HEADERS.some((name) => header(name) !== undefined)) return true;
  return (
    status === 503 && body !== undefined && WALL_TEXT.test(decode(body, "html", header("content-type")).text)
  );
}
