// Some links do something when they are requested. They fill a cart, delete a comment or end the session,
// after which every page is the login page. What a link declares counts first, then what the site
// vouches for, and words last.

import { type Entry, type EntryKind, isAsset, type Skipped } from "../../model/store/entry.ts";
import { afterHost } from "../../model/url/scope.ts";
import { type Act, addressActs, isFile, type Stakes } from "../actions/address-acts.ts";
import { textActs } from "../actions/text-acts.ts";
import type { FoundLink } from "../parse/found-links.ts";
import { type Credentials, hasCredentials, redactor } from "./secrets.ts";

const ACS_REGISTER = /^\/register($|[/?])/;

const MOST_REMEMBERED = 2000;

/** Why a link is not followed. One that a script sends by another `method` says nothing of a GET for its URL. */
export type LinkAct = Act | "method";

interface Setting {
  /** A walk keeps its session without credentials too, since its walkers may be given one. */
  keepsSession?: boolean;
  /** No request for a folder's file can act, whatever its words say. */
  isInert?: (url: string) => boolean;
}

/** Tells what the requests of one crawl or walk would do. */
export class Actions {
  /** Whether there is a session to lose. */
  readonly hasSession: boolean;
  readonly #isAcs: boolean;
  readonly #isOnSite: (url: string) => boolean;
  readonly #isInert: (url: string) => boolean;
  readonly #stakes: (url: string) => Stakes;
  /** Every page names the same images, scripts and outside links again. */
  readonly #byUrl = new Map<string, Act | false>();

  constructor(options: Credentials, isOnSite: (url: string) => boolean, setting: Setting = {}) {
    const { keepsSession = false, isInert = () => false } = setting;
    this.#isInert = isInert;
    const isLoggedIn = hasCredentials(options);
    this.hasSession = isLoggedIn || keepsSession;
    this.#isAcs = options.loginAcs === true;
    this.#isOnSite = isOnSite;
    // A login on another host may end the session there.
    this.#stakes = (url) => ({
      hasSession: this.hasSession,
      isTrusted: isLoggedIn && isOnSite(url),
    });
  }

  /** What its address says of a URL that is wanted in this way. */
  ofUrl(url: string, kind: EntryKind = "page"): Act | undefined {
    // What a page loads may well be called `logout.js` or `like/1.png`.
    if ((isAsset(kind) || kind === "other") && isFile(url)) return undefined;
    if (this.#isInert(url)) return undefined;
    let act = this.#byUrl.get(url);
    if (act === undefined) {
      const leavesAcs = this.#isAcs && ACS_REGISTER.test(afterHost(url));
      act = leavesAcs ? "logout" : (addressActs(url, this.#stakes(url)) ?? false);
      if (this.#byUrl.size >= MOST_REMEMBERED) this.#byUrl.clear();
      this.#byUrl.set(url, act);
    }
    return act || undefined;
  }

  /** Whether a URL is left alone. One that `isVouchedFor`, as by a sitemap, is only if it logs out. */
  forbids(url: string, kind: EntryKind, isVouchedFor: boolean): boolean {
    const act = this.ofUrl(url, kind);
    return isVouchedFor ? act === "logout" : act !== undefined;
  }

  /** Those of a page's links that act, by what they declare or say. An icon does what the words beside it say. */
  among(links: FoundLink[]): Map<FoundLink, LinkAct> {
    const acts = new Map<FoundLink, LinkAct>();
    const byUrl = new Map<string, Act>();
    for (const link of links) {
      const act = link.kind === "page" && !link.invalid ? this.#ofLink(link) : undefined;
      if (act) acts.set(link, act);
      if (act && act !== "method" && byUrl.get(link.url) !== "logout") byUrl.set(link.url, act);
    }
    if (byUrl.size === 0) return acts;
    for (const link of links) {
      const act = byUrl.get(link.url);
      if (act === "logout" || (act && !hasWords(link))) acts.set(link, act);
    }
    return acts;
  }

  #ofLink(link: FoundLink): LinkAct | undefined {
    const { declares, url } = link;
    if (declares === "code") return undefined;
    if (this.#isInert(url)) return declares === "method" ? declares : undefined;
    const said = textActs(link, this.#stakes);
    if (said === "logout") return said;
    if (declares === "method") return declares;
    // On a link to another site, a question or a "Follow" is about going there.
    return (said || declares === "confirm") && this.#isOnSite(url) ? "change" : undefined;
  }
}

/** The outcome of a URL that a link has shown to act.  */
export function leftAlone(act: LinkAct): Skipped {
  return { kind: "skipped", why: "action", ...(act !== "method" && { act }) };
}

export function actOf({ outcome }: Entry): Act | undefined {
  return outcome.kind === "skipped" ? outcome.act : undefined;
}

/** A link whose text is marked as code, such as `DELETE`, leads to the page that explains it. */
export function isName({ declares, url }: FoundLink): boolean {
  return declares === "code" && !url.includes("?");
}

/** Only a click that has words of its own can show that a page is there. */
export function hasWords({ kind, text }: FoundLink): boolean {
  return kind === "page" && /[\p{L}\p{N}]{2}/u.test(text);
}

/** Drops the links that would put a secret of the login in the graph. */
export function safeLinks(options: Credentials): (links: FoundLink[]) => FoundLink[] {
  const redact = redactor(options);
  return (links) => links.filter(({ url }) => redact(url) === url);
}
