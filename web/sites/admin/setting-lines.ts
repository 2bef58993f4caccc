import type { DashboardSettings } from "../../../worker/model/catalogue/settings.ts";
import { counted } from "../../../worker/model/text.ts";
import { formatCount } from "../../ui/format.ts";

const HOUR_SECONDS = 3600;

const VERIFIED: Record<DashboardSettings["verify"], string> = {
  none: "Only pages",
  internal: "A site’s own pages and resources",
  assets: "A site’s own, and what it embeds",
  all: "All, with links to other sites",
};

const ALERTS_FOR = {
  sitelume: "Signed alerts",
  slack: "Slack messages",
  discord: "Discord messages",
  teams: "Teams cards",
};

const span = (seconds: number): string =>
  seconds % HOUR_SECONDS === 0 ? counted(seconds / HOUR_SECONDS, "hour") : counted(seconds, "second");

/** The variables are named without their prefix. */
type SettingLine = [label: string, text: string, ...variables: string[]];

export function settingLines(settings: DashboardSettings): SettingLine[] {
  const { webhook, fallPoints, rechecks, recheckSeconds, scans, turnSeconds, pagespeedQuota } = settings;
  return [
    [
      "Webhook",
      webhook && settings.webhookFormat
        ? `${ALERTS_FOR[settings.webhookFormat]} go to ${webhook}`
        : "None, so alerts are only listed here. Slack, Discord and Teams need no secret",
      "WEBHOOK_URL",
      "WEBHOOK_SECRET",
    ],
    ["Falling grades", `An alert for a fall of ${counted(fallPoints, "point")}`, "FALL_POINTS"],
    [
      "Failing links",
      `Confirmed after ${counted(rechecks, "recheck")} over ${span(recheckSeconds)}`,
      "RECHECKS",
      "RECHECK_SECONDS",
    ],
    ["Scans", `${scans} at once, in turns of ${span(turnSeconds)}`, "SCANS", "TURN_SECONDS"],
    ["Links to check", VERIFIED[settings.verify], "SCAN_VERIFY"],
    ["Maps and pages", `Kept for a site’s last ${counted(settings.keptCrawls, "scan")}`, "KEPT_CRAWLS"],
    [
      "PageSpeed",
      pagespeedQuota === null
        ? "No key, so its scores are left out"
        : `Up to ${formatCount(pagespeedQuota)} queries a day`,
      "PAGESPEED_KEY",
      "PAGESPEED_QUOTA",
    ],
  ];
}
