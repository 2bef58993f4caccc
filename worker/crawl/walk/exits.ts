import { leftAloneNotes } from "../../model/reports/reasons.ts";
import { hostOf } from "../../model/url/scope.ts";
import { phraseOf } from "../actions/phrase.ts";
import { saysLogOut } from "../actions/text-acts.ts";
import { matchesAnyOnHost } from "../options/patterns.ts";
import { type Form, formsIn, passwordsIn, submissionOf } from "../parse/forms.ts";
import type { FoundLink } from "../parse/found-links.ts";
import type { ParsedPage } from "../parse/html/html.ts";
import { Actions, hasWords, isName, type LinkAct } from "../visit/action-links.ts";
import type { Robots } from "../visit/robots.ts";
import { withoutSecrets } from "../visit/secrets.ts";
import { fillForm } from "./fill-form.ts";
import type { Random } from "./random.ts";
import type { Exit } from "./route.ts";
import type { WalkOptions } from "./walk-options.ts";

/** What a visitor could click, each address once, less the links that say that they act. */
export function linksOf({ links }: ParsedPage, remap: (url: string) => string, leftAlone: LeftAlone): Exit[] {
  const clicks = links.filter(({ kind, invalid }) => kind === "page" && !invalid);
  const exits = new Map<string, Exit>();
  for (const link of leftAlone.without(clicks.map((click) => ({ ...click, url: remap(click.url) }))))
    if (!exits.get(link.url)?.isVouchedFor)
      exits.set(link.url, { url: link.url, isVouchedFor: isName(link) });
  return [...exits.values()];
}

export function submissionsOf(
  html: string,
  url: string,
  remap: (url: string) => string,
  random: Random,
): Exit[] {
  return formsIn(html, url)
    .filter(isSubmitted)
    .map((form) => submissionOf({ ...form, action: remap(form.action) }, fillForm(form, random)))
    .map((exit) => ({ ...exit, isVouchedFor: true }));
}

/** A made-up password could end the session or lock its user out, and no plausible file can be made up. */
function isSubmitted(form: Form): boolean {
  const logsOut = form.controls.some(
    ({ type, value, label }) => type === "submit" && saysLogOut(phraseOf(label || value)),
  );
  return passwordsIn(form).length === 0 && !form.multipart && !logsOut;
}

/**
 * Whether a walk may take an exit. It is asked only about the exits that are tried, since a page may
 * have thousands.
 */
export function exitRule(start: string, options: WalkOptions, robots?: Robots): (exit: Exit) => boolean {
  const host = hostOf(start);
  const { origin } = new URL(start);
  const isIncluded = options.include.length > 0 ? matchesAnyOnHost(options.include, origin) : () => true;
  const isExcluded = matchesAnyOnHost(options.exclude, origin);
  return ({ url }) => {
    if (hostOf(url) !== host) return false;
    return isIncluded(url) && !isExcluded(url) && robots?.obstacle(url)?.kind !== "skipped";
  };
}

const MOST_KEPT = 10_000;

/** Keeps a walk from the addresses that act, and remembers them. */
export class LeftAlone {
  readonly #isOnSite: (url: string) => boolean;
  readonly #ofLinks: Actions;
  /** ACS may redirect anyone through /register, though a link into it logs out. */
  readonly #ofRedirects: Actions;
  readonly #acts = new Map<string, LinkAct>();

  constructor(options: WalkOptions, start: string) {
    this.#isOnSite = (url) => hostOf(url) === hostOf(start);
    this.#ofLinks = new Actions(options, this.#isOnSite, { keepsSession: true });
    this.#ofRedirects = new Actions({ ...options, loginAcs: false }, this.#isOnSite, { keepsSession: true });
  }

  /** A page's clicks, less those whose markup or text says that they act. */
  without(clicks: FoundLink[]): FoundLink[] {
    const acts = this.#ofLinks.among(clicks);
    for (const [{ url }, act] of acts) if (this.#isOnSite(url)) this.#keep(url, act);
    return clicks.filter(
      (link) => !acts.has(link) && (this.#acts.get(link.url) !== "change" || hasWords(link)),
    );
  }

  /** Judges an exit that is about to be taken by its address. */
  allows({ url, isVouchedFor = false }: Exit): boolean {
    if (this.#acts.get(url) === "logout") return false;
    const acts = this.#ofLinks.forbids(url, "page", isVouchedFor);
    if (acts) this.#keep(url, this.#ofLinks.ofUrl(url) ?? "change");
    else this.#acts.delete(url);
    return !acts;
  }

  stopsRedirect(from: string, to: string): boolean {
    const actions = this.#ofRedirects;
    return (
      ["logout", "change"].includes(this.#acts.get(to) ?? "") ||
      actions.forbids(to, "page", actions.ofUrl(from) !== undefined)
    );
  }

  /** Every site with a login has a way out, which is no news. */
  notes(): string[] {
    const named = [...this.#acts].filter(([, act]) => act !== "logout");
    return leftAloneNotes(named.map(([url]) => withoutSecrets(url)));
  }

  #keep(url: string, act: LinkAct): void {
    if (this.#acts.get(url) === "logout") return;
    if (this.#acts.size < MOST_KEPT || act === "logout") this.#acts.set(url, act);
  }
}
