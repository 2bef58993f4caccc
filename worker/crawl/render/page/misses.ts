import type { Protocol } from "devtools-protocol";
import { describeStatus, isGone } from "../../../model/store/verdict.ts";
import type { Snapshot } from "../browser/page-script.ts";
import type { Download, Fulfilment } from "./downloader.ts";

const MOST_REQUESTS = 2000;

export const TOO_LATE: Download = { kind: "refused", why: "got no answer in time" };
export const NO_JSON = "got no JSON";
const STREAM = { kind: "stream", why: "opens a stream, which is not read" } as const;

/** By the protocol's resource types. A page is made of no other, such as a beacon or an image. */
const KINDS: Record<string, PageRequest["kind"]> = { Script: "script", Fetch: "data", XHR: "data" };

export type PausedRequest = Protocol.Fetch.RequestPausedEvent;

/** A request whose answer a page may be made of. */
export interface PageRequest {
  url: string;
  body?: string;
  kind: "script" | "data" | "write" | "stream";
  /** Why it was missed, in words that follow "the request". One that was answered has none. */
  why?: string;
}

type Ending = Partial<Pick<PageRequest, "kind" | "why">>;

/** Notes what came of a page's requests for data and scripts. Of those that it repeats, the last counts. */
export class Misses {
  readonly #requests = new Map<string, PageRequest>();

  get requests(): PageRequest[] {
    return [...this.#requests.values()];
  }

  hasFailedData(paused: PausedRequest): boolean {
    const { kind, why } = this.#requests.get(keyOf(paused)) ?? {};
    return why !== undefined && (kind === "data" || kind === "write");
  }

  settle(paused: PausedRequest, download: Download): void {
    if (download.kind === "halted") return;
    const isScript = KINDS[paused.resourceType] === "script";
    this.#note(paused, "why" in download ? { why: download.why } : endingOf(download.fulfilment, isScript));
  }

  /** For a request that never reached the crawl's client. */
  refuse(paused: PausedRequest): void {
    const { request } = paused;
    if (isRead(request)) this.#note(paused, { why: "was not sent, since the page had made too many" });
    else this.#note(paused, { kind: "write", why: `was not sent, since a ${request.method} may write` });
  }

  refuseSocket(url: string): void {
    this.#keep(url, { url, ...STREAM });
  }

  #note(paused: PausedRequest, ending: Ending): void {
    const { request, resourceType } = paused;
    const kind = KINDS[resourceType];
    if (kind && !isPrefetch(request))
      this.#keep(keyOf(paused), { url: request.url, body: request.postData, kind, ...ending });
  }

  #keep(key: string, request: PageRequest): void {
    if (this.#requests.size < MOST_REQUESTS || this.#requests.has(key)) this.#requests.set(key, request);
  }
}

/** Leaves out the requests that the page did not wait for, and fails those whose answer it could not read. */
export function asThePageSaw(requests: PageRequest[], { unwanted, garbled }: Snapshot): PageRequest[] {
  return requests
    .filter(({ url }) => !unwanted.includes(url))
    .map((request) => (garbled.includes(request.url) ? { ...request, why: NO_JSON } : request));
}

function keyOf({ request: { method, url, postData = "" } }: PausedRequest): string {
  return `${method} ${url} ${postData}`;
}

/** That data does not exist is an answer. An app's server often sends its shell for a script that is gone. */
function endingOf({ responseCode: status, responseHeaders }: Fulfilment, isScript: boolean): Ending {
  if (status >= 400) return isScript || !isGone({ status }) ? { why: `got ${describeStatus(status)}` } : {};
  const type = responseHeaders.find(({ name }) => name === "content-type")?.value ?? "";
  if (type.startsWith("text/event-stream")) return STREAM;
  return isScript && status < 300 && type.startsWith("text/html") ? { why: "got a page, and no script" } : {};
}

const STRING_OR_COMMENT = /"""[\s\S]*?"""|"(?:[^"\\]|\\.)*"|#[^\n\r]*/g;
const QUERY_START = /^\s*(\{|(query|fragment)\b)/;
/** An operation begins the document, or follows the brace that closes another. */
const OTHER_OPERATION = /\}[\s,\ufeff]*(mutation|subscription)\b/;

/** Whether a request only reads. A GraphQL query does, though it is sent by POST. */
export function isRead({ url, method, postData }: Protocol.Network.Request): boolean {
  if (!/^https?:/.test(url)) return false;
  if (method === "GET" || method === "HEAD") return true;
  if (method !== "POST" || !postData) return false;
  try {
    const operations: { query?: unknown }[] = [JSON.parse(postData)].flat();
    return operations.length > 0 && operations.every(({ query }) => isQuery(query));
  } catch {
    return false;
  }
}

export function isPrefetch({ headers }: Protocol.Network.Request): boolean {
  return Object.keys(headers).some((name) => /^(sec-)?purpose$/i.test(name));
}

function isQuery(document: unknown): boolean {
  if (typeof document !== "string") return false;
  const code = document.replace(STRING_OR_COMMENT, " ");
  return QUERY_START.test(code) && code.includes("{") && !OTHER_OPERATION.test(code);
}
