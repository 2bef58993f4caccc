import { z } from "@hono/zod-openapi";
import { webhookOf } from "../../durable/catalogue/alerts/webhook.ts";
import { catalogue } from "../../durable/catalogue/catalogue.ts";
import { profileName } from "../../durable/catalogue/sites/inputs.ts";
import { type Settings, settingsOf } from "../../durable/settings.ts";
import { namedProfileSchema } from "../../model/catalogue/portfolio.ts";
import { type DashboardSettings, dashboardSettingsSchema } from "../../model/catalogue/settings.ts";
import { healthProfileSchema } from "../../model/grades/profiles.ts";
import { json, list } from "../http/responses.ts";
import { route } from "../http/route.ts";

const params = z.object({ name: profileName });

export const SETTINGS_ROUTES = [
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
