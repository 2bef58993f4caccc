import dns from "node:dns";
import type * as Http from "node:http";
import type { IncomingMessage } from "node:http";
import type { AgentOptions, RequestOptions } from "node:https";
import type { LookupFunction } from "node:net";
import { pipeline, type Transform } from "node:stream";
import type { SecureContextOptions } from "node:tls";
import { constants, createBrotliDecompress, createGunzip, createInflate, type ZlibOptions } from "node:zlib";
import {
  DecodingError,
  type Incoming,
  type Outgoing,
  type Transport,
} from "../../worker/crawl/http/transport.ts";
import { trustedCertificates } from "./network/certificates.ts";
import { failureOf, ProxyError } from "./network/failures.ts";
import type { ProxyRouter } from "./network/proxy-agents.ts";
import { hasProxy, proxyChooser } from "./network/proxy-choice.ts";

/** A label of over 63 characters makes no host name. */
const UNDER_LOCALHOST = /^([^.]{1,63}\.)+localhost\.?$/;

/**
 * Names under `.localhost` mean this machine (RFC 6761), though many systems' resolvers do not know it.
 * IPv4 comes first, since a network that silently drops IPv6 is far more common than the reverse.
 */
const lookup: LookupFunction = (hostname, options, callback) =>
  dns.lookup(
    UNDER_LOCALHOST.test(hostname) ? "localhost" : hostname,
    { ...options, verbatim: false },
    callback,
  );

/** Each is loaded when it is first needed. An `import` of node:http would also load undici, for its WebSocket. */
const moduleFor = (secure: boolean) =>
  process.getBuiltinModule(secure ? "node:https" : "node:http") as typeof Http;

const LONGEST_HEADERS = 262_144;

const CONNECTIONS = {
  keepAlive: true,
  // Idle connections are closed before most servers would, so that few requests meet one that is closing.
  timeout: 4000,
  // Node gives up each address of a host but the last after 250 ms, which is too soon for a distant one.
  // This is long enough for a first packet that is lost twice.
  autoSelectFamilyAttemptTimeout: 3500,
  lookup,
};

/** Node's own client. `fetch` and undici first compile a parser, which costs a short crawl more than it saves. */
export function nodeTransport(): Transport {
  const agents: Record<string, Http.Agent> = {};
  const proxyFor = hasProxy(process.env) ? proxyChooser(process.env) : undefined;
  let router: Promise<ProxyRouter> | undefined;
  let trust: AgentOptions | undefined;

  /** Reading the authorities takes a while, so it waits for the first use of TLS. */
  function trustFor(secure: boolean): AgentOptions {
    if (!secure) return {};
    trust ??= trustIn(trustedCertificates());
    return trust;
  }

  return async (request) => {
    const url = new URL(request.url);
    const secure = url.protocol === "https:";
    const proxy = proxyFor?.(url);
    if (!proxy) {
      agents[url.protocol] ??= new (moduleFor(secure).Agent)(CONNECTIONS);
      return send(url, request, { ...trustFor(secure), agent: agents[url.protocol] });
    }

    router ??= import("./network/proxy-agents.ts").then(({ proxyRouter }) =>
      proxyRouter((overTls) => ({ ...CONNECTIONS, ...trustFor(overTls) })),
    );
    const route = (await router)(proxy, url, request.halt);
    if (!route) return failureOf(new ProxyError("proxy-address"));
    return send(url, request, { ...trustFor(secure), ...route });
  };
}

function trustIn(ca: SecureContextOptions["ca"]): AgentOptions {
  return ca ? { secureContext: process.getBuiltinModule("node:tls").createSecureContext({ ca }) } : {};
}

function send(url: URL, { headers, body, halt }: Outgoing, route: RequestOptions): ReturnType<Transport> {
  return new Promise((resolve) => {
    const lose = (): void => resolve({ kind: "failure", cause: "connection" });
    if (halt.halted) return lose();
    const request = moduleFor(url.protocol === "https:").request({
      // Given the URL itself, Node would copy a dozen more fields from one object to the next.
      host: url.hostname.replace(/^\[|\]$/g, ""),
      port: url.port,
      path: url.pathname + url.search,
      ...route,
      method: body === undefined ? "GET" : "POST",
      headers,
      maxHeaderSize: LONGEST_HEADERS,
      // Browsers accept malformed headers, so a link that has them is not broken.
      insecureHTTPParser: true,
    });
    halt.listen(() => request.destroy());
    request.on("response", (response) => resolve(incoming(response)));
    request.on("error", (error) => resolve(failureOf(error)));
    request.on("close", lose);
    request.end(body);
  });
}

/** A body that stops short still gives what it has, as in a browser. */
const lenient = (): ZlibOptions => ({ finishFlush: constants.Z_SYNC_FLUSH });

const DECODERS = new Map<string, () => Transform>([
  ["gzip", () => createGunzip(lenient())],
  ["x-gzip", () => createGunzip(lenient())],
  ["deflate", () => createInflate(lenient())],
  ["br", () => createBrotliDecompress({ finishFlush: constants.BROTLI_OPERATION_FLUSH })],
]);

/** The codes of zlib's and brotli's errors. */
const DECODER_ERROR = /^(Z_|ERR__ERROR_)/;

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
    headerNames: () => Object.keys(headers),
    setCookies: headers["set-cookie"] ?? [],
    body() {
      const decoder = DECODERS.get(header("content-encoding")?.toLowerCase() ?? "");
      if (decoder) return decoded(response, decoder());
      // A small body has mostly come with its headers, and a stream's iterator costs more than the reading.
      return response.complete && response.readableLength > 0 ? [response.read()] : response;
    },
  };
}

async function* decoded(response: IncomingMessage, decoder: Transform): AsyncGenerator<Uint8Array> {
  try {
    yield* pipeline(response, decoder, () => {});
  } catch (error) {
    throw DECODER_ERROR.test(String((error as NodeJS.ErrnoException).code)) ? new DecodingError() : error;
  }
}
