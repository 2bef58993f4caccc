import type { IncomingMessage } from "node:http";
import { pipeline, type Readable, type Transform } from "node:stream";
import { constants, createBrotliDecompress, createGunzip, createInflate } from "node:zlib";
import type { Incoming, Transport } from "../../worker/crawl/http/transport.ts";
import type { FailureCause } from "../../worker/model/store/entry.ts";

const LONGEST_HEADERS = 262_144;

/** Idle connections are closed before most servers would, so that few requests meet one that is closing. */
const CONNECTIONS = { keepAlive: true, timeout: 4000 };

const CAUSES: [RegExp, FailureCause][] = [
  [/ENOTFOUND|EAI_NONAME|EAI_NODATA/, "dns"],
  [/wrong.version.number|packet.length.too.long|unknown.protocol/i, "no-tls"],
  [/^\S*(CERT|SSL|TLS|EPROTO|UNABLE_TO_(GET|VERIFY))/, "certificate"],
];

/** A body that stops short still gives what it has, as in a browser. */
const LENIENT = { finishFlush: constants.Z_SYNC_FLUSH };

const DECODERS = new Map<string, () => Transform>([
  ["gzip", () => createGunzip(LENIENT)],
  ["x-gzip", () => createGunzip(LENIENT)],
  ["deflate", () => createInflate(LENIENT)],
  ["br", () => createBrotliDecompress({ finishFlush: constants.BROTLI_OPERATION_FLUSH })],
]);

/** Node's own client. `fetch` and undici first compile a parser, which costs a short crawl more than it saves. */
export function nodeTransport(): Transport {
  // An `import` of node:http would evaluate its WebSocket export, and so load undici after all.
  const http = process.getBuiltinModule("node:http");
  const https = process.getBuiltinModule("node:https");
  const agents = { plain: new http.Agent(CONNECTIONS), secure: new https.Agent(CONNECTIONS) };

  return ({ url, headers, body, signal }) =>
    new Promise((resolve) => {
      const secure = url.startsWith("https:");
      const request = (secure ? https : http).request(url, {
        agent: secure ? agents.secure : agents.plain,
        method: body === undefined ? "GET" : "POST",
        headers,
        maxHeaderSize: LONGEST_HEADERS,
        // Browsers accept malformed headers, so a link that has them is not broken.
        insecureHTTPParser: true,
      });
      signal.onabort = () => request.destroy();
      request.on("response", (response) => resolve(incoming(response)));
      request.on("error", (error) => resolve({ kind: "failure", cause: causeOf(error) }));
      request.on("close", () => resolve({ kind: "failure", cause: "connection" }));
      request.end(body);
    });
}

function causeOf({ code, message }: NodeJS.ErrnoException): FailureCause {
  return CAUSES.find(([pattern]) => pattern.test(`${code} ${message}`))?.[1] ?? "connection";
}

function incoming(response: IncomingMessage): Incoming {
  const { statusCode = 0, headers } = response;
  const header = (name: string): string | undefined => {
    const value = headers[name]?.toString();
    return name === "location" && value ? Buffer.from(value, "latin1").toString() : value;
  };
  return {
    kind: "incoming",
    status: statusCode,
    header,
    setCookies: headers["set-cookie"] ?? [],
    body(): Readable {
      const decoder = DECODERS.get(header("content-encoding")?.toLowerCase() ?? "");
      return decoder ? pipeline(response, decoder(), () => {}) : response;
    },
  };
}
