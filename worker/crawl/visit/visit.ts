import type { Failed, Responded, Skipped } from "../../model/store/entry.ts";
import { withoutFragment } from "../../model/url/anchors.ts";
import { deliveryOf } from "../analyse/delivery.ts";
import { type Answer, type Claim, type Client, HALTED, type Request } from "../http/client.ts";
import { Cookies } from "../http/cookies.ts";
import type { ParsedPage } from "../parse/html/html.ts";
import { readSitemap } from "../parse/sitemap/sitemap.ts";
import type { RenderStage } from "../render/render-stage.ts";
import type { Pipeline } from "./pipeline.ts";
import { bytesWanted, isForPage, isUndecodable, type Purpose, readBody } from "./pipeline.ts";
import { headerRefreshOf, locationOf, type Redirect, redirectTo } from "./redirects.ts";
import type { Robots } from "./robots.ts";

/** As many as a browser follows. */
const MOST_REDIRECTS = 20;
const SLOW_TO_PARSE_BYTES = 20_000;

/** The crawl has the outcome of this URL already. */
export const KNOWN = { kind: "known" } as const;

export type Ending = Responded | Failed | Skipped | typeof HALTED | typeof KNOWN;

/** What one URL answered, and the cookies that it set. */
export interface Step {
  outcome: Exclude<Ending, typeof KNOWN> | Redirect;
  page?: ParsedPage;
  cookies?: string[];
  asideCookies?: string[];
}

export interface Trail {
  redirects: { url: string; redirect: Redirect }[];
  /** Where the redirects led, and what came of it. */
  url: string;
  ending: Ending;
  page?: ParsedPage;
}

/** A visit that was given up, whose URL is to be visited again. */
export function halted(url: string): Trail {
  return { redirects: [], url, ending: HALTED };
}

/** An earlier visit, as far as this one would have gone. */
export function replayed(trail: Trail, { stopAt }: VisitPolicy): Trail {
  for (const [at, { redirect }] of trail.redirects.entries()) {
    const ending = stopAt(redirect.to);
    if (ending) return { redirects: trail.redirects.slice(0, at + 1), url: redirect.to, ending };
  }
  return trail;
}

/** What a crawl, a walk or a login decides about one visit. It is asked again at each redirect. */
export interface VisitPolicy extends Pick<Request, "wantedAs" | "referrer" | "setsAside"> {
  purpose(url: string): Purpose;
  /** Ends the visit before a URL is requested. */
  stopAt(url: string): Skipped | typeof KNOWN | undefined;
  obeysRobots(url: string): boolean;
  /** Whether the page there may have its scripts run. */
  renders?(url: string): boolean;
  /** Steps under way or not yet recorded, so that visits which meet request a URL once. */
  steps?: Map<string, Promise<Step>>;
  /** An encoded form, which makes the first request a POST. */
  form?: string;
  /** Lets the driver see, and add to, each request of the visit. */
  wrap?(client: Client): Client;
}

export type Visit = (url: string, policy: VisitPolicy) => Promise<Trail>;

export interface Visitor {
  client: Client;
  robots(url: string): Promise<Robots>;
  remap(url: string): string;
  pause(): Promise<void>;
  claim(): Claim | undefined;
  pipeline: Pipeline;
  scripts: RenderStage;
}

/** Follows a URL's redirects by hand, header and refresh alike, and reads what it ends at. */
export async function visit(visitor: Visitor, first: string, policy: VisitPolicy): Promise<Trail> {
  const redirects: Trail["redirects"] = [];
  const cookies = new Set<string>();
  /** By URL: how many cookies had been set when it was asked. Asking again with no more is a loop. */
  const asked = new Map<string, number>();
  /** A gate may insist on a cookie that the session does not keep. */
  let aside: Cookies | undefined;
  let { form } = policy;

  for (let url = first, hops = 0; ; hops++) {
    const again = asked.has(url);
    if (asked.get(url) === cookies.size || hops > MOST_REDIRECTS) {
      const status = redirects[0]?.redirect.status;
      return { redirects, url, ending: { kind: "failure", cause: "redirect-loop", status } };
    }
    // Coming back to a URL with new cookies is a login's detour, which is left out of the trail.
    const detourAt = redirects.findIndex((hop) => hop.url === url);
    if (detourAt !== -1) redirects.length = detourAt;
    const stop = url === first || again ? undefined : policy.stopAt(url);
    if (stop) return { redirects, url, ending: stop };

    // A form's answer often leads back to its own address, which is no loop.
    if (form === undefined) asked.set(url, cookies.size);
    const request = {
      url,
      body: form,
      urgent: hops > 0,
      extraCookies: again ? aside?.headerFor(url) : undefined,
    };
    const step = (!again && policy.steps?.get(url)) || takeStep(visitor, request, policy);
    if (!again) policy.steps?.set(url, step);
    const { outcome, page, cookies: set = [], asideCookies } = await step;
    for (const cookie of set) cookies.add(cookie);
    if (asideCookies?.length) {
      aside ??= new Cookies();
      aside.keep(url, asideCookies);
    }
    if (form !== undefined && !resendsForm(outcome, url)) form = undefined;

    // A page that sets a cookie and refreshes to itself is a gate, so it is asked once more, with the cookie.
    const reloads = !again && set.length > 0 && page?.refresh?.url === url;
    if (reloads) continue;
    if (outcome.kind !== "redirect") return { redirects, url, ending: outcome, page };
    redirects.push({ url, redirect: outcome });
    url = outcome.to;
  }
}

