import type { CrawlData } from "../../model/store/crawl-data.ts";
import { destinationOf } from "../../model/store/destination.ts";
import { describeOutcome } from "../../model/store/verdict.ts";
import { HALTED } from "../http/client.ts";
import { afterOutage, isServerFault, type OutageState, probePolicy } from "./outage.ts";
import type { Session } from "./session.ts";
import type { Visit } from "./visit.ts";

/** A list needs this many URLs before the failure of all of them is taken for an outage. */
const LEAST_FOR_OUTAGE = 3;

interface Host {
  /** The first and the latest URL that it answered. */
  first: string;
  latest: string;
  /** The probe under way. One that finds the host down for good is kept. */
  probe?: Promise<"up" | "back" | "down">;
}

/**
 * Tells a list's broken links from a host that goes down. A host that never answered has broken links.
 * One that now fails on URLs which it has answered is down: its URLs wait for it, and stay unchecked
 * if it does not return. The other hosts are checked all the same.
 */
export class ListOutageWatch {
  /** The first host that stayed down, and how it failed. */
  reason: string | undefined;

  readonly #session: Session;
  readonly #patienceMs: number;
  readonly #hosts = new Map<string, Host>();

  constructor(session: Session, patienceMs: number) {
    this.#session = session;
    this.#patienceMs = patienceMs;
  }

  readonly visit: Visit = async (url, policy) => {
    const halted = { redirects: [], url, ending: HALTED };
    if ((await this.#hosts.get(new URL(url).origin)?.probe) === "down") return halted;

    const trail = await this.#session.visit(url, policy);
    const { ending } = trail;
    if (ending.kind !== "response" && ending.kind !== "failure") return trail;
    const { origin } = new URL(trail.url);
    const host = this.#hosts.get(origin);
    if (!isServerFault(ending)) {
      if (host) host.latest = trail.url;
      else this.#hosts.set(origin, { first: trail.url, latest: trail.url });
      return trail;
    }
    if (!host) return trail;

    host.probe ??= this.#waitFor(host);
    const state = await host.probe;
    if (state === "down" || this.#session.interruption) return halted;
    // A host that keeps coming and going could hold a URL for ever, so the second answer stands.
    return state === "back" ? this.#session.visit(url, { ...policy, steps: undefined }) : trail;
  };

  async #waitFor(host: Host): Promise<"up" | "back" | "down"> {
    const { clock } = this.#session;
    let state: OutageState | undefined = {};
    for (let fault = await this.#ask(host); fault; fault = await this.#ask(host)) {
      state = afterOutage(state, fault, clock.now(), this.#patienceMs);
      if (!state?.outage) {
        this.reason ??= `${fault} at ${new URL(host.first).host}`;
        return "down";
      }
      const { since, until } = state.outage;
      await this.#session.sleep(Math.max(Math.min(until, since + this.#patienceMs) - clock.now(), 0));
    }
    host.probe = undefined;
    return state.outage ? "back" : "up";
  }

  /** How the host fails, unless it still answers one of the two URLs. */
  async #ask({ first, latest }: Host): Promise<string | undefined> {
    let fault: string | undefined;
    for (const url of new Set([latest, first])) {
      const { ending } = await this.#session.visit(url, probePolicy(false));
      if (ending.kind !== "response" && ending.kind !== "failure") return undefined;
      if (!isServerFault(ending)) return undefined;
      fault = describeOutcome(ending);
    }
    return fault;
  }
}

/** If no URL of a list was answered, a scan takes an outage for likelier than that every link broke. Returns the reason. */
export function outageOfList(data: CrawlData): string | undefined {
  const reasons: string[] = [];
  for (const entry of data.entries()) {
    if (entry.kind !== "listed") continue;
    const { outcome } = destinationOf(data, entry);
    if (outcome.kind === "response" && !isServerFault(outcome)) return undefined;
    reasons.push(describeOutcome(outcome));
  }
  return reasons.length >= LEAST_FOR_OUTAGE ? `None of the list's URLs answered: ${reasons[0]}.` : undefined;
}
