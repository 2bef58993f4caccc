import { parseFields } from "../../model/content/fields.ts";
import { Refusal } from "../../model/problem.ts";
import { type Commit, FORMAT_VERSION, type Start, type Store } from "../../model/store/crawl-data.ts";
import {
  type Failed,
  type FailureCause,
  type FailureReason,
  hasRelation,
  type Outcome,
  type Responded,
} from "../../model/store/entry.ts";
import { type CrawlEvent, commitEvent } from "../../model/store/events.ts";
import { usualSitemaps } from "../../model/store/sitemap-listing.ts";
import { describeFailure, describeOutcome, describeStatus, verdictOf } from "../../model/store/verdict.ts";
import { overHttp } from "../../model/url/parse-url.ts";
import type { Scope } from "../../model/url/scope.ts";
import { CommitBuilder } from "../frontier/commit-builder.ts";
import { crawlPolicyOf } from "../frontier/crawl.ts";
import { record } from "../frontier/record.ts";
import { isSitemapFile } from "../frontier/url-policy.ts";
import { privateRefusal } from "../http/public-only.ts";
import { logIn } from "../login/log-in.ts";
import { echoOptions, hasSecrets } from "../options/access.ts";
import type { Options } from "../options/options.ts";
import { matchesAny } from "../options/patterns.ts";
import type { Target } from "../options/target.ts";
import { PROBE } from "../outage/ask-again.ts";
import { resolver } from "../parse/resolve.ts";
import { assertSelector } from "../parse/select.ts";
import { hasCredentials } from "../visit/secrets.ts";
import type { Session } from "../visit/session.ts";
import type { Ending, Trail, VisitPolicy } from "../visit/visit.ts";
import { chooseScope } from "./choose-scope.ts";
import { assertNoLoginWall, NOT_OPENED } from "./login-wall.ts";

const MOST_SITEMAPS = 1000;

/** Refuses what is wrong before any request is made. */
export async function assertStartable({ url }: Target, options: Options): Promise<void> {
  const { field, exclude, thumbnails, render } = options;
  if (thumbnails && render === "never")
    throw new Refusal(400, "Thumbnails need a browser, so render cannot be never.", { field: "render" });
  if (matchesAny(exclude)(url))
    throw new Refusal(400, `The start, ${url}, matches an exclude pattern.`, { field: "exclude" });
  for (const { selector } of parseFields(field)) await assertSelector(selector);
}

/** Visits the start page, chooses the scope unless it is a folder's, and begins the store. Throws a Refusal if there is no site. */
export async function openSite(
  store: Store,
  session: Session,
  target: Target,
  folder?: { scope: Scope; sitemaps: string[] },
): Promise<CrawlEvent[]> {
  const { options } = session;
  await assertStartable(target, options);
  await logIn(session, target.url);
  const { url, trail: reached } = await reach(session, withRoute(target, session));
  await assertReached(session, reached);
  if (!folder) await assertNoLoginWall(session, url, reached, startPolicy(session));
  const listing = await readAsSitemap(session, reached, startPolicy(session));
  const trail = listing ?? reached;

  const clicks = trail.page?.links.filter((link) => link.kind === "page" && !link.invalid) ?? [];
  const targets = clicks.map((link) => session.remap(link.url));
  // Where a sitemap lies says little of where its pages do.
  const scopeOption = listing && options.scope === "auto" ? "host" : options.scope;
  const scope = folder?.scope ?? chooseScope(scopeOption, url, trail.url, targets);
  const robots = options.robots && options.sitemap ? await session.robots(trail.url) : folder;
  const named = robots?.sitemaps ?? [];
  const sitemaps = named.slice(0, MOST_SITEMAPS).flatMap((href) => {
    const address = resolver(trail.url)(href);
    return address && !address.invalid ? [session.remap(address.url)] : [];
  });
  const start: Start = {
    ...startOf(session, url),
    scope,
    sitemaps,
    ...(!url.startsWith(target.url) && { noTls: true }),
    ...(folder && { folder: true }),
  };

  const builder = new CommitBuilder(store);
  const policy = crawlPolicyOf(start, session);
  const first = Object.assign(builder.enqueue(builder.add(url, "page"), "pages"), { depth: 0 });
  // A sitemap stands in for the start page, as the root of the graph.
  if (listing) Object.assign(first, { lane: "sitemaps", node: 0 });
  const { reading, artifacts } = record(store, policy, first, trail, builder);
  const { origin } = new URL(trail.url);
  const linked =
    trail.page?.links.filter(({ rel, invalid }) => hasRelation(rel, "sitemap") && !invalid) ?? [];
  const guesses = [...usualSitemaps(origin, scope.prefix), ...linked.map((link) => session.remap(link.url))];
  for (const sitemap of options.sitemap ? new Set(sitemaps.length > 0 ? sitemaps : guesses) : []) {
    const known = builder.find(sitemap);
    const isPage = known?.lane === "pages" && (known.node !== null || !isSitemapFile(sitemap));
    const isStart = listing && (sitemap === url || sitemap === trail.url);
    if (isPage || isStart || policy.urls.refusal(sitemap, "sitemap")) continue;
    const entry = builder.enqueue(known ?? builder.add(sitemap, "sitemap"), "sitemaps");
    Object.assign(entry, { depth: null, parent: null });
  }
  for (const url of [`${origin}${scope.prefix}/${PROBE}`, ...routeProbe(targets)]) {
    if (!policy.urls.refusal(url, "probe") && !builder.find(url))
      builder.enqueue(builder.add(url, "probe"), "resources");
  }
  return begin(store, start, { ...builder.commit(reading), artifacts });
}