/** As a browser does, but never to another origin: a form may hold a password. */
function resendsForm(outcome: Step["outcome"], url: string): boolean {
  const keepsMethod = outcome.kind === "redirect" && (outcome.status === 307 || outcome.status === 308);
  return keepsMethod && new URL(outcome.to).origin === new URL(url).origin;
}

async function takeStep(
  visitor: Visitor,
  request: Omit<Request, "keep">,
  policy: VisitPolicy,
): Promise<Step> {
  const { url } = request;
  const obstacle = policy.obeysRobots(url) ? (await visitor.robots(url)).obstacle(url) : undefined;
  if (obstacle) return { outcome: obstacle };
  const claim = visitor.claim();
  try {
    return await fetchAndRead(visitor, { ...request, claim }, policy);
  } finally {
    claim?.release();
  }
}

async function fetchAndRead(
  visitor: Visitor,
  request: Omit<Request, "keep">,
  policy: VisitPolicy,
): Promise<Step> {
  const { url } = request;
  const purpose = policy.purpose(url);
  const client = policy.wrap?.(visitor.client) ?? visitor.client;
  const keep = (type: string): number => bytesWanted(purpose, type, visitor.pipeline.limits);
  let sitemap: ParsedPage | undefined;
  const consume: Request["consume"] = async (chunks, { header }) => {
    sitemap = await readSitemap(chunks, url, visitor.pipeline.limits.sitemapBytes, header("content-type"));
  };
  const reply = await client({
    ...request,
    url: withoutFragment(url),
    keep,
    consume: purpose === "sitemap" ? consume : undefined,
    wantedAs: policy.wantedAs,
    referrer: policy.referrer,
    setsAside: policy.setsAside,
  });
  if (reply.kind !== "response") return { outcome: reply };
  if (isUndecodable(reply))
    return { outcome: { kind: "failure", cause: "undecodable", status: reply.status } };

  const { asideCookies } = reply;
  const cookies = reply.setCookies.map((cookie) => cookie.split(";", 1)[0] ?? "");
  // Parsing blocks the thread, so answers that have already arrived are first timed, and their connections reused.
  if ((reply.body?.length ?? 0) > SLOW_TO_PARSE_BYTES) await visitor.pause();
  const scripts = policy.renders?.(url) ? visitor.scripts : undefined;
  const page = sitemap ?? (await readBody(reply, url, purpose, visitor.pipeline, scripts));
  if (page && "kind" in page) return { outcome: page };
  const refresh = page || !isForPage(purpose) ? page?.refresh : headerRefreshOf(reply, url);
  const refreshed = refresh && refresh.url !== url ? redirectTo(refresh, reply.status, "meta") : undefined;
  const onward = locationOf(reply, url) ?? refreshed;
  if (!onward) return { outcome: withoutBody(reply, visitor.pipeline), page, cookies, asideCookies };
  // As in a browser, a route outlasts a redirect that names no fragment of its own.
  const route =
    onward.kind === "redirect" && onward.via === "header" && !onward.fragment
      ? url.slice(withoutFragment(url).length)
      : "";
  const outcome = onward.kind === "redirect" ? { ...onward, to: visitor.remap(onward.to) + route } : onward;
  return { outcome, cookies, asideCookies };
}

function withoutBody(answer: Answer, { keepsDelivery }: Pipeline): Responded {
  const { kind, status, type, bytes, ms, truncated, walled, postponed } = answer;
  const outcome: Responded = { kind, status, type, bytes, ms: Math.round(ms) };
  if (truncated) outcome.truncated = true;
  if (walled) outcome.walled = true;
  if (postponed) outcome.postponed = true;
  if (keepsDelivery) outcome.delivery = deliveryOf(answer);
  return outcome;
}
