import { hostOf } from "../../../model/url/scope.ts";
import { type Client, HALTED, type Reply, type Request } from "../client.ts";
import type { Clock, Halt } from "../clock.ts";
import { HostPace, type PacePolicy } from "./host-pace.ts";

interface Waiter {
  request: Request;
  resolve(reply: Reply | Promise<Reply>): void;
}

interface Host {
  pace: HostPace;
  waiters: Waiter[];
  cancelTimer?: () => void;
}

/** Gives each host a queue of its own, so a slow one holds up no other, and shares connections in turn. */
export class Pacer {
  readonly #hosts = new Map<string, Host>();
  /** Hosts that could start a request if there were a connection, longest waiting first. */
  readonly #readyHosts = new Set<Host>();
  readonly #client: Client;
  readonly #policy: PacePolicy;
  readonly #clock: Clock;
  readonly #halt: Halt;
  #active = 0;

  constructor(client: Client, policy: PacePolicy, clock: Clock, halt: Halt) {
    this.#client = client;
    this.#policy = policy;
    this.#clock = clock;
    this.#halt = halt;
    halt.listen(() => {
      for (const host of this.#hosts.values()) this.#answerAll(host, HALTED);
    });
  }

  readonly send: Client = (request) => {
    if (this.#halt.halted) return Promise.resolve(HALTED);
    const host = this.#hostOf(request.url);
    return new Promise((resolve) => {
      if (request.urgent) host.waiters.unshift({ request, resolve });
      else host.waiters.push({ request, resolve });
      this.#dispatch(host);
    });
  };

  /** Leaves at least this long between requests to a URL's host from now on. */
  slowDown(url: string, intervalMs: number): void {
    const { pace } = this.#hostOf(url);
    pace.intervalMs = Math.max(pace.intervalMs, intervalMs);
  }

  #hostOf(url: string): Host {
    const name = hostOf(url);
    const host = this.#hosts.get(name) ?? { pace: new HostPace(this.#policy), waiters: [] };
    this.#hosts.set(name, host);
    return host;
  }

  /** Starts as many of a host's waiting requests as its pace and the free connections allow. */
  #dispatch(host: Host): void {
    const { pace, waiters } = host;
    while (waiters.length > 0) {
      const now = this.#clock.now();
      const standing = pace.standingReply(now);
      if (standing) this.#answerAll(host, standing);
      else if (!pace.hasSlot || host.cancelTimer) break;
      else if (now < pace.readyAt) this.#dispatchLater(host, pace.readyAt - now);
      else if (this.#active < this.#policy.connections) this.#start(host, now);
      else {
        this.#readyHosts.add(host);
        break;
      }
    }
  }

  #dispatchLater(host: Host, ms: number): void {
    host.cancelTimer = this.#clock.after(Math.ceil(ms), () => {
      host.cancelTimer = undefined;
      this.#dispatch(host);
    });
  }

  #start(host: Host, now: number): void {
    const waiter = host.waiters.shift();
    this.#active++;
    host.pace.start(now);
    waiter?.resolve(this.#run(host, waiter.request));
  }

  async #run(host: Host, request: Request): Promise<Reply> {
    let reply: Reply = HALTED;
    try {
      reply = await this.#client(request);
      return reply;
    } finally {
      this.#active--;
      host.pace.finish(reply, this.#clock.now());
      // This host joins the end of the line, so that the freed connection goes to one that has waited longer.
      this.#readyHosts.add(host);
      for (const next of this.#readyHosts) {
        if (this.#active >= this.#policy.connections) break;
        this.#readyHosts.delete(next);
        this.#dispatch(next);
      }
    }
  }

  #answerAll(host: Host, reply: Reply): void {
    host.cancelTimer?.();
    host.cancelTimer = undefined;
    for (const { resolve } of host.waiters.splice(0)) resolve(reply);
  }
}
