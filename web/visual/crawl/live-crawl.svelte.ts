import { type Graph, toGraph } from "../../../worker/model/graph/graph.ts";
import { projectLazily } from "../../../worker/model/graph/project.ts";
import { type BareStart, bareStartOf } from "../../../worker/model/graph/start-notes.ts";
import type { Problem } from "../../../worker/model/problem.ts";
import { DEFAULT_RULES } from "../../../worker/model/rules/defaults.ts";
import { applyRules, deadEndsOf, type RuleRun } from "../../../worker/model/rules/run.ts";
import { type CrawlData, FORMAT_VERSION } from "../../../worker/model/store/crawl-data.ts";
import { indexCrawl } from "../../../worker/model/store/crawl-index.ts";
import {
  type CrawlEvent,
  type Progress,
  parseEvent,
  readLines,
  replay,
} from "../../../worker/model/store/events.ts";
import { MemoryStore } from "../../../worker/model/store/memory-store.ts";
import { afterHost } from "../../../worker/model/url/scope.ts";
import { atOnce } from "../../../worker/model/work.ts";
import { request } from "../../services/api.ts";

/**
 * Building the graph from the events takes longer as it grows. After each build we rest for four times
 * as long as it took, and for at least 150 ms, so that the page stays responsive.
 */
const LEAST_REST_MS = 150;
const REST_PER_WORK = 4;

const CUT_OFF: Problem = {
  status: 0,
  title: "The crawl was cut off",
  detail: "The connection to sitelume was lost before the crawl ended. Try again.",
};

const OUTDATED: Problem = {
  status: 0,
  title: "sitelume has been updated",
  detail: "Its server now speaks a newer format than this page. Reload the page.",
};

/** One crawl's stream of events, as a graph that grows. */
export class LiveCrawl {
  /** Null until there is a page to show. */
  graph: Graph | null = $state.raw(null);
  progress: Progress | null = $state.raw(null);
  problem: Problem | null = $state.raw(null);
  /** Set if the start is no page. Only for a home page can the pages of a sitemap make up for that. */
  bareStart: BareStart | undefined = $state.raw();
  running = $state(true);
  /** While paused, the crawl goes on but `graph` is not updated. */
  paused = $state(false);

  readonly #store = new MemoryStore();
  readonly #controller = new AbortController();
  readonly #startedAt = performance.now();
  #endedAt: number | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #restMs = 0;
  #rules = DEFAULT_RULES;
  /** The rules' findings with their suggestions, once the crawl has ended. */
  #finalRun: RuleRun | undefined;

  constructor(events: Request) {
    void this.#run(events);
  }

  get data(): CrawlData {
    return this.#store;
  }

  togglePause(): void {
    this.paused = !this.paused;
    this.#publish();
  }

  /** Ends the crawl and keeps what there is. */
  stop(): void {
    this.paused = false;
    this.#end(null);
  }

  /** Ends the crawl when nobody will look at it again. */
  discard(): void {
    this.#controller.abort();
    clearTimeout(this.#timer);
  }

  async #run(events: Request): Promise<void> {
    const { signal } = this.#controller;
    const { value: response, problem = CUT_OFF } = await request(events, { signal });
    try {
      for await (const line of response?.body ? readLines(response.body) : []) {
        const event = line ? parseEvent(line) : undefined;
        if (event?.type === "start" && event.options.rules) await this.#loadRules(event.options.rules);
        if (signal.aborted) break;
        if (event) this.#take(event);
      }
      if (this.#store.end && !signal.aborted) await this.#suggest();
    } catch {
      // A broken connection is reported below, like any stream that lacks its `end` event.
    }
    if (!signal.aborted) this.#end(this.#store.end ? null : problem);
  }

  async #loadRules(names: string[]): Promise<void> {
    const { selectRules } = await import("../../../worker/model/rules/table.ts");
    this.#rules = selectRules(names);
  }

  #applyRules(): RuleRun {
    return atOnce(applyRules(atOnce(indexCrawl(this.#store)), this.#rules));
  }

  async #suggest(): Promise<void> {
    this.#finalRun = this.#applyRules();
    const deadEnds = deadEndsOf(this.#finalRun);
    if (deadEnds.length === 0) return;
    const { suggestTargets } = await import("../../../worker/model/mending/suggest.ts");
    atOnce(suggestTargets(this.#finalRun.index, deadEnds));
  }

  #take(event: CrawlEvent): void {
    if (event.type === "error") this.#end(event);
    else if (event.type === "start" && event.version !== FORMAT_VERSION) this.#end(OUTDATED);
    else if (event.type === "progress") this.progress = event;
    else {
      replay(this.#store, event);
      this.#timer ??= setTimeout(() => this.#publish(), this.#restMs);
    }
  }

  #end(problem: Problem | null): void {
    this.discard();
    this.#endedAt ??= performance.now();
    this.problem = problem;
    this.running = false;
    this.paused &&= this.graph !== null;
    this.#publish();
  }

  #publish(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.paused || this.#store.nodeCount === 0) return;
    const began = performance.now();
    const graph = toGraph(projectLazily(this.#finalRun ?? this.#applyRules()));
    if (!this.#store.end) graph.graph.ms = Math.round((this.#endedAt ?? began) - this.#startedAt);
    this.graph = graph;
    this.#restMs = Math.max(LEAST_REST_MS, REST_PER_WORK * (performance.now() - began));

    const bare = bareStartOf(this.#store);
    const isHome = bare !== undefined && afterHost(bare.url) === "/";
    this.bareStart = isHome && graph.nodes.length > 1 ? undefined : bare;
    if (bare && !isHome && this.running) this.stop();
  }
}
