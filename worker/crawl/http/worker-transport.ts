import type { Failed, FailureCause, FailureReason, Skipped } from "../../model/store/entry.ts";
import { DecodingError, type Transport } from "./transport.ts";

/** workerd tells failures apart only by their messages. */
const CAUSES: [RegExp, FailureCause, FailureReason?][] = [
  [/failed to lookup address|DNS lookup failed/, "dns"],
  [/TLS handshake failed: received corrupt message/, "no-tls"],
  [/TLS handshake failed: (Connection reset|.*eof)/i, "connection"],
  [/peer certificate.*expired/i, "certificate", "expired"],
  [/peer certificate.*not ?valid ?yet/i, "certificate", "premature"],
  [/peer certificate.*not ?valid ?for ?name/i, "certificate", "other-name"],
  [/peer certificate.*CaUsedAsEndEntity/, "certificate", "self-signed"],
  [/peer certificate.*UnknownIssuer/, "certificate", "unknown-issuer"],
  [/TLS handshake failed.*peer certificate/, "certificate"],
  [/TLS handshake failed/, "handshake"],
  [/Too many (subrequests|API requests)/i, "platform", "subrequests"],
  [
    /connection limit|depth limit|exceeded|Durable Object|on behalf of a different|internal error/i,
    "platform",
  ],
];

export function workerTransport(send: typeof fetch): Transport {
  return async ({ url, headers, body, halt }) => {
    const aborter = new AbortController();
    if (halt.halted) aborter.abort(null);
    halt.listen(() => aborter.abort(null));
    let response: Response;
    try {
      response = await send(url, {
        method: body === undefined ? "GET" : "POST",
        headers,
        body,
        signal: aborter.signal,
        redirect: "manual",
        // Cloudflare would answer from its cache for up to two hours, and put private files into it.
        cache: "no-store",
      });
    } catch (error) {
      return failureOf(String(error), url);
    }
    return {
      kind: "incoming",
      status: response.status,
      header: (name) => response.headers.get(name) ?? undefined,
      headerNames: () => [...response.headers.keys()],
      setCookies: response.headers.getSetCookie(),
      body: () => decoded(response),
    };
  };
}

function failureOf(message: string, url: string): Failed | Skipped {
  if (message.includes("is not allowed")) {
    console.warn(JSON.stringify({ event: "address refused", host: new URL(url).host }));
    return { kind: "skipped", why: "private" };
  }
  const [, cause = "connection", reason] = CAUSES.find(([pattern]) => pattern.test(message)) ?? [];
  return { kind: "failure", cause, ...(reason && { reason }) };
}

/** workerd undoes gzip and brotli itself. */
async function* decoded({ body, headers }: Response): AsyncGenerator<Uint8Array> {
  if (!body) return;
  try {
    yield* headers.get("content-encoding") === "deflate"
      ? body.pipeThrough(new DecompressionStream("deflate"))
      : body;
  } catch (error) {
    throw /decompression failed/i.test(String(error)) ? new DecodingError() : error;
  }
}
