import type { CrawlData } from "../../model/store/crawl-data.ts";
import { type Entry, LIST } from "../../model/store/entry.ts";
import { describeOutcome, describeStatus, verdictOf } from "../../model/store/verdict.ts";
import { hostOf, isOnSite, type Scope } from "../../model/url/scope.ts";
import type { Session } from "../visit/session.ts";
import { halted, type Trail, type Visit, type VisitPolicy } from "../visit/visit.ts";
import { witnessPolicy } from "./ask-again.ts";
import { isAlike, type Look, lookAt, type Witness } from "./look.ts";
import { isServerFault, type Outage } from "./outage.ts";

const FOR_STATUS: Partial<VisitPolicy> = { purpose: () => "resource", renders: undefined };

/**
 * The hosts that can go down: a site's own, or those of a list that have answered. Any other has broken links.
 * A page that fails is told from a server that does by asking again for the first and the latest URL that worked.
 */
export class Hosts {
  /** The start page, unless this is a list. */
  readonly home: string | undefined;
  /** How the first of them went down. */
  outage: Outage | undefined;

  readonly #session: Session;
  readonly #scope: Scope | null;
  readonly #hosts = new Map<string, HostAnswers>();
  readonly #down = new Set<string>();
  /** By host: the probe under way. */
  readonly #probes = new Map<string, Promise<void>>();

  /** The witnesses of earlier tries come from the crawl's data. */
  constructor(data: CrawlData, session: Session, lastGood: string | undefined) {
    const [home] = data.nodes();
    this.home = home?.url;
    this.#session = session;
    this.#scope = data.start?.scope ?? null;
    if (home) this.#add(home.url);
    for (const entry of home ? [home, data.find(lastGood ?? home.url)] : data.entries()) {
      if (entry && (home || entry.id !== LIST)) this.#recall(entry, data);
    }
    // It may have answered without having been committed.
    if (lastGood) this.answered(lastGood);
  }

  at(url: string): HostAnswers | undefined {
    return this.#hosts.get(hostOf(url));
  }

  /** Whether the crawl is about this URL's host, and not about many of which it is one. */
  isMain(url: string): boolean {
    return this.home ? hostOf(url) === hostOf(this.home) : this.#hosts.size === 1;
  }

