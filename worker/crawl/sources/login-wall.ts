import { Refusal } from "../../model/problem.ts";
import { isLoginPage, leadsToLogin } from "../../model/store/pages/likeness.ts";
import { afterHost, hostOf, withoutQuery } from "../../model/url/scope.ts";
import { probeBeside } from "../outage/ask-again.ts";
import { hasCredentials } from "../visit/secrets.ts";
import type { Session } from "../visit/session.ts";
import type { Trail, VisitPolicy } from "../visit/visit.ts";

export const NOT_OPENED = "The credentials that were given do not open it.";

/** Refuses a start that gives a login page in the site's place. */
export async function assertNoLoginWall(
  session: Session,
  url: string,
  trail: Trail,
  policy: VisitPolicy,
): Promise<void> {
  assertNoLoginRedirect(session, url, trail);
  if (isLoginPage(trail.page?.content) && (await standsInPlace(session, trail, policy)))
    throw loginWall(`${withoutQuery(trail.url)} shows only a login page. ${remedyFor(session)}`);
}

/** The part of that which takes no further request. */
export function assertNoLoginRedirect(session: Session, url: string, trail: Trail): void {
  const to = withoutQuery(trail.url);
  const hops = [...trail.redirects.map((hop) => hop.url), trail.url].slice(1);
  const signsOn = hostOf(to) !== hostOf(url) && hops.some((hop) => leadsToLogin(url, { to: hop }));
  if (signsOn || leadsToLogin(url, { to, page: trail.page?.content }))
    throw loginWall(
      `The start leads to the login page ${to}. ${remedyFor(session)} To check that page, start there.`,
    );
}

function loginWall(detail: string): Refusal {
  return new Refusal(502, detail, { code: "login" });
}

function remedyFor({ options }: Session): string {
  return hasCredentials(options) ? NOT_OPENED : "To reach the site behind it, give a login or a cookie.";
}

/** A home page may have a login form among its links, and a login page may be what the user wants checked. */
async function standsInPlace(session: Session, trail: Trail, policy: VisitPolicy): Promise<boolean> {
  const leadsOn = trail.page?.links.some(
    ({ kind, url }) => kind === "page" && hostOf(url) === hostOf(trail.url),
  );
  if (!leadsOn && afterHost(trail.url) === "/") return true;
  const probe = probeBeside(trail.url);
  if (policy.stopAt(probe)) return false;
  const { redirects, page } = await session.visit(probe, { ...policy, purpose: () => "anchors" });
  return redirects.length === 0 && isLoginPage(page?.content);
}
