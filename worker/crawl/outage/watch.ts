import { type Commit, destinationOf, type Store } from "../../model/store/crawl-data.ts";
import { isAsset, isSettled } from "../../model/store/entry.ts";
import { isPageType } from "../../model/store/page-types.ts";
import { isLoginPage, isShortPage, leadsElsewhere } from "../../model/store/pages/likeness.ts";
import { isGone } from "../../model/store/verdict.ts";
import { withoutQuery } from "../../model/url/scope.ts";
import type { Clock } from "../http/clock.ts";
import type { Session } from "../visit/session.ts";
import { halted, type Trail, type Visit, type VisitPolicy } from "../visit/visit.ts";
import { witnessPolicy } from "./ask-again.ts";
import { Hosts, type Sighting } from "./hosts.ts";
import { failureFor, lookOf } from "./look.ts";
import { isServerFault, type Outage, type OutageState } from "./outage.ts";
import { type Judgement, StandIns } from "./stand-ins.ts";

/** A session is too short to crawl with if this many logins in a row have opened no page. */
const MOST_LOGINS = 5;

/**
 * Watches a session's visits for a server that fails and for stand-ins. Nothing that a host gives while it is
 * down is recorded. A site's crawl then stops, and a list's goes on with its other hosts.
 */
export class OutageWatch {
  readonly session: Session;

  readonly #store: Store;
  readonly #hosts: Hosts;
  readonly #standIns: StandIns;
  readonly #delay: AnswerDelay;

  constructor(store: Store, session: Session, { lastGood }: OutageState) {
    this.session = session;
    this.#store = store;
    this.#hosts = new Hosts(store, session, lastGood);
    this.#standIns = new StandIns(store, session);
    this.#delay = new AnswerDelay(session.clock, session.options.concurrency);
  }

  get outage(): Outage | undefined {
    return this.#hosts.outage;
  }

  /** A list's witnesses are found again in its store, so only a site has one to remember. */
  get lastGood(): string | undefined {
    const { home } = this.#hosts;
    const latest = home && this.#hosts.at(home)?.latest;
    return latest === home ? undefined : latest;
  }