  answered(url: string): void {
    const host = this.at(url) ?? (!this.home || isOnSite(this.#scope, url) ? this.#add(url) : undefined);
    if (host) host.latest = url;
  }

  wentDown(url: string, outage: Outage): void {
    this.#down.add(hostOf(url));
    this.outage ??= this.home ? outage : { ...outage, reason: `${outage.reason} at ${hostOf(url)}` };
    if (this.home) this.#session.interrupt("outage");
  }

  /** A visit to a host that is down is halted, so that its URL stays in the queue. */
  readonly visit: Visit = async (url, policy) => {
    if (this.#down.has(hostOf(url))) return halted(url);
    const trail = await this.#session.visit(url, policy);
    if (!(await this.#troubleIn(trail))) return trail;
    if (await this.isDown(trail.url)) return halted(url);
    // A list tries its failures again at its end, and a crawl with a deadline has no time to wait for one page twice.
    const hasTimedOut = trail.ending.kind === "failure" && trail.ending.cause === "timeout";
    const isHurried = this.#session.limits.deadlineMs < Infinity && !this.#session.interruption;
    if (!this.home || (hasTimedOut && isHurried)) return trail;

    // The site may have come back between the failure and the probe, or have gone only just now.
    const second = await this.#session.visit(url, { ...policy, steps: undefined });
    return (await this.#troubleIn(second)) && (await this.isDown(second.url)) ? halted(url) : second;
  };

  /** Probes a URL's host. */
  async isDown(url: string): Promise<boolean> {
    const host = hostOf(url);
    if (!this.#probes.has(host) && !this.#down.has(host)) {
      const probe = this.#probe(url).finally(() => this.#probes.delete(host));
      this.#probes.set(host, probe);
    }
    await this.#probes.get(host);
    return this.#down.has(host);
  }

  #add(url: string): HostAnswers {
    const host = new HostAnswers(url);
    this.#hosts.set(hostOf(url), host);
    return host;
  }

  #recall({ id, url, outcome }: Entry, data: CrawlData): void {
    if (outcome.kind !== "response" || isServerFault(outcome)) return;
    this.answered(url);
    const host = this.at(url);
    const look = this.home || host?.first === url ? lookAt(outcome, data.content(id)) : undefined;
    if (look?.page) host?.addWitness({ url, look });
  }

  /**
   * A site is down if either witness fails, since a CDN may still be serving its start page. A list's URLs
   * are anyone's, and may fail by themselves, so its host is down only if both do.
   */
  async #probe(url: string): Promise<void> {
    const { first = url, latest = url } = this.at(url) ?? {};
    const forStatus = { ...witnessPolicy(this.#scope, this.#session), ...FOR_STATUS };
    let reason: string | undefined;
    for (const witness of new Set([first, latest])) {
      reason = await this.#troubleIn(await this.#session.visit(witness, forStatus));
      if (this.home ? reason : !reason) break;
    }
    if (reason) this.wentDown(url, { reason });
  }

  async #troubleIn({ url, ending }: Trail): Promise<string | undefined> {
    const { home } = this;
    if (!(home ? this.isMain(url) : this.at(url))) return undefined;
    if (ending.kind === "skipped" && ending.why === "robots") {
      const { errorStatus } = await this.#session.robots(url);
      return errorStatus ? `${describeStatus(errorStatus)} for robots.txt` : undefined;
    }
    if (ending.kind !== "response" && ending.kind !== "failure") return undefined;
    if (ending.kind === "response" && verdictOf(ending, this.#session.options.accept) === "ok")
      return undefined;
    return isServerFault(ending) || (home && ending.status === 429) ? describeOutcome(ending) : undefined;
  }
}

const RECENT_ANSWERS = 32;
const MOST_FOLDERS = 500;
/** This many recent addresses that give one answer raise a doubt. After a false alarm it takes more. */
const MANY = { atFirst: 3, again: 8 };

/** One answer of a host. */
export interface Sighting extends Witness {
  /** Equal for the variants of one page. */
  address: string;
  /** It may serve as a witness. */
  worked: boolean;
  /** A witness has been asked about it. */
  isTried?: boolean;
  /** It has gone on to be recorded as it is. */
  isPassed?: boolean;
}

/** What one host has answered: enough to see that it begins to repeat itself, and to know what to ask it again. */
export class HostAnswers {
  /** The first and the latest URL that it answered, which tell whether it is up at all. */
  readonly first: string;
  latest: string;

  readonly #recent: Sighting[] = [];
  /** The first page that worked in each folder. */
  readonly #folders = new Map<string, Witness>();

  constructor(first: string) {
    this.first = first;
    this.latest = first;
  }

  add(sighting: Sighting): void {
    if (this.#recent.push(sighting) > RECENT_ANSWERS) this.#recent.shift();
    if (sighting.worked) this.addWitness(sighting);
  }

  addWitness(witness: Witness): void {
    const folder = witness.url.slice(0, witness.url.lastIndexOf("/"));
    if (this.#folders.size < MOST_FOLDERS && !this.#folders.has(folder)) this.#folders.set(folder, witness);
  }

  /** The recent answers with this look that nobody has asked about, if they are enough to raise a doubt. */
  doubted(look: Look, isOdd: boolean): Sighting[] {
    const alike = this.#recent.filter((sighting) => isAlike(sighting.look, look));
    const open = alike.filter(({ isTried }) => !isTried);
    const many = open.length < alike.length ? MANY.again : MANY.atFirst;
    return isOdd || (open.length >= many && new Set(open.map(({ address }) => address)).size >= many)
      ? open
      : [];
  }

  wasDoubted(look: Look): boolean {
    return this.#recent.some((sighting) => sighting.isTried && isAlike(sighting.look, look));
  }

  /** Of the pages that looked otherwise: the latest of those nearest to an address, and the earliest of all. */
  witnessesFor({ url, look }: Witness): { nearest: Witness; earliest: Witness } | undefined {
    const pages = [...this.#folders.values(), ...this.#recent.filter(({ worked }) => worked)];
    const [earliest, ...others] = pages.filter((page) => !isAlike(page.look, look));
    if (!earliest) return undefined;
    const nearness = (page: Witness): number => sharedLength(page.url, url);
    const nearest = others.reduce((best, page) => (nearness(page) >= nearness(best) ? page : best), earliest);
    return { nearest, earliest };
  }
}

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}
