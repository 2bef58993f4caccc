import { DurableObject } from "cloudflare:workers";
import { SharedConnections } from "../../crawl/http/pace/connections.ts";
import { renderModeOf } from "../../crawl/options/options.ts";
import { sourceAt } from "../../crawl/sources/one-page.ts";
import { run, type Source } from "../../crawl/sources/source.ts";
import { PAGES_ASKED } from "../../model/editions/follow.ts";
import { languageOfferOf } from "../../model/editions/switchers.ts";
import { problemOf, type Refusal } from "../../model/problem.ts";
import type { Artifacts, Commit } from "../../model/store/crawl-data.ts";
import type { Id, Link } from "../../model/store/entry.ts";
import type { CrawlEvent } from "../../model/store/events.ts";
import { MemoryStore } from "../../model/store/memory-store.ts";
import { domainOf } from "../../model/url/domain.ts";
import { browserOf } from "../browser-binding.ts";
import { BODY_BUDGET, forgetLinks } from "../memory-budgets.ts";
import { type Attempt, attempt, stubOf } from "../rpc.ts";
import { settingsOf, transportOf } from "../settings.ts";
import { streamOf } from "../text-stream.ts";
import { Broadcast } from "./broadcast.ts";
import { type Cached, keyOfApp, lifetimeSecondsOf, RecentRuns, type RunLog, writeCache } from "./cache.ts";
import { MemoryGuard } from "./memory-guard.ts";
import { tooSoon } from "./rate-limiter.ts";
import { type InstantRequest, instantLimits } from "./request.ts";

const BUSY_MS = 10_000;

/** Subdomains share a gate, since wildcard DNS gives one server any number of them. */
export function gateFor(env: Env, url: string): DurableObjectStub<TargetGate> {
  return stubOf(env.GATE, domainOf(url));
}

/** One for each crawled site. Identical crawls share a run, anonymous ones are capped, and the latest are served again. */
export class TargetGate extends DurableObject<Env> {
  readonly #runs = new Map<string, Broadcast>();
  /** The anonymous crawls under way, each with the time by which it must have ended. */
  readonly #slots = new Map<string, number>();
  readonly #connections = new SharedConnections(settingsOf(this.env).SITELUME_CONNECTIONS);
  readonly #recent = new RecentRuns(this.ctx.storage);
  #admissions: Promise<unknown> = Promise.resolve();

  /** Requests are taken one at a time, so two that arrive together cannot both start a run. */
  listen(request: InstantRequest): Promise<Attempt<ReadableStream<Uint8Array>>> {
    const admission = this.#admissions.then(() => attempt(() => this.#admit(request)));
    this.#admissions = admission.catch(() => {});
    return admission;
  }

  async leave({ key, listener }: Pick<InstantRequest, "key" | "listener">): Promise<void> {
    await this.#admissions;
    this.#runs.get(key ?? listener)?.leave(listener);
  }

  /** A run that has just ended, unless it is the one that KV gave. */
  latest(key: string, mayRender: boolean, knownRun?: string): Cached | null {
    return this.#recent.read(key, [key, keyOfApp(key, mayRender)], knownRun);
  }

  override async alarm(): Promise<void> {
    await this.ctx.storage.deleteAll();
  }

