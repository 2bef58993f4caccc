import { urlPolicyOf } from "../../../crawl/frontier/url-policy.ts";
import type { Options } from "../../../crawl/options/options.ts";
import { withoutSecrets } from "../../../crawl/visit/secrets.ts";
import type { VisitPolicy } from "../../../crawl/visit/visit.ts";
import { kindByName } from "../../../model/graph/resource-kind.ts";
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
