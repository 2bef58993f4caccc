import { z } from "zod";
import { CHAT_SERVICES } from "./chat-messages.ts";

/** The server's variables that govern scans and alerts, without their secrets. */
export const dashboardSettingsSchema = z.object({
  scans: z.int().describe("The most that run at once"),
  turnSeconds: z.number(),
  verify: z.enum(["none", "internal", "assets", "all"]),
  keptCrawls: z.int(),
  rechecks: z.int(),
  recheckSeconds: z.number(),
  fallPoints: z.int(),
  webhook: z.string().nullable().describe("Only its host, since a path may be a secret"),
  webhookFormat: z.enum(["sitelume", ...CHAT_SERVICES]).nullable(),
  pagespeedQuota: z.int().nullable().describe("Queries a day; null without a key"),
});
export type DashboardSettings = z.infer<typeof dashboardSettingsSchema>;
