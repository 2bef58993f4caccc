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

const span = (seconds: number): string =>
  seconds % HOUR_SECONDS === 0 ? counted(seconds / HOUR_SECONDS, "hour") : counted(seconds, "second");

/** The variables are named without their prefix. */
export function settingLines(
  settings: DashboardSettings,
): { label: string; text: string; variables: string[] }[] {
  const { webhook, fallPoints, rechecks, recheckSeconds, scans, turnSeconds, pagespeedQuota } = settings;
  return [
    {
      label: "Webhook",
      text: webhook
        ? `Signed alerts go to ${webhook}`
        : "None until both variables are set, so alerts are only listed here",
      variables: ["WEBHOOK_URL", "WEBHOOK_SECRET"],
    },
    {
      label: "Falling grades",
      text: `An alert for a fall of ${counted(fallPoints, "point")}`,
      variables: ["FALL_POINTS"],
    },
    {
      label: "Failing links",
      text: `Confirmed after ${counted(rechecks, "recheck")} over ${span(recheckSeconds)}`,
      variables: ["RECHECKS", "RECHECK_SECONDS"],
    },
    {
      label: "Scans",
      text: `${scans} at once, in turns of ${span(turnSeconds)}`,
      variables: ["SCANS", "TURN_SECONDS"],
    },
    { label: "Links to check", text: VERIFIED[settings.verify], variables: ["SCAN_VERIFY"] },
    {
      label: "Maps and pages",
      text: `Kept for a site’s last ${counted(settings.keptCrawls, "scan")}`,
      variables: ["KEPT_CRAWLS"],
    },
    {
      label: "PageSpeed",
      text:
        pagespeedQuota === null
          ? "No key, so its scores are left out"
          : `Up to ${formatCount(pagespeedQuota)} queries a day`,
      variables: ["PAGESPEED_KEY", "PAGESPEED_QUOTA"],
    },
  ];
}
