import { isOfOneEdition } from "../../model/editions/edition.ts";
import {
  type Content,
  type EntryKind,
  hasRelation,
  isAsset,
  type Lane,
  type SkipReason,
} from "../../model/store/entry.ts";
import { parameterRemover } from "../../model/url/query.ts";
import { isInScope, isOnSite, type Scope } from "../../model/url/scope.ts";
import type { Options } from "../options/options.ts";
import { matchesAny } from "../options/patterns.ts";
import type { FoundLink } from "../parse/found-links.ts";
import { Actions } from "../visit/action-links.ts";
import { OtherEditions } from "./other-editions.ts";

const SITEMAP_FILE = /\.(xml|gz|txt|rss|atom)(\?|$)/i;

/** A URL is requested once, so one that is both clicked and named as a sitemap is read as its name suggests. */
export function isSitemapFile(url: string): boolean {
  return SITEMAP_FILE.test(url);
}

/** What a crawl's scope and options say about a URL. */
export interface UrlPolicy {
  isOnSite(url: string): boolean;
  /** Whether it becomes a node if it turns out to be HTML. */
  isPage(url: string): boolean;
  /**
   * Why it is not requested, when it is wanted in this way. What a user lists or a sitemap names
   * `isVouchedFor`: it is meant to be requested, whatever its address says, unless that would log out.
   */
  refusal(url: string, kind: EntryKind, isVouchedFor?: boolean): SkipReason | undefined;
  actions: Actions;
  /** Absent if every edition is crawled. */
  otherEditions?: OtherEditions;
  /** Whether the `nofollow` option keeps the crawl from a link on a page with this content. */
  isNofollow(link: FoundLink, page: Content): boolean;
  /** A page's address without the parameters that `ignoreParams` names. */
  withoutIgnored(url: string): string;
  /** Where it waits if it is requested. `reachable` says that clicks lead from the start to the link. */
  lane(url: string, kind: EntryKind, reachable: boolean): Lane;
}

export function urlPolicyOf(scope: Scope | null, options: Options, isFolder = false): UrlPolicy {
  const { include, exclude, verify, edition } = options;
  const isIncluded = include.length > 0 ? matchesAny(include) : () => true;
  const isExcluded = matchesAny(exclude, (url) => !scope || isOnSite(scope, url));
  const isPage = (url: string): boolean => isInScope(scope, url) && isIncluded(url);
  const isCrawled = (url: string, kind: EntryKind): boolean =>
    (kind === "page" || kind === "listed") && isPage(url);

  const removeIgnored = parameterRemover(options.ignoreParams ?? []);
  const isOwn = (url: string): boolean => isOnSite(scope, url);
  const actions = new Actions(options, isOwn, { isInert: isFolder ? isOwn : undefined });

  function isVerified(url: string, kind: EntryKind): boolean {
    if (isOnSite(scope, url)) return verify !== "none" || kind === "sitemap";
    return verify === "all" || (verify === "assets" && (isAsset(kind) || kind === "sitemap"));
  }

  return {
    isOnSite: (url) => isOnSite(scope, url),
    isPage,
    refusal(url, kind, isVouchedFor = kind === "listed") {
      if (isExcluded(url)) return "excluded";
      if (actions.forbids(url, kind, isVouchedFor)) return "action";
      if (!scope || isCrawled(url, kind)) return undefined;
      if (kind === "listed") return "scope";
      return isVerified(url, kind) ? undefined : "verify";
    },
    actions,
    otherEditions: scope && edition && isOfOneEdition(options) ? new OtherEditions(edition) : undefined,
    isNofollow: ({ kind, rel }, page) =>
      options.nofollow === true && kind === "page" && (page.nofollow ?? hasRelation(rel, "nofollow")),
    withoutIgnored: (url) => (options.ignoreParams && isOnSite(scope, url) ? removeIgnored(url) : url),
    lane(url, kind, reachable) {
      if (kind === "sitemap") return "sitemaps";
      if (!isCrawled(url, kind)) return "resources";
      return reachable ? "pages" : "listed";
    },
  };
}