  readonly visit: Visit = async (url, policy) => {
    for (let tries = 0, inVain = 0; ; tries++) {
      const { logins, passed } = this.#standIns;
      this.#delay.asked();
      const trail = await this.#hosts.visit(url, tries > 0 ? { ...policy, steps: undefined } : policy);
      const sighting = this.#see(
        url,
        isPageForSitemap(trail, policy) ? await this.#asPage(url) : trail,
        policy,
      );
      this.#delay.answered();
      if (!sighting) return trail;

      if (isShortPage(sighting.look.page) && policy.wantedAs === "page") await this.#delay.wait();
      const judgement = await this.#standIns.judge(sighting, logins, tries > 0);
      // Once the session has ended, a doubt cannot be settled.
      if (judgement.is === "own")
        return this.session.interruption && this.#standIns.isDoubted(sighting) ? halted(url) : trail;

      for (const hop of [...trail.redirects, trail]) policy.steps?.delete(hop.url);
      inVain = this.#standIns.passed > passed ? 0 : inVain + 1;
      if (judgement.is !== "logged in" || inVain === MOST_LOGINS) return this.#inPlaceOf(sighting, judgement);
    }
  };

  /** Before another try: finds out whether the site is still down. A list's hosts are found out as they are asked. */
  async probe({ standIn, outage }: OutageState): Promise<void> {
    const url = standIn?.url ?? (outage && this.#hosts.home);
    if (!url || (await this.#hosts.isDown(url)) || !standIn) return;
    if (await this.#standIns.stillCovers(standIn))
      this.#hosts.wentDown(url, this.#standIns.outageOf(standIn));
  }

  /** Commits that mark the stand-ins which were recorded as pages before they were known. */
  *corrections(): Generator<Commit> {
    for (const { url, look, isTheRedirect } of this.#standIns.mistaken.splice(0)) {
      const asked = this.#store.find(url);
      const entry = isTheRedirect ? asked : asked && destinationOf(this.#store, asked).entry;
      if (!entry || !isSettled(entry) || entry.node === 0) continue;
      const reading = { id: entry.id, content: {}, links: [] };
      yield { entries: [{ ...entry, outcome: failureFor(look) }], reading };
    }
  }

  #asPage(url: string): Promise<Trail> {
    const policy = witnessPolicy(this.#store.start?.scope ?? null, this.session);
    return this.session.visit(url, { ...policy, renders: undefined });
  }

  #see(url: string, trail: Trail, { wantedAs = "page" }: VisitPolicy): Sighting | undefined {
    const { ending, page } = trail;
    const isPage = wantedAs === "page" || wantedAs === "listed";
    if (this.#hosts.home ? isPage && page : ending.kind === "response" && !isServerFault(ending))
      this.#hosts.answered(trail.url);

    const host = this.#store.start?.folder ? undefined : this.#hosts.at(url);
    const look = host && lookOf(trail, this.#store);
    if (!host || !look) return undefined;
    // The pages that only a sitemap names would be lost without a trace, so one that names none raises a doubt.
    const listsNothing = wantedAs === "sitemap" && !page?.links.length && !isGone(look);
    if (!isPage && !look.page && !look.to && !listsNothing) return undefined;
    // The variants of a page that name it as canonical are one address.
    const { canonical = url, scripted } = page?.content ?? {};
    const address = withoutQuery(canonical) === withoutQuery(url) ? canonical : url;
    const worked = isPage && look.page !== undefined && !isLoginPage(look.page);
    const sighting = { url, address, look, worked };
    const isOdd = isPage
      ? this.#standIns.isLoggedInAt(url) && leadsElsewhere(url, look)
      : (isAsset(wantedAs) || wantedAs === "probe") && look.page !== undefined && !scripted;
    this.#standIns.see(host, sighting, isOdd || (listsNothing && !scripted));
    return sighting;
  }

  #inPlaceOf({ url, look }: Sighting, { is, witness }: Judgement): Trail {
    const outage = witness ? this.#standIns.outageOf({ url: witness, look }) : undefined;
    // Among many hosts, one that begins to turn the crawler away is no reason to fail the whole check.
    if (!outage || !(outage.loggedOut || (is === "whole" && this.#hosts.isMain(url))))
      return { redirects: [], url, ending: failureFor(look) };
    this.#hosts.wentDown(url, outage);
    return halted(url);
  }
}

/** Read as a sitemap, a page has no look. */
function isPageForSitemap({ ending, page }: Trail, { wantedAs }: VisitPolicy): boolean {
  if (wantedAs !== "sitemap" || ending.kind !== "response" || page?.links.length) return false;
  return ending.status < 300 && isPageType(ending.type);
}

const LONGEST_DELAY_MS = 250;

/**
 * The first answer of a stand-in looks like any page, and a commit cannot be taken back. So an answer waits
 * until a few more have come, or no more are coming.
 */
class AnswerDelay {
  readonly #clock: Clock;
  readonly #length: number;
  readonly #waiting: { until: number; release(): void }[] = [];
  #underWay = 0;
  #answers = 0;

  constructor(clock: Clock, length: number) {
    this.#clock = clock;
    this.#length = length;
  }

  asked(): void {
    this.#underWay++;
  }

  answered(): void {
    this.#underWay--;
    this.#answers++;
    while (this.#waiting[0] && (this.#underWay === 0 || this.#waiting[0].until <= this.#answers))
      this.#waiting.shift()?.release();
  }

  async wait(): Promise<void> {
    if (this.#underWay === 0) return;
    let cancel = (): void => {};
    await new Promise<void>((release) => {
      this.#waiting.push({ until: this.#answers + this.#length, release });
      cancel = this.#clock.after(LONGEST_DELAY_MS, release);
    });
    cancel();
  }
}
