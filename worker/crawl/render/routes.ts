// A router that keeps its address after the `#` has a page for each such address.

import { withoutFragment } from "../../model/url/anchors.ts";
import { hostOf } from "../../model/url/scope.ts";
import type { Address, Resolve } from "../parse/resolve.ts";

const ROUTE = /^(!?\/[^#]*)(?:#(.*))?$/;
const ROOT_ROUTE = /^!?\/$/;
const ID_QUERY = /\?id(?:=([^&#]*))?$/;

/** Makes the routes of a page's own host addresses of their own. With `hasIdQueries`, `?id=x` is a fragment. */
export function withRoutes(resolve: Resolve, page: string, hasIdQueries = false): Resolve {
  const document = withoutFragment(page);
  return (href) => {
    const address = resolve(href);
    if (!address || address.invalid || hostOf(address.url) !== hostOf(page)) return address;
    const routed =
      routeOf(address) ??
      (href.startsWith("#") && address.url === document ? { ...address, url: page } : address);
    const id = hasIdQueries ? ID_QUERY.exec(routed.url) : null;
    if (!id) return routed;
    return { url: routed.url.slice(0, id.index).replace(/#!?\/$/, ""), fragment: id[1] ?? "" };
  };
}

function routeOf({ url, fragment: whole }: Address): Address | undefined {
  const [, route, fragment = ""] = ROUTE.exec(whole) ?? [];
  if (route === undefined) return undefined;
  return { url: ROOT_ROUTE.test(route) ? url : `${url}#${route}`, fragment };
}
