import { urlPolicyOf } from "../../../crawl/frontier/url-policy.ts";
import type { Options } from "../../../crawl/options/options.ts";
import { probeBeside } from "../../../crawl/outage/ask-again.ts";
import { isAlike } from "../../../crawl/outage/look.ts";
import { leftAlone } from "../../../crawl/visit/action-links.ts";
import { hasCredentials, withoutSecrets } from "../../../crawl/visit/secrets.ts";
import type { Session } from "../../../crawl/visit/session.ts";
import type { Trail, VisitPolicy } from "../../../crawl/visit/visit.ts";
import { kindByName } from "../../../model/graph/resources.ts";
import type { Skipped } from "../../../model/store/entry.ts";
import { isLoginPage } from "../../../model/store/pages/likeness.ts";
import { lookOfTrail } from "../landmarks.ts";
import type { DueLink } from "./rechecks.ts";

const CODE = /^[^?]*\.(?:(css)|[cm]?js)(?:\?|$)/i;

/** A finding does not say how its URL is used. Asked for as a page, a missing asset may get an app's page. */
function likelyKind(url: string): VisitPolicy["wantedAs"] {
  const code = CODE.exec(url);
  if (code) return code[1] ? "stylesheet" : "script";
  return kindByName(url);
}

/** A recheck asks, and stops, as a scan with this scope and these options would. */
export function recheckPolicy({ url: link, scope, referrer }: DueLink, options: Options): VisitPolicy {
  const urls = urlPolicyOf(scope, options);
  return {
    wantedAs: likelyKind(link),
    referrer: referrer && withoutSecrets(referrer),
    // A link is read as a page, or a refresh that leads to a dead URL would pass for an answer.
    purpose: () => "page",
    obeysRobots: (url) => options.robots && urls.isOnSite(url),
    stopAt(url) {
      // A finding does not say whether its URL is a page or an asset, so only what is refused as both is left out.
      const why = urls.refusal(url, "page") && urls.refusal(url, "image");
      return why && { kind: "skipped", why };
    },
  };
}

/** A visit asks only about redirects, but since its scan the link itself may have been excluded, or the site given a login. */
export function whyNotRechecked(link: DueLink, options: Options): Skipped | undefined {
  const { url, scope, text = "" } = link;
  const refusal = recheckPolicy(link, options).stopAt(url);
  if (refusal?.kind === "skipped" && refusal.why === "excluded") return refusal;
  if (!hasCredentials(options)) return undefined;
  const { actions } = urlPolicyOf(scope, options);
  const kind = likelyKind(url) ?? "page";
  const [said] = actions.among([{ url, fragment: "", kind: "page" as const, line: 0, text }]).values();
  // What a user has listed is meant to be requested, unless that would log out.
  const acts = [said, actions.ofUrl(url, kind)].filter((act) => scope || act === "logout");
  const act = acts.find(Boolean);
  return act && leftAlone(act);
}

/**
 * Whether a link that failed has been answered with something other than what it names: a login page,
 * a page for an asset, or what is also given for an address beside it which cannot exist.
 */
export async function isStandIn(
  session: Session,
  url: string,
  trail: Trail,
  policy: VisitPolicy,
): Promise<boolean> {
  const look = lookOfTrail(trail);
  if (!look) return false;
  // A file may well have moved to a page.
  if (isLoginPage(look.page) || (look.page && policy.wantedAs && !look.to)) return true;
  const control = probeBeside(url);
  return !policy.stopAt(control) && isAlike(look, lookOfTrail(await session.visit(control, policy)));
}
