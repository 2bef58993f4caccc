import { urlPolicyOf } from "../../../crawl/frontier/url-policy.ts";
import type { Options } from "../../../crawl/options/options.ts";
import type { VisitPolicy } from "../../../crawl/visit/visit.ts";
import type { Scope } from "../../../model/url/scope.ts";

/** A recheck stops where a scan with this scope and these options would. */
export function recheckPolicy(scope: Scope | null, options: Options): VisitPolicy {
  const urls = urlPolicyOf(scope, options);
  return {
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