/** A route is a page only if scripts are run. Otherwise it is a fragment of its document. */
export function withRoute(target: Target, { scripts }: Session): Target {
  return target.route && scripts.mode !== "never" ? { ...target, url: target.url + target.route } : target;
}

/** A route that no app has, if the start page links to routes. */
function routeProbe(targets: string[]): string[] {
  const route = targets.find((url) => url.includes("#"));
  return route ? [route.replace(/(#!?\/).*/, `$1${PROBE}`)] : [];
}

export function startOf({ options, beganAt, scripts }: Session, url: string): Start {
  const startedAt = new Date(beganAt).toISOString().replace(/\.\d+/, "");
  return {
    version: FORMAT_VERSION,
    url,
    startedAt,
    scope: null,
    options: echoOptions({ ...options, render: scripts.mode }),
    sitemaps: [],
  };
}

export function begin(store: Store, start: Start, first: Commit): CrawlEvent[] {
  store.begin(start, first);
  return [{ type: "start", ...start }, commitEvent(first)];
}

function startPolicy({ options: { robots, exclude } }: Session): VisitPolicy {
  const isExcluded = matchesAny(exclude);
  return {
    purpose: () => "start",
    renders: () => true,
    stopAt: (url) => (isExcluded(url) ? { kind: "skipped", why: "excluded" } : undefined),
    obeysRobots: () => robots,
  };
}

async function reach(session: Session, target: Target): Promise<{ url: string; trail: Trail }> {
  const policy = startPolicy(session);
  const trail = await session.visit(target.url, policy);
  const url = withoutTls(target, trail, session.options);
  return url ? { url, trail: await session.visit(url, policy) } : { url: target.url, trail };
}

/** The start's http address, only where https was our guess, the host does not speak it, and no secret would travel. */
export function withoutTls(
  target: Target,
  { ending, redirects }: Trail,
  options: Options,
): string | undefined {
  if (target.schemeGiven || !mayLackTls(ending) || redirects.length > 0 || hasSecrets(options))
    return undefined;
  return overHttp(target.url);
}

/** How a request over https ends at a host that speaks only http. */
export function mayLackTls(ending: Ending | Outcome): boolean {
  return ending.kind === "failure" && (ending.cause === "no-tls" || ending.cause === "connection");
}

export async function assertReached(session: Session, { url, ending }: Trail): Promise<void> {
  if (ending.kind === "halted" || ending.kind === "known") {
    throw new Refusal(504, `The crawl was stopped before ${url} answered.`);
  }
  if (ending.kind === "skipped" && ending.why === "robots") {
    const { errorStatus } = await session.robots(url);
    if (errorStatus) {
      const answer = describeStatus(errorStatus);
      throw new Refusal(502, `The site is down: its robots.txt answers ${answer}. Try again later.`);
    }
    const advice = "If the site is yours, turn the robots option off.";
    throw new Refusal(403, `The site's robots.txt forbids ${url}.`, { code: "robots", advice });
  }
  if (ending.kind === "skipped" && ending.why === "private") throw privateRefusal(url);
  if (ending.kind === "skipped")
    throw new Refusal(400, `The start redirects to ${url}, which matches an exclude pattern.`, {
      field: "exclude",
    });
  if (verdictOf(ending, session.options.accept) === "ok") return;

  const reason = ending.kind === "failure" ? describeFailure(ending) : describeOutcome(ending);
  const status = ending.kind === "failure" && ending.cause === "timeout" ? 504 : 502;
  const failure = `${url} could not be fetched: ${reason}.`;
  const isTurnedDown = hasCredentials(session.options) && (ending.status === 401 || ending.status === 403);
  if (isTurnedDown) throw new Refusal(502, `${failure} ${NOT_OPENED}`, { code: "login" });
  throw new Refusal(status, `${failure} ${adviceOn(ending)}`, ending.status === 401 ? { code: "login" } : {});
}

/** What sitemaps are served as: XML of any kind but XHTML and SVG, text, an archive, or anything at all. */
const SITEMAP_TYPE = /^$|[/+]xml$|^text\/plain$|gzip$|octet-stream$/;
const OTHER_XML = /xhtml|svg/;

/** The start once more, read as a sitemap. Nothing if it is none, as a page or a file that lists no URLs is. */
async function readAsSitemap(
  session: Session,
  { url, ending, page }: Trail,
  policy: VisitPolicy,
): Promise<Trail | undefined> {
  if (page || ending.kind !== "response" || ending.status >= 300) return undefined;
  if (!SITEMAP_TYPE.test(ending.type) || OTHER_XML.test(ending.type)) return undefined;
  const trail = await session.visit(url, { ...policy, purpose: () => "sitemap" });
  return trail.page?.links.length ? trail : undefined;
}

const TRUST = "name its PEM file in SSL_CERT_FILE or NODE_EXTRA_CA_CERTS where sitelume runs.";
const PROXY_LOGIN = "Write HTTP_PROXY and HTTPS_PROXY as http://name:password@host:port.";

const ADVICE: Partial<Record<FailureCause | FailureReason, string>> = {
  dns: "Check the spelling.",
  connection: "Check the address and port, and that the site is up.",
  "no-tls": "Start the address with http:// if that is safe.",
  handshake: "The server may want a client certificate, or an outdated version of TLS.",
  timeout: "Try again, or raise the timeout.",
  undecodable: "Check that the server's Content-Encoding header matches what it sends.",
  expired: "Renew the certificate, or check this machine's clock.",
  premature: "Check this machine's clock.",
  "other-name": "Use the name that the certificate was issued for.",
  "self-signed": `To trust the certificate, ${TRUST}`,
  "unknown-issuer": `The server may have left out an intermediate certificate. To trust an authority of your own, ${TRUST}`,
  "proxy-address": "Write HTTP_PROXY and HTTPS_PROXY as http://host:port. SOCKS is not supported.",
  "proxy-down": "Check HTTP_PROXY and HTTPS_PROXY, or name the host in NO_PROXY.",
  "proxy-login": PROXY_LOGIN,
  "proxy-refusal": "If the host can be reached without the proxy, name it in NO_PROXY.",
  platform: "Try again later.",
  "ip-address": "Use the site's host name, or run sitelume yourself.",
};

const LOOK = "Check the address in a browser.";

/** What to try when the start of a crawl cannot be fetched. */
function adviceOn(ending: Failed | Responded): string {
  if (ending.kind === "failure") return ADVICE[ending.reason ?? ending.cause] ?? LOOK;
  if (ending.status === 407) return PROXY_LOGIN;
  if (ending.status === 426) return "The site wants https, or HTTP/2, which sitelume does not speak.";
  if (ending.walled) return "The site keeps crawlers out.";
  if (ending.status === 429 || ending.postponed) return "The site asks crawlers to wait. Try again later.";
  return verdictOf(ending) === "unverified" ? "The site wants a login, or keeps crawlers out." : LOOK;
}
