import type { Analyser } from "../analyse/analyser.ts";
import { type Claim, type Client, HALTED } from "../http/client.ts";
import { type Clock, Halt, inTurns, SYSTEM_CLOCK, sleep, WaitingClock } from "../http/clock.ts";
import { Cookies, withCookies } from "../http/cookies.ts";
import { exchange } from "../http/exchange.ts";
import { confirmed, identified } from "../http/identity.ts";
import type { SharedConnections } from "../http/pace/connections.ts";
import type { MemoryBudget } from "../http/pace/memory-budget.ts";
import { Pacer } from "../http/pace/pacer.ts";
import { retried } from "../http/pace/retry.ts";
import type { Transport } from "../http/transport.ts";
import type { Limits } from "../options/limits.ts";
import { type Options, renderModeOf } from "../options/options.ts";
import { splitRemap } from "../options/values.ts";
import type { BrowserLauncher } from "../render/browser/socket.ts";
import { RenderStage } from "../render/render-stage.ts";
import { type AnalysisScheduler, type PageCache, pipelineFor } from "./pipeline.ts";
import { fetchRobots, type Robots } from "./robots.ts";
import { scriptClient } from "./script-client.ts";
import { type Visit, type Visitor, visit } from "./visit.ts";

/** Everything that a crawl takes from its surroundings. */
export interface Setup {
  options: Options;
  limits: Limits;
  transport: Transport;
  /** The only origin that gets the options' headers, cookies and password. */
  origin?: string;
  /** A login form may send the password only to the start's origin, and not to the rest of its domain. */
  confinesLogin?: boolean;
  /** Cancels the crawl. */
  signal?: AbortSignal;
  clock?: Clock;
  /** Needed where other crawls use the same connections. */
  shared?: SharedConnections;
  /** Needed where other crawls use the same memory. */
  budget?: MemoryBudget;
  cookies?: Cookies;
  /** When the crawl began, if that was in an earlier session. */
  beganAt?: number;
  /** How long `run()` waits for a site that goes down. Without it, outages are not watched for. */
  outageMs?: number;
  /** They run after those that the options ask for. */
  analysers?: Analyser[];
  pageCache?: PageCache;
  /** Menus only shape the sections, so a crawl that is made for its findings need not read them. */
  skipsMenus?: boolean;
  /** Lets a driver answer some visits from what it already knows. */
  aroundVisit?: (visit: Visit) => Visit;
  /** Without it, no scripts are run. */
  browser?: BrowserLauncher;
  /** Lets a host that has other work to do put off the analysis of a page. */
  throttle?: AnalysisScheduler;
  /** Sends requests without pacing or retries, since a walk measures failures and does not work around them. */
  sampling?: boolean;
}

export type Interruption = "cancelled" | "deadline" | "requests" | "outage";

/** One crawl's connection to the web: its pace, cookies, robots.txt files, budget and deadline. */
export class Session {
  readonly options: Options;
  readonly limits: Limits;
  readonly clock: Clock;
  readonly cookies: Cookies;
  readonly beganAt: number;
  readonly origin: string | undefined;
  readonly confinesLogin: boolean;
  readonly remap: (url: string) => string;
  readonly visit: Visit;
  readonly scripts: RenderStage;
  /** Why requests are no longer answered. */
  interruption: Interruption | undefined;
  requests = 0;

  readonly #halt = new Halt();
  readonly #robots = new Map<string, Promise<Robots>>();
  readonly #pacer: Pacer;
  readonly #client: Client;

