import { z } from "@hono/zod-openapi";
import { webhookOf } from "../../durable/catalogue/alerts/webhook.ts";
import { catalogue } from "../../durable/catalogue/catalogue.ts";
import { profileName } from "../../durable/catalogue/sites/inputs.ts";
import { type Settings, settingsOf } from "../../durable/settings.ts";
import { namedProfileSchema } from "../../model/catalogue/portfolio.ts";
import { type DashboardSettings, dashboardSettingsSchema } from "../../model/catalogue/settings.ts";
import { healthProfileSchema } from "../../model/grades/profiles.ts";
import { json, list } from "../http/responses.ts";
import { type ApiRoute, route } from "../http/route.ts";
import { BACKUP_ROUTES } from "./backup-routes.ts";
import { PORTFOLIO_ROUTES, SEARCH_ROUTES } from "./portfolio-routes.ts";
import { SCAN_ROUTES } from "./scan-routes.ts";
import { SET_ASIDE_ROUTES } from "./set-aside-routes.ts";
import { openedToShares, SHARE_ROUTES } from "./share-routes.ts";
import { BULK_ROUTES, OFFER_ROUTES, SITE_ROUTES } from "./site-routes.ts";

const params = z.object({ name: profileName });

const SETTINGS_ROUTES = [
  route("GET /api/sites/profiles", "Health profiles, built in and your own", {
    gives: list("All profiles", namedProfileSchema),
    async handle({ env }) {
      const items = await catalogue(env).listProfiles();
      return { items, next: null, total: items.length };
    },
  }),
  route("PUT /api/sites/profiles/{name}", "Save a profile, for scans from now on", {
    params,
    takes: json("What differs from the default profile", healthProfileSchema),
    gives: json("The profile", namedProfileSchema),
    handle: ({ env, params, body }) => catalogue(env).saveProfile(params.name, body),
  }),
  route("DELETE /api/sites/profiles/{name}", "Delete a profile that no site uses", {
    params,
    handle: ({ env, params }) => catalogue(env).removeProfile(params.name),
  }),
  route("GET /api/sites/settings", "How scans and alerts are set up", {
    gives: json("The settings", dashboardSettingsSchema),
    handle: ({ env }) => withoutSecrets(settingsOf(env)),
  }),
];

function withoutSecrets(settings: Settings): DashboardSettings {
  const webhook = webhookOf(settings);
  return {
    scans: settings.SITELUME_SCANS,
    turnSeconds: settings.SITELUME_TURN_SECONDS,
    verify: settings.SITELUME_SCAN_VERIFY,
    keptCrawls: settings.SITELUME_KEPT_CRAWLS,
    rechecks: settings.SITELUME_RECHECKS,
    recheckSeconds: settings.SITELUME_RECHECK_SECONDS,
    fallPoints: settings.SITELUME_FALL_POINTS,
    webhook: webhook ? new URL(webhook.url).host : null,
    webhookFormat: webhook?.format ?? null,
    pagespeedQuota: settings.SITELUME_PAGESPEED_KEY ? settings.SITELUME_PAGESPEED_QUOTA : null,
  };
}

/** The limit on a body under /api/sites, which may hold a long list of sites or URLs. */
const LIST_MEGABYTES = 20;

export const DASHBOARD_ROUTES = [
  ...BACKUP_ROUTES,
  ...SEARCH_ROUTES,
  ...BULK_ROUTES,
  ...OFFER_ROUTES,
  ...PORTFOLIO_ROUTES,
  ...SET_ASIDE_ROUTES,
  ...SHARE_ROUTES,
  ...SETTINGS_ROUTES,
  ...SCAN_ROUTES,
  // These come last, or `/api/sites/{id}` would take every word above for an id.
  ...SITE_ROUTES,
].map((route) => ({ bodyMegabytes: LIST_MEGABYTES, ...notingOrigin(openedToShares(route)) }));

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
