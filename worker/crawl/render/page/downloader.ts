import { toBase64 } from "@exodus/bytes/base64.js";
import type { Protocol } from "devtools-protocol";
import { LRUCache } from "lru-cache";
import type { SkipReason } from "../../../model/store/entry.ts";
import type { Answer, Client, Reply } from "../../http/client.ts";

/** Of base64. A Worker has 128 MB for everything. */
const CACHE_LENGTH = 24_000_000;
/** What an entry takes besides its body. */
const ENTRY_LENGTH = 2000;

/** The client says these itself. */
const OWN_HEADER = /^(user-agent|accept-encoding|host|connection|content-length|sec-ch-|if-|range$)/;

export type Download =
  | { kind: "answered"; fulfilment: Fulfilment; setCookies: string[]; bytes: number }
  /** The server `failed`, or the crawl `refused` to ask or to wait. `why` follows "the request". */
  | { kind: "failed" | "refused"; why: string }
  | { kind: "halted" };

const SKIPS: Partial<Record<SkipReason, string>> = {
  robots: "robots.txt forbids it",
  excluded: "a pattern leaves it out",
  action: "it would act",
  private: "its address is private",
};

export interface Transfer {
  /** Resolves once the request no longer waits for its turn. */
  started: Promise<void>;
  download: Promise<Download>;
}

/** Makes the requests of pages through the crawl's client, and keeps what other pages are likely to ask for. */
export class Downloader {
  readonly #client: Client;
  readonly #mostBytes: number;
  readonly #cache = new LRUCache<string, Transfer>({ maxSize: CACHE_LENGTH });

  constructor(client: Client, mostBytes: number) {
    this.#client = client;
    this.#mostBytes = mostBytes;
  }

  /** `isFile` is for scripts, styles and the like, which are the same whoever asks. */
  get(request: Protocol.Network.Request, page: string, isFile: boolean): Transfer {
    const { url, method, postData: body } = request;
    const headers = forwardedHeaders(request, page);
    const { referer, ...telling } = headers;
    const key = JSON.stringify([url, method, body, isFile ? headers.origin : telling]);
    const cached = this.#cache.get(key);
    if (cached) return cached;

    const size = key.length + ENTRY_LENGTH;
    let onStart = (): void => {};
    const start = new Promise<void>((resolve) => {
      onStart = resolve;
    });
    const keep = (type: string): number =>
      method === "HEAD" || type === "text/event-stream" ? 0 : this.#mostBytes;
    const sent = { url, headers, body, referrer: page, keep, keepsErrors: true, urgent: true, onStart };
    const download = this.#client(sent).then((reply) => {
      const result = downloadOf(reply);
      const isShared =
        reply.kind === "response" && (isFile || !reply.header("cache-control")?.includes("no-store"));
      // It is put in anew, since only then is it weighed again.
      this.#cache.delete(key);
      if (isShared && result.kind === "answered" && reply.status < 429)
        this.#cache.set(key, transfer, { size: size + result.fulfilment.body.length });
      return result;
    });
    const transfer: Transfer = { started: Promise.race([start, download.then(onStart)]), download };
    this.#cache.set(key, transfer, { size });
    return transfer;
  }
}

/** A browser shares cookies between ports and the crawl does not, so they go only to the page's own origin. */
function forwardedHeaders({ url, headers }: Protocol.Network.Request, page: string): Record<string, string> {
  const isOwn = new URL(url).origin === new URL(page).origin;
  const named = Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value] as const);
  return Object.fromEntries(named.filter(([name]) => !OWN_HEADER.test(name) && (isOwn || name !== "cookie")));
}

function downloadOf(reply: Reply): Download {
  if (reply.kind === "halted") return reply;
  if (reply.kind === "failure") return { kind: "failed", why: "got no answer" };
  if (reply.kind === "skipped")
    return { kind: "refused", why: `was not sent, since ${SKIPS[reply.why] ?? "it is left out"}` };
  if (reply.truncated) return { kind: "refused", why: "got an answer that was cut off" };
  const { setCookies, bytes } = reply;
  return { kind: "answered", fulfilment: fulfilmentOf(reply), setCookies, bytes: bytes ?? 0 };
}

/** These describe a transfer that is over, or would make the browser act by itself. */
const DROPPED_HEADER =
  /^(content-(encoding|length|disposition)|transfer-encoding|connection|keep-alive|set-cookie|refresh|alt-svc|nel|report(-to|ing-endpoints)|clear-site-data|strict-transport-security|cross-origin-opener-policy|speculation-rules|www-authenticate)$/;

export type Fulfilment = Required<
  Pick<Protocol.Fetch.FulfillRequestRequest, "responseCode" | "responseHeaders" | "body">
>;

const headersOf = (headers: Record<string, string>): Fulfilment["responseHeaders"] =>
  Object.entries(headers).map(([name, value]) => ({ name, value }));

/** Stands in for an image. A page whose image fails may swap it for another, and so hide its address. */
export const BLANK_IMAGE: Fulfilment = {
  responseCode: 200,
  responseHeaders: headersOf({ "content-type": "image/svg+xml", "access-control-allow-origin": "*" }),
  body: btoa('<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>'),
};

/** Stands in for a frame, which the crawl visits as a page of its own. */
export const BLANK_FRAME: Fulfilment = {
  responseCode: 200,
  responseHeaders: headersOf({ "content-type": "text/html" }),
  body: "",
};

/** A server's answer, for the browser. */
function fulfilmentOf({ status, header, headerNames, body }: Answer): Fulfilment {
  const names = (headerNames?.() ?? ["content-type", "location"]).filter(
    (name) => !DROPPED_HEADER.test(name),
  );
  return {
    responseCode: status,
    responseHeaders: names.map((name) => ({ name, value: header(name) ?? "" })).filter(({ value }) => value),
    body: body ? toBase64(body) : "",
  };
}

/** The page itself, in the encoding that the crawler read it in. */
export function documentFulfilment(answer: Answer, encoding: string): Fulfilment {
  const { responseHeaders, body } = fulfilmentOf(answer);
  const others = responseHeaders.filter(({ name }) => name !== "content-type");
  const type = headersOf({ "content-type": `${answer.type}; charset=${encoding}` });
  return { responseCode: 200, responseHeaders: [...others, ...type], body };
}

/** Lets a request go ahead. It is judged when it comes, and its answer still needs the server's own CORS headers. */
export function preflightFulfilment({ headers }: Protocol.Network.Request): Fulfilment {
  const asked = new Headers(headers);
  const allowed = {
    "access-control-allow-origin": asked.get("origin") ?? "*",
    "access-control-allow-methods": asked.get("access-control-request-method") ?? "GET",
    "access-control-allow-headers": asked.get("access-control-request-headers") ?? "*",
    "access-control-allow-credentials": "true",
  };
  return { responseCode: 204, responseHeaders: headersOf(allowed), body: "" };
}
