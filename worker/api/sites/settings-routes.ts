import { createRoute } from "@hono/zod-openapi";
import { settingsOf } from "../../durable/settings.ts";
import { dashboardSettingsSchema } from "../../model/catalogue/settings.ts";
import { gives } from "../http/responses.ts";
import { router } from "../http/router.ts";
import { about } from "./route.ts";

export const settingsRoutes = router();

settingsRoutes.openapi(
  createRoute({
    ...about("get", "/settings", "How scans and alerts are set up"),
    responses: gives("The settings", dashboardSettingsSchema),
  }),
  (c) => {
    const set = settingsOf(c.env);
    const url = set.SITELUME_WEBHOOK_URL;
    const settings = {
      scans: set.SITELUME_SCANS,
      turnSeconds: set.SITELUME_TURN_SECONDS,
      verify: set.SITELUME_SCAN_VERIFY,
      keptCrawls: set.SITELUME_KEPT_CRAWLS,
      rechecks: set.SITELUME_RECHECKS,
      recheckSeconds: set.SITELUME_RECHECK_SECONDS,
      fallPoints: set.SITELUME_FALL_POINTS,
      webhook: url && set.SITELUME_WEBHOOK_SECRET ? new URL(url).host : null,
      pagespeedQuota: set.SITELUME_PAGESPEED_KEY ? set.SITELUME_PAGESPEED_QUOTA : null,
    };
    return c.json(settings, 200);
  },
);