  constructor(setup: Setup) {
    const { options, limits, transport, origin, signal, shared, budget, sampling, analysers = [] } = setup;
    const { clock = SYSTEM_CLOCK, cookies = new Cookies(), throttle = (_, analysis) => analysis() } = setup;
    this.options = options;
    this.limits = limits;
    this.clock = clock;
    this.cookies = cookies;
    this.origin = origin;
    this.confinesLogin = setup.confinesLogin ?? false;
    this.beganAt = setup.beganAt ?? clock.now();
    this.remap = remapper(options.remap);

    const halt = this.#halt;
    const { concurrency, retries, rate } = options;
    const { connections, longestWaitMs } = limits;
    const timeoutMs = options.timeout * 1000;
    const waiting = new WaitingClock(clock);
    const { pageCache: cache, skipsMenus } = setup;
    const sent = this.#budgeted(exchange(transport, timeoutMs, waiting, halt));
    const bare = cache?.around(sent) ?? sent;
    const dressed = identified(withCookies(shared?.limit(bare, halt) ?? bare, cookies), options, origin);
    const intervalMs = rate ? 1000 / rate : 0;
    this.#pacer = new Pacer(dressed, { concurrency, intervalMs, connections, longestWaitMs }, clock, halt);
    const patienceMs = timeoutMs + longestWaitMs;
    this.#client = retried(this.#pacer.send, { retries, longestWaitMs, patienceMs }, clock, halt);

    // Time spent on one page must not count as the time that another page's server took.
    const schedule: AnalysisScheduler = (html, analysis) =>
      waiting.stoppedFor(() => throttle(html, analysis));
    const robots = (url: string): Promise<Robots> => this.robots(url);
    const { browser: launch } = setup;
    const client = scriptClient(this.#client, options, { robots, remap: this.remap });
    const { bodyBytes } = limits;
    this.scripts = new RenderStage(
      renderModeOf(options),
      launch && { launch, client, cookies, options, bodyBytes, clock, halt },
    );
    const visitor: Visitor = {
      client: sampling ? dressed : confirmed(this.#client),
      robots,
      scripts: this.scripts,
      remap: this.remap,
      pause: inTurns(),
      claim: () => budget && this.claim(budget),
      pipeline: { ...pipelineFor(options, limits, analysers, schedule), cache, skipsMenus },
    };
    const ask: Visit = (url, policy) => visit(visitor, url, policy);
    this.visit = setup.aroundVisit?.(ask) ?? ask;

    const cancel = (): void => this.interrupt("cancelled");
    signal?.addEventListener("abort", cancel);
    halt.listen(() => signal?.removeEventListener("abort", cancel));
    this.interruptAfter(limits.deadlineMs);
    if (signal?.aborted) cancel();
  }

  /** The rules for a URL's origin, fetched once. */
  robots(url: string): Promise<Robots> {
    const origin = url.slice(0, url.indexOf("/", "https://".length));
    let robots = this.#robots.get(origin);
    if (!robots) {
      robots = fetchRobots(this.#client, origin).then((rules) => {
        this.#pacer.slowDown(url, rules.delayMs);
        return rules;
      });
      this.#robots.set(origin, robots);
    }
    return robots;
  }

  /** Any wait for it ends if the session does. */
  claim(budget: MemoryBudget): Claim {
    return budget.claim(this.clock, this.#halt);
  }

  /** Ends early if the session does. */
  sleep(ms: number): Promise<void> {
    return sleep(this.clock, this.#halt, ms);
  }

  /** Aborts what is under way, and refuses what comes. Every session must end with this. */
  interrupt(why: Interruption): void {
    this.interruption ??= why;
    this.#halt.halt();
  }

  interruptAfter(ms: number): void {
    if (!this.#halt.halted) this.#halt.listen(this.clock.after(ms, () => this.interrupt("deadline")));
  }

  /** Requests under way when the budget runs out still finish. The platform's own budget may run out first. */
  #budgeted(client: Client): Client {
    const spent = (): typeof HALTED => {
      this.interruption ??= "requests";
      return HALTED;
    };
    return async (request) => {
      if (this.requests >= this.limits.requests) return spent();
      this.requests++;
      const reply = await client(request);
      return reply.kind === "failure" && reply.reason === "subrequests" ? spent() : reply;
    };
  }
}

/** The first rule whose old address is a whole-segment prefix of the URL applies. */
function remapper(rules: string[]): (url: string) => string {
  const pairs = rules.map(splitRemap).filter((pair) => pair !== undefined);
  return (url) => {
    for (const [from, to] of pairs) {
      const rest = url.startsWith(from) ? url.slice(from.length) : undefined;
      if (rest !== undefined && /^([/?]|$)/.test(rest)) return new URL(to + rest).href;
    }
    return url;
  };
}
