import { catalogue } from "../../durable/catalogue/catalogue.ts";
import type { ApiRoute } from "../http/route.ts";
import { BACKUP_ROUTES } from "./backup-routes.ts";
import { BULK_ROUTES } from "./bulk-routes.ts";
import { OFFER_ROUTES } from "./offer-routes.ts";
import { PORTFOLIO_ROUTES } from "./portfolio-routes.ts";
import { SCAN_ROUTES } from "./scan-routes.ts";
import { SEARCH_ROUTES } from "./search-routes.ts";
import { SETTINGS_ROUTES } from "./settings-routes.ts";
import { SITE_ROUTES } from "./site-routes.ts";

/** The limit on a body under /api/sites, which may hold a long list of sites or URLs. */
const LIST_MEGABYTES = 20;

export const DASHBOARD_ROUTES = [
  ...BACKUP_ROUTES,
  ...SEARCH_ROUTES,
  ...BULK_ROUTES,
  ...OFFER_ROUTES,
  ...PORTFOLIO_ROUTES,
  ...SETTINGS_ROUTES,
  ...SCAN_ROUTES,
  // These come last, or `/api/sites/{id}` would take every word above for an id.
  ...SITE_ROUTES,
].map((route) => ({ bodyMegabytes: LIST_MEGABYTES, ...notingOrigin(route) }));

/** A Worker does not know its own address, which alerts need for their links. Its owner's changes tell it. */
function notingOrigin(route: ApiRoute): ApiRoute {
  if (route.method === "get") return route;
  return {
    ...route,
    async handle(call) {
      await catalogue(call.env).noteOrigin(new URL(call.request.url).origin);
      return route.handle(call);
    },
  };
}
