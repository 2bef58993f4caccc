// A site may answer a lapsed login with its public pages, and no error. Only a page that a stranger cannot open tells the two apart.

import { groupBy } from "../../model/lists.ts";
import { Refusal } from "../../model/problem.ts";
import type { CrawlData } from "../../model/store/crawl-data.ts";
import { type Entry, isAsset } from "../../model/store/entry.ts";
import { isLoginPage, leadsElsewhere } from "../../model/store/pages/likeness.ts";
import { isGone } from "../../model/store/verdict.ts";
import type { Scope } from "../../model/url/scope.ts";
import type { Work } from "../../model/work.ts";
import { logIn } from "../login/log-in.ts";
import { logsIn } from "../options/login-options.ts";
import { getsCredentials } from "../visit/secrets.ts";
import type { Session } from "../visit/session.ts";
import type { Trail } from "../visit/visit.ts";
import { witnessPolicy } from "./ask-again.ts";
import { describeLook, isAlike, isRefusal, type Look, lookAt, lookOf } from "./look.ts";

const WANTED = 3;
const THINNED_EVERY = 2000;
/** Of each of the three kinds of page that are tried. */
const MOST_TRIED = 8;

/** A page that opens only with the login. */
export interface PrivatePage {
  url: string;
  /** What a stranger gets in its place. */
  shut: Look;
}

/** What a crawl that was logged in could open at the start's origin, or a sample of it. */
export function* openedPages(data: CrawlData, start: string): Work<Entry[]> {
  const pages: Entry[] = [];
  let [seen, stride] = [0, 1];
  for (const entry of data.entries()) {
    const { url, kind, outcome } = entry;
    yield;
    const isPage = kind !== "probe" && kind !== "sitemap" && kind !== "list" && !isAsset(kind);
    if (!isPage || outcome.kind !== "response" || outcome.status >= 300) continue;
    if (!getsCredentials(start, url) || seen++ % stride > 0) continue;
    pages.push(entry);
    // The pages near the start come first, and all stay. Further on, ever fewer do.
    if (pages.length % THINNED_EVERY === 0) stride *= 2;
  }
  return pages;
}

/** Asks a session without credentials for a few of those pages. */
export async function findPrivatePages(
  stranger: Session,
  data: CrawlData,
  opened: Entry[],
): Promise<PrivatePage[]> {
  const scope = data.start?.scope ?? null;
  const [start] = opened;
  if (!start) return [];
  const home = await ask(stranger, scope, start.url);
  const answers: PrivatePage[] = [];
  const tried = new Set<string>();
  let found: PrivatePage[] = [];
  for (const pages of worthTrying(opened, home)) {
    const untried = pages.filter(({ url }) => !tried.has(url));
    for (const { id, url, outcome } of untried.slice(0, MOST_TRIED)) {
      tried.add(url);
      const own = lookAt(outcome, data.content(id));
      const trail = url === start.url ? home : await ask(stranger, scope, url);
      // An app's empty shell is the same for everyone.
      const { scripted, password } = trail.page?.content ?? {};
      const shut = scripted && !password ? undefined : lookOf(trail);
      if (shut && !isAlike(own, shut) && !isLoginPage(own?.page)) answers.push({ url, shut });
      found = answers.filter((answer) => isShut(answer, answers));
      if (found.length >= WANTED) return found;
    }
  }
  return found;
}

/** First what only the logged-in start links to, then a page of each large folder, then an even sample. */
function worthTrying(opened: Entry[], home: Trail): Entry[][] {
  const linked = new Set(home.page?.links.map(({ url }) => url));
  const folders = groupBy(opened, ({ url }) => new URL(url).pathname.replace(/^(\/[^/]*\/)?.*/, "$1"));
  const step = Math.ceil(opened.length / MOST_TRIED);
  return [
    opened.filter(({ url, depth }) => depth !== null && depth <= 1 && !linked.has(url)),
    [...folders.values()].sort((a, b) => b.length - a.length).flatMap((pages) => pages.slice(-1)),
    opened.filter((_, at) => at % step === 0),
  ];
}

/** A page may simply differ from one request to the next, so another page counts only if it stands in for two. */
function isShut({ url, shut }: PrivatePage, answers: PrivatePage[]): boolean {
  if (isRefusal(shut) || isLoginPage(shut.page) || leadsElsewhere(url, shut)) return true;
  return answers.some((other) => other.url !== url && isAlike(other.shut, shut));
}

/**
 * Throws a Refusal if the session no longer opens these pages, even after a new login.
 * Returns whether it had lasted until now.
 */
export async function assertLoggedIn(
  session: Session,
  scope: Scope | null,
  pages: PrivatePage[],
): Promise<boolean> {
  let closed = await firstClosed(session, scope, pages);
  if (!closed) return true;
  if (logsIn(session.options)) {
    await logIn(session, closed.url);
    closed = await firstClosed(session, scope, pages);
    if (!closed) return false;
  }
  const doubt = isGone(closed.shut)
    ? " If they have been deleted instead, take the login off the site, and give it again."
    : "";
  const seen = `Pages that it opened, such as ${closed.url}, now ${describeLook(closed.shut)}.`;
  throw new Refusal(403, `The login has expired, or is wrong. ${seen}${doubt}`, { code: "login" });
}

/** One page may have been deleted or closed, so most of those that answer must agree. */
async function firstClosed(
  session: Session,
  scope: Scope | null,
  pages: PrivatePage[],
): Promise<PrivatePage | undefined> {
  const closed: PrivatePage[] = [];
  let open = 0;
  for (const { url, shut } of pages) {
    const trail = await ask(session, scope, url);
    const look = lookOf(trail);
    if (look && (isAlike(look, shut) || isLoginPage(look.page) || look.status === 401))
      closed.push({ url, shut: look });
    else if (trail.ending.kind === "response" && trail.ending.status < 300) open++;
  }
  return closed.length > open ? closed[0] : undefined;
}

/** The site's options may have come to forbid a page since it was found. */
async function ask(session: Session, scope: Scope | null, url: string): Promise<Trail> {
  const policy = witnessPolicy(scope, session);
  const ending = policy.stopAt(url);
  return ending ? { url, redirects: [], ending } : session.visit(url, policy);
}
