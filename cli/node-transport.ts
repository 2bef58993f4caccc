import { pipeline, type Readable, type Transform } from "node:stream";
import { constants, createBrotliDecompress, createGunzip, createInflate } from "node:zlib";
import { Agent, type Dispatcher } from "undici";
import type { Incoming, Transport } from "../worker/crawl/http/transport.ts";
import type { FailureCause } from "../worker/model/entry.ts";

const LONGEST_HEADERS = 262_144;

const CAUSES: [RegExp, FailureCause][] = [
  [/ENOTFOUND|EAI_NONAME|EAI_NODATA/, "dns"],
  [/WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG|UNKNOWN_PROTOCOL/, "no-tls"],
  [/CERT|SSL|TLS|UNABLE_TO_(GET|VERIFY)/, "certificate"],
];

/** A body that stops short still gives what it has, as in a browser. */
const LENIENT = { finishFlush: constants.Z_SYNC_FLUSH };

const DECODERS = new Map<string, () => Transform>([
  ["gzip", () => createGunzip(LENIENT)],
  ["x-gzip", () => createGunzip(LENIENT)],
  ["deflate", () => createInflate(LENIENT)],
  ["br", () => createBrotliDecompress({ finishFlush: constants.BROTLI_OPERATION_FLUSH })],
]);

/** undici's `request`, which costs a fifth less than `fetch`. The crawl keeps its own time. */
export function nodeTransport(): Transport {
  const agent = new Agent({
    maxHeaderSize: LONGEST_HEADERS,
    headersTimeout: 0,
    bodyTimeout: 0,
    connectTimeout: 0,
  });
  return async ({ url, headers, body, signal }) => {
    const pathAt = url.indexOf("/", "https://".length);
    const method = body === undefined ? "GET" : "POST";
    try {
      const request = agent.request({
        origin: url.slice(0, pathAt),
        path: url.slice(pathAt),
        method,
        headers,
        body,
        signal,
      });
      return incoming(await untilAborted(request, signal));
    } catch (error) {
      const code = String((error as NodeJS.ErrnoException | null)?.code);
      return { kind: "failure", cause: CAUSES.find(([pattern]) => pattern.test(code))?.[1] ?? "connection" };
    }
  };
}

/** undici heeds a signal only once it has a connection. */
function untilAborted<Value>(request: Promise<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    signal.onabort = reject;
    request.then(resolve, reject);
  });
}

function incoming({ statusCode, headers, body }: Dispatcher.ResponseData): Incoming {
  // Whoever reads the body hears of its errors. An unread one must not end the process.
  body.on("error", () => {});
  const header = (name: string): string | undefined => {
    const value = headers[name];
    const first = Array.isArray(value) ? value[0] : value;
    return name === "location" && first ? Buffer.from(first, "latin1").toString() : first;
  };
  return {
    kind: "incoming",
    status: statusCode,
    header,
    setCookies: [headers["set-cookie"] ?? []].flat(),
    body(): Readable {
      const decoder = DECODERS.get(header("content-encoding")?.toLowerCase() ?? "");
      return decoder ? pipeline(body, decoder(), () => {}) : body;
    },
  };
}
