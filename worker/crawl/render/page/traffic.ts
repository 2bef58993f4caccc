import type { Protocol } from "devtools-protocol";
import { tally } from "../../../model/lists.ts";
import type { LinkKind } from "../../../model/store/entry.ts";
import { withoutQuery } from "../../../model/url/scope.ts";
import type { WaitingClock } from "../../http/clock.ts";
import type { BrowserEvent } from "../browser/devtools.ts";
import type { BrowserTab } from "../browser/tab.ts";
import {
  BLANK_FRAME,
  BLANK_IMAGE,
  type Download,
  type Downloader,
  type Fulfilment,
  preflightFulfilment,
  type Transfer,
} from "./downloader.ts";
import { isPrefetch, isRead, Misses, type PausedRequest, TOO_LATE } from "./misses.ts";
import { HeldFailures, OpenRequests } from "./open-requests.ts";

const MOST_REQUESTS = 1000;
/** Some requests never report their end, such as that for a worker's script. */
const AFTER_ANSWER_MS = 500;

/** By the protocol's resource types. Any other, such as a beacon, a prefetch or an event stream, is refused. */
const KINDS: Record<string, LinkKind> = {
  Script: "script",
  Stylesheet: "stylesheet",
  Image: "image",
  Font: "font",
  Fetch: "other",
  XHR: "other",
  Other: "other",
};

/** Something that a page asked for. It has no status and size if it was not fetched. */
export interface LoadedFile {
  url: string;
  /** `other` is data that a script fetched. */
  kind: LinkKind;
  status?: number;
  bytes?: number;
}

export interface TrafficPlan {
  /** The page's address without its fragment, and what the crawl got there. */
  url: string;
  document: Fulfilment;
  downloader: Downloader;
  /** Whether images and fonts are fetched. */
  wantsImages: boolean;
  /** How long one request is waited for. */
  patienceMs: number;
  /** It is stopped while a request waits for its turn, which is the crawl's doing and not the page's. */
  clock: WaitingClock;
}

/** A script has sent the visitor to another address, or the crawl has stopped. */
export type Departure = { kind: "left"; to: string } | { kind: "halted" };

/** Answers every request of one page. */
export class Traffic {
  readonly open: OpenRequests;
  readonly failures: HeldFailures;
  readonly misses = new Misses();
  /** The kinds of request that the crawl would not make or wait for. */
  readonly withheld = new Set<LinkKind | undefined>();
  departure: Departure | undefined;

  readonly #tab: BrowserTab;
  readonly #plan: TrafficPlan;
  readonly #asked = new Map<string, LinkKind>();
  readonly #repeats = new Repeats();
  readonly #overdue = new Set<string>();
  #hasDocument = false;
  #isOver = false;
  #requests = 0;

