// What is asked of a site, besides a crawl's own requests, to tell it from a stand-in.

import type { Scope } from "../../model/url/scope.ts";
import { urlPolicyOf } from "../frontier/url-policy.ts";
import { isLanguageCookie } from "../visit/language-cookies.ts";
import type { Session } from "../visit/session.ts";
import type { Trail, VisitPolicy } from "../visit/visit.ts";

/** A page that no site has. The name is fixed, so that two crawls give the same graph. */
export const PROBE = "sitelume-soft-404-probe";

/** An address that cannot exist, in a URL's folder. */
export function probeBeside(url: string): string {
  return new URL(PROBE, url).href;
}

/** A witness is read as it was the first time, but no analyser runs on it. */
export function witnessPolicy(scope: Scope | null, { options }: Session): VisitPolicy {
  const urls = urlPolicyOf(scope, options);
  return {
    purpose: () => "anchors",
    wantedAs: "page",
    renders: urls.isPage,
    setsAside: isLanguageCookie,
    stopAt(url) {
      const why = urls.refusal(url, scope ? "page" : "listed");
      return why && { kind: "skipped", why };
    },
    obeysRobots: (url) => options.robots && urls.isOnSite(url),
    // At a site that hangs, each request ahead in the queue would take a whole timeout.
    wrap: (client) => (request) => client({ ...request, urgent: true }),
  };
}

/** A new session, and the rules by which it asks for each URL. */
export interface Asker {
  session: Session;
  policyOf(url: string): VisitPolicy;
}

/** Requests a few URLs after a crawl has ended, and then ends the session. One that the rules refuse is left out. */
export async function askAgain<Link extends { url: string }, Result>(
  { session, policyOf }: Asker,
  links: Link[],
  read: (link: Link, trail: Trail) => Result[] | Promise<Result[]>,
): Promise<Result[]> {
  async function ask(link: Link): Promise<Result[]> {
    const policy = policyOf(link.url);
    return policy.stopAt(link.url) ? [] : read(link, await session.visit(link.url, policy));
  }
  try {
    return (await Promise.all(links.map(ask))).flat();
  } finally {
    session.interrupt("cancelled");
  }
}
