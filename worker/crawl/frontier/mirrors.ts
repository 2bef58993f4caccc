// Many sites answer over http and https, with and without `www.`, and redirect none of these to another.
// One link to such a mirror would lead through the whole site again.

import { destinationOf, type Store } from "../../model/store/crawl-data.ts";
import type { Content } from "../../model/store/entry.ts";
import { isSamePage } from "../../model/store/pages/likeness.ts";
import { originOf } from "../../model/url/page-address.ts";
import { afterHost, hostOf } from "../../model/url/scope.ts";
import type { Redirect } from "../visit/redirects.ts";
import { halted, type Trail, type Visit, type VisitPolicy } from "../visit/visit.ts";

/** Makes a page of a mirror an alias of the one at the start's origin, once that has shown itself to be the same. */
export function withoutMirrors(visit: Visit, store: Store): Visit {
  const home = originOf(destinationOf(store, store.entry(0)).entry.url);

  /** Nothing if the page is where it belongs. */
  function addressAtHome(url: string, { canonical }: Content): string | undefined {
    if (url.startsWith(`${home}/`)) return undefined;
    const isInsecure = url.startsWith("http:") && home.startsWith("https:");
    if (hostOf(url) !== hostOf(home)) return isInsecure ? url.replace("http:", "https:") : undefined;
    // The crawl may itself have begun on the mirror.
    const isPreferred = canonical === url && !isInsecure && !store.start?.folder;
    return isPreferred ? undefined : home + afterHost(url);
  }

  /** The visit of an address, and the page that it gives without a redirect. */
  async function read(url: string, policy: VisitPolicy): Promise<{ trail: Trail; content?: Content }> {
    const stop = policy.stopAt(url);
    if (stop) {
      const known = store.find(url);
      const content = known && known.node !== null ? store.content(known.id) : undefined;
      return { trail: { redirects: [], url, ending: stop }, content };
    }
    const trail = await visit(url, policy);
    return { trail, content: trail.redirects.length === 0 ? trail.page?.content : undefined };
  }

  return async (url, policy) => {
    const trail = await visit(url, policy);
    const { page, ending } = trail;
    const to = page && addressAtHome(trail.url, page.content);
    if (!to || ending.kind !== "response" || policy.purpose(trail.url) !== "page") return trail;

    const own = await read(to, policy);
    if (own.trail.ending.kind === "halted") return halted(url);
    if (!own.content || !isSamePage(page.content, own.content)) {
      for (const hop of [...own.trail.redirects, own.trail]) policy.steps?.delete(hop.url);
      return trail;
    }
    const redirect: Redirect = { kind: "redirect", status: ending.status, to, via: "mirror" };
    return { ...own.trail, redirects: [...trail.redirects, { url: trail.url, redirect }] };
  };
}