  constructor(tab: BrowserTab, plan: TrafficPlan) {
    this.#tab = tab;
    this.#plan = plan;
    this.open = new OpenRequests(plan.clock);
    this.failures = new HeldFailures(plan.clock, plan.patienceMs / 2, (id) => this.#await(id, Infinity));
  }

  get loaded(): LoadedFile[] {
    return Array.from(this.#asked, ([url, kind]) => ({ url, kind, ...this.#tab.answered.get(url) }));
  }

  hear({ method, params }: BrowserEvent): void {
    if (method === "Fetch.requestPaused") void this.#answer(params);
    else if (method === "Network.requestWillBeSent") this.#note(params);
    else if (method === "Network.webSocketCreated") this.misses.refuseSocket(params.url);
    else if (method === "Network.loadingFinished" || method === "Network.loadingFailed")
      this.open.close(params.requestId);
  }

  get hasOverdue(): boolean {
    return this.#overdue.size > 0;
  }

  /** Waits after all for the data that was given up on. */
  awaitOverdue(): void {
    for (const id of this.#overdue) this.#await(id, Infinity);
  }

  /** Nothing is waited for any more. */
  end(departure?: Departure): void {
    this.departure ??= departure;
    this.#isOver = true;
    this.failures.release();
    this.open.closeAll();
  }

  /** Unlike the pause of a request, this arrives before the result of the script that made it. */
  #note({ requestId, type, request: { url } }: Protocol.Network.RequestWillBeSentEvent): void {
    const kind = type && KINDS[type];
    if (!this.#hasDocument || !url.startsWith("http") || (!kind && type !== "Document")) return;
    if (kind && this.#asked.size < MOST_REQUESTS) this.#asked.set(url, kind);
    if (!this.open.has(requestId) && !this.failures.has(requestId))
      this.#await(requestId, this.#plan.patienceMs);
  }

  #await(id: string, ms: number): void {
    if (!this.#isOver) this.open.open(id, ms);
  }

  async #answer(paused: PausedRequest): Promise<void> {
    const { requestId, networkId = requestId, resourceType, request } = paused;
    const onAnswered = this.#repeats.begin(request);
    // It is left open, since a failure would only make the page try again, or show an error.
    if (!onAnswered && KINDS[resourceType] === "other") {
      this.misses.refuse(paused);
      return this.open.close(networkId);
    }
    this.#await(networkId, Infinity);
    const answer =
      resourceType === "Document" ? this.#navigate(paused) : await this.#fetch(paused, networkId);
    onAnswered?.();
    if (this.misses.hasFailedData(paused) && this.failures.isWanted) {
      const released = this.failures.hold(networkId);
      this.open.close(networkId);
      await released;
    }
    // A navigation that is aborted leaves the page as it is. Any other failure would show an error page.
    const failure = { requestId, errorReason: resourceType === "Document" ? "Aborted" : "Failed" } as const;
    if (answer && paused.networkId) this.#await(networkId, AFTER_ANSWER_MS);
    else this.open.close(networkId);
    if (!answer) return this.#tab.tell("Fetch.failRequest", failure);
    await this.#tab
      .send("Fetch.fulfillRequest", { requestId, ...answer })
      .catch(() => this.#tab.tell("Fetch.failRequest", failure));
  }

  #navigate({ frameId, request }: PausedRequest): Fulfilment | undefined {
    const { url, document } = this.#plan;
    if (frameId !== this.#tab.id) {
      // A page may call on the scripts of a frame from its own origin.
      if (new URL(request.url).origin === new URL(url).origin) this.withheld.add("script");
      return BLANK_FRAME;
    }
    if (!this.#hasDocument) {
      this.#hasDocument = true;
      return document;
    }
    if (request.method === "GET" && request.url !== url)
      this.end({ kind: "left", to: request.url + (request.urlFragment ?? "") });
    return undefined;
  }

  async #fetch(paused: PausedRequest, id: string): Promise<Fulfilment | undefined> {
    const { request, resourceType } = paused;
    if (request.method === "OPTIONS") return preflightFulfilment(request);
    const { url, downloader, wantsImages } = this.#plan;
    const kind = KINDS[resourceType];
    if (kind === "image" && !wantsImages) return BLANK_IMAGE;
    const isWanted = kind && (kind !== "font" || wantsImages) && this.#hasDocument;
    if (!isWanted || !isRead(request) || isPrefetch(request) || ++this.#requests > MOST_REQUESTS) {
      this.withheld.add(kind);
      if (this.#hasDocument) this.misses.refuse(paused);
      return undefined;
    }

    const result = await this.#waitFor(downloader.get(request, url, kind !== "other"), paused, id);
    if (!this.#isOver) this.misses.settle(paused, result);
    if (result.kind === "halted") this.end(result);
    if (result.kind === "refused") this.withheld.add(kind);
    if (result.kind !== "answered") return undefined;

    const { fulfilment, setCookies, bytes } = result;
    this.#tab.answered.set(request.url, { status: fulfilment.responseCode, bytes });
    const cookies = setCookies.map((value) => ({ name: "set-cookie", value }));
    return { ...fulfilment, responseHeaders: [...fulfilment.responseHeaders, ...cookies] };
  }

  /** A slow file fails, since it may keep the page from loading. Slow data stays open, but is not waited for. */
  async #waitFor({ started, download }: Transfer, paused: PausedRequest, id: string): Promise<Download> {
    const { clock, patienceMs } = this.#plan;
    await clock.stoppedFor(() => started);
    let cancel = (): void => {};
    const givenUp = new Promise<Download>((resolve) => {
      cancel = clock.after(patienceMs, () => {
        if (KINDS[paused.resourceType] !== "other") return resolve(TOO_LATE);
        this.misses.settle(paused, TOO_LATE);
        this.#overdue.add(id);
        this.open.close(id);
      });
    });
    const result = await Promise.race([download, givenUp]);
    cancel();
    return this.#overdue.delete(id) && result.kind === "failed" ? TOO_LATE : result;
  }
}

const MOST_ROUNDS = 20;

/** Notices a page that asks one address again and again, each time after the last answer, as in polling. */
class Repeats {
  readonly #rounds = new Map<string, number>();
  readonly #open = new Map<string, number>();

  /** Returns the function to call once the request is answered, or nothing if it is one too many. */
  begin({ url, postData = "" }: Protocol.Network.Request): (() => void) | undefined {
    const key = withoutQuery(url) + postData.replace(/\d+/g, "").slice(0, 200);
    if (!this.#open.get(key) && tally(this.#rounds, key) > MOST_ROUNDS) return undefined;
    tally(this.#open, key);
    return () => this.#open.set(key, (this.#open.get(key) ?? 1) - 1);
  }
}
