import { hostOf } from "../../model/url/scope.ts";
import type { Client } from "../http/client.ts";
import type { Options } from "../options/options.ts";
import { matchesAny } from "../options/patterns.ts";
import { Actions } from "./action-links.ts";
import { isLanguageCookie } from "./language-cookies.ts";
import type { Visitor } from "./visit.ts";

/** Holds what a page's scripts ask for to the crawl's rules. A request's `referrer` is its page. */
export function scriptClient(
  client: Client,
  options: Options,
  { robots, remap }: Pick<Visitor, "robots" | "remap">,
): Client {
  const [isExcludedOnSite, isExcludedElsewhere] = [true, false].map((isOnSite) =>
    matchesAny(options.exclude, () => isOnSite),
  );
  const [actionsOnSite, actionsElsewhere] = [true, false].map(
    (isOnSite) => new Actions(options, () => isOnSite),
  );
  return async (request) => {
    const url = remap(request.url);
    const isOnSite = hostOf(url) === hostOf(request.referrer ?? "");
    if ((isOnSite ? isExcludedOnSite : isExcludedElsewhere)?.(url))
      return { kind: "skipped", why: "excluded" };
    const actions = isOnSite ? actionsOnSite : actionsElsewhere;
    // A page that is read though its address seems to act may keep its data at a like address.
    const isVouchedFor = Boolean(request.referrer && actions?.ofUrl(request.referrer));
    if (actions?.forbids(url, "other", isVouchedFor)) return { kind: "skipped", why: "action" };
    const obstacle = options.robots && isOnSite ? (await robots(url)).obstacle(url) : undefined;
    return obstacle ?? client({ ...request, url, setsAside: isLanguageCookie });
  };
}
