import type { CrawlData } from "../../model/store/crawl-data.ts";
import { isLoginPage, leadsToLogin } from "../../model/store/pages/likeness.ts";
import { hostOf, withoutQuery } from "../../model/url/scope.ts";
import { LoginRenewal } from "../login/log-in.ts";
import { hasCredentials } from "../visit/secrets.ts";
import type { Session } from "../visit/session.ts";
import type { VisitPolicy } from "../visit/visit.ts";
import { PROBE, witnessPolicy } from "./ask-again.ts";
import type { HostAnswers, Sighting } from "./hosts.ts";
import { describeLook, isAlike, isRefusal, type Look, lookOf, type Witness } from "./look.ts";
import type { Outage } from "./outage.ts";

/**
 * What an answer is: the address's `own`, out of date since the crawl has `logged in` again, or a stand-in
 * for a `part` of the site or for the `whole`. `witness` is the page that worked and now gives it too.
 */
export interface Judgement {
  is: "own" | "logged in" | "part" | "whole";
  witness?: string;
}

const OWN: Judgement = { is: "own" };
const LOGGED_IN: Judgement = { is: "logged in" };

/**
 * Knows a stand-in, such as a maintenance or a login page, by evidence: many addresses begin to give one
 * answer, and a page that worked now gives it too. Pages that an owner redirects to one place fail the second test.
 */
export class StandIns {
  /** Answers that were passed before the evidence was in. One that redirects may be the stand-in, or end at it. */
  readonly mistaken: (Witness & { isTheRedirect: boolean })[] = [];
  /** How many answers have been taken for their addresses' own. */
  passed = 0;

  readonly #data: CrawlData;
  readonly #session: Session;
  readonly #login: LoginRenewal;
  readonly #policy: VisitPolicy;
  readonly #hasCredentials: boolean;
  /** The doubts that are being settled, and those that proved right. */
  readonly #trials = new Set<{ host: HostAnswers; look: Look; judgement: Promise<Judgement> }>();
  readonly #judgements = new WeakMap<Sighting, Promise<Judgement>>();
  /** What the site gave when the session last ended. */
  #loggedOut: Look | undefined;
  /** A login did not open the last page that asked for one, so that page wants other rights. */
  #isLoginInVain = false;

  constructor(data: CrawlData, session: Session) {
    this.#data = data;
    this.#session = session;
    this.#login = new LoginRenewal(session);
    this.#policy = witnessPolicy(data.start?.scope ?? null, session);
    this.#hasCredentials = hasCredentials(session.options);
  }

  get logins(): number {
    return this.#login.count;
  }

  /** Takes note of an answer. One that `isOdd` raises a doubt by itself, as a page in an image's place does. */
  see(host: HostAnswers, sighting: Sighting, isOdd: boolean): void {
    const { look } = sighting;
    host.add(sighting);
    for (const trial of this.#trials) {
      if (trial.host !== host || !isAlike(trial.look, look)) continue;
      // The witness was asked before this answer came, so a later doubt may still be about it.
      if (!isDestination(sighting, trial.look)) this.#judgements.set(sighting, trial.judgement);
      return;
    }

    const isNews = (isOdd || isLoginPage(look.page)) && !host.wasDoubted(look);
    // The probe is requested after the last page, so it is the last chance to notice a stand-in.
    const doubted = host.doubted(
      look,
      isNews || (isOdd && sighting.url.endsWith(PROBE)) || this.#isLockedOut(sighting),
    );
    if (doubted.length === 0) return;
    const members = doubted.filter((one) => !isDestination(one, look));
    const judgement = this.#try(host, sighting).then((settled) => {
      if (settled.is === "own" || settled.is === "logged in") this.#trials.delete(trial);
      for (const one of settled.is === "own" ? [] : members.filter(({ isPassed }) => isPassed))
        this.mistaken.push({ ...one, isTheRedirect: one.look.to === look.to });
      return settled;
    });
    const trial = { host, look, judgement };
    this.#trials.add(trial);
    for (const one of doubted) one.isTried = true;
    for (const one of members) this.#judgements.set(one, judgement);
  }

  /** `logins` is how many there had been when the visit began, and `isRetry` says that one led to this visit. */
  async judge(sighting: Sighting, logins: number, isRetry: boolean): Promise<Judgement> {
    const judgement = (await this.#judgements.get(sighting)) ?? OWN;
    if (logins < this.#login.count && isAlike(this.#loggedOut, sighting.look)) return LOGGED_IN;
    // The user gave a way in, so a page that it does not open is one that the check could not see.
    if (judgement.is === "own" && this.#isLockedOut(sighting)) return { is: "part" };
    sighting.isPassed = judgement.is === "own";
    if (sighting.isPassed) this.passed++;
    if (sighting.isPassed && isRetry) this.#isLoginInVain = false;
    return judgement;
  }

  isDoubted(sighting: Sighting): boolean {
    return this.#judgements.has(sighting);
  }

  outageOf(standIn: Witness): Outage {
    const reason = `pages that worked now ${describeLook(standIn.look)}`;
    const asksToLogIn = isLoginPage(standIn.look.page) || standIn.look.status === 401;
    if (!asksToLogIn || !this.isLoggedInAt(standIn.url)) return { reason, standIn };
    const failure = this.#login.failure?.replace(/\.$/, "");
    return { reason: failure ? `${reason}. ${failure}` : reason, standIn, loggedOut: true };
  }

  /** Whether a page that worked now has this look, even after a new login. */
  async stillCovers({ url, look }: Witness): Promise<boolean> {
    return (await this.#gives(url, look)) && !(await this.#opensAfterLogin(url, look));
  }

  async #try(host: HostAnswers, suspect: Sighting): Promise<Judgement> {
    const { look } = suspect;
    const { nearest, earliest } = host.witnessesFor(suspect) ?? {};
    if (nearest && earliest && (await this.#gives(nearest.url, look, nearest.look))) {
      if (await this.#opensAfterLogin(nearest.url, look)) return LOGGED_IN;
      if (earliest === nearest || (await this.#gives(earliest.url, look, earliest.look)))
        return { is: "whole", witness: earliest.url };
      // One section may really be closed or deleted while the crawl runs, and its statuses say so themselves.
      return isRefusal(look) ? OWN : { is: "part", witness: nearest.url };
    }
    // The pages so far may all be public, so that none of them can tell whether the session is over.
    if (!this.#isLockedOut(suspect) || this.#isLoginInVain) return OWN;
    this.#isLoginInVain = true;
    return (await this.#renew(suspect.url, look)) ? LOGGED_IN : OWN;
  }

  async #gives(url: string, look: Look, before?: Look): Promise<boolean> {
    const now = lookOf(await this.#session.visit(url, this.#policy), this.#data);
    return isAlike(now, look) && !isAlike(now, before);
  }

  async #opensAfterLogin(url: string, look: Look): Promise<boolean> {
    return (await this.#renew(url, look)) && !(await this.#gives(url, look));
  }

  #renew(url: string, look: Look): Promise<boolean> {
    this.#loggedOut = look;
    return this.#login.renew(url);
  }

  isLoggedInAt(url: string): boolean {
    return this.#hasCredentials && hostOf(url) === hostOf(this.#session.origin ?? "");
  }

  #isLockedOut({ url, look }: Witness): boolean {
    return this.isLoggedInAt(url) && leadsToLogin(url, look);
  }
}

/** A page to which others redirect is its own address's page, even if it stands in for them. */
function isDestination({ url, look }: Witness, standIn: Look): boolean {
  return look.to === undefined && withoutQuery(url) === standIn.to;
}
