import { ownerOnly } from "../http/auth.ts";
import { bodyUpTo } from "../http/body-limit.ts";
import { router } from "../http/router.ts";
import { backupRoutes } from "./backup-routes.ts";
import { bulkRoutes } from "./bulk-routes.ts";
import { catalogueRoutes } from "./catalogue-routes.ts";
import { offerRoutes } from "./offer-routes.ts";
import { portfolioRoutes } from "./portfolio-routes.ts";
import { profileRoutes } from "./profile-routes.ts";
import { scanRoutes } from "./scan-routes.ts";
import { auditRoutes } from "./search-routes.ts";
import { settingsRoutes } from "./settings-routes.ts";

const LIST_MEGABYTES = 20;

export const siteRoutes = router();

siteRoutes.use("/api/sites/*", ownerOnly);
// A restore is read as a stream, whatever its size.
siteRoutes.route("/", backupRoutes);
siteRoutes.use("/api/sites/*", bodyUpTo(LIST_MEGABYTES));
// The catalogue's `/{id}` comes last, or it would take every word for an id.
const ROUTES = [
  auditRoutes,
  bulkRoutes,
  offerRoutes,
  portfolioRoutes,
  profileRoutes,
  scanRoutes,
  settingsRoutes,
  catalogueRoutes,
];
for (const routes of ROUTES) siteRoutes.route("/", routes);