  /** Also called by another site's gate, for a crawl that was redirected here. */
  takeSlot(holder: string): boolean {
    const { SITELUME_CRAWLS_PER_SITE, SITELUME_DEADLINE } = settingsOf(this.env);
    for (const [other, until] of this.#slots) if (until < Date.now()) this.#slots.delete(other);
    if (this.#slots.size >= SITELUME_CRAWLS_PER_SITE) return false;
    this.#slots.set(holder, Date.now() + SITELUME_DEADLINE * 1000);
    return true;
  }

  freeSlot(holder: string): void {
    this.#slots.delete(holder);
  }

  async #admit(request: InstantRequest): Promise<ReadableStream<Uint8Array>> {
    const { key, client, listener } = request;
    const shared = key ? this.#runs.get(key) : undefined;
    if (shared && !shared.signal.aborted) return shared.join(listener);

    if (client) {
      if (!this.takeSlot(listener)) throw tooBusy();
      const waitMs = await stubOf(this.env.LIMITER, client).admit();
      if (waitMs > 0) {
        this.freeSlot(listener);
        throw tooSoon("Your address crawled a moment ago.", waitMs);
      }
    }
    const broadcast = new Broadcast(key ? this.#recent.begin(listener) : undefined);
    this.#runs.set(key ?? listener, broadcast);
    this.ctx.waitUntil(this.#run(request, broadcast));
    return broadcast.join(listener);
  }

  async #run(request: InstantRequest, broadcast: Broadcast): Promise<void> {
    const { key, client, listener } = request;
    const artifacts = new Map<Id, Artifacts>();
    const store = new FrontierStore(artifacts);
    const guard = new MemoryGuard();
    try {
      for await (const event of this.#crawl(request, store, broadcast.signal, guard)) {
        broadcast.send(withArtifacts(event, artifacts));
        forgetLinks(event);
        guard.check(broadcast.bytes, store.size);
      }
      // The cache is written before the streams are closed, so that a listener's next request finds it.
      if (key && broadcast.log && !guard.wasCrowded) await this.#cache(key, request, store, broadcast.log);
    } catch (error) {
      if (client && !store.start) await stubOf(this.env.LIMITER, client).forgive();
      broadcast.send({ type: "error", ...problemOf(error) });
    } finally {
      if (this.#runs.get(key ?? listener) === broadcast) this.#runs.delete(key ?? listener);
      this.freeSlot(listener);
      guard.release();
      broadcast.close();
    }
  }

  async #cache(
    key: string,
    { options, mayRender, listener }: InstantRequest,
    store: MemoryStore,
    log: RunLog,
  ): Promise<void> {
    const pages = Array.from(store.nodes(), ({ id }) => store.content(id));
    const seconds = store.end && lifetimeSecondsOf(store.end.stop);
    // The next try may find a browser.
    if (!store.end || !seconds || pages.some((page) => page?.noBrowser)) return;
    const isApp =
      renderModeOf(options) === undefined && (pages[0]?.scripted || store.start?.options.render === "auto");
    const storedAs = isApp ? keyOfApp(key, mayRender) : key;
    await this.#recent.keep(key, storedAs, log, seconds * 1000);
    await writeCache(this.env.CACHE, storedAs, streamOf(log.soFar()), store.end.stop, listener);
  }

  async *#crawl(
    request: InstantRequest,
    store: MemoryStore,
    signal: AbortSignal,
    guard: MemoryGuard,
  ): AsyncGenerator<CrawlEvent> {
    const { target, options, client, listener } = request;
    const limits = instantLimits(settingsOf(this.env), options);
    // Someone is waiting for the answer, so a site that goes down is not waited for.
    const setup = {
      options,
      limits,
      transport: transportOf(this.env),
      shared: this.#connections,
      budget: BODY_BUDGET,
      browser: request.mayRender ? browserOf(this.env) : undefined,
      signal,
      outageMs: 0,
    };
    let host: DurableObjectStub<TargetGate> | undefined;
    const site = sourceAt(target, request.extent);
    // A start that redirects to another site needs a slot there too, before any event is sent.
    const open: Source["open"] = async (_, session) => {
      guard.watch(session);
      const events = await site.open(store, session);
      const [reached] = store.nodes();
      if (client && reached && domainOf(reached.url) !== domainOf(target.url))
        host = gateFor(this.env, reached.url);
      if (host && !(await host.takeSlot(listener))) throw tooBusy();
      return events;
    };
    try {
      yield* run(store, { ...site, open }, setup);
    } finally {
      await host?.freeSlot(listener);
    }
  }
}

/**
 * A crawl reads back only the links that tell of editions: those of its first pages, and any that offer a language.
 * All are in its events, of which listeners make the graph.
 */
class FrontierStore extends MemoryStore {
  override apply({ reading, ...commit }: Commit): void {
    const isKept = (link: Link): boolean =>
      this.nodeCount < PAGES_ASKED || languageOfferOf(link) !== undefined;
    super.apply({ ...commit, reading: reading && { ...reading, links: reading.links.filter(isKept) } });
  }
}

/** Moves a page's artifacts into its commit, since the events are all that is kept of an instant crawl. */
function withArtifacts(event: CrawlEvent, waiting: Map<Id, Artifacts>): CrawlEvent {
  if (event.type !== "commit" || !event.reading) return event;
  const artifacts = waiting.get(event.reading.id);
  waiting.delete(event.reading.id);
  return { ...event, artifacts };
}

function tooBusy(): Refusal {
  return tooSoon("Others are crawling this site right now.", BUSY_MS);
}
