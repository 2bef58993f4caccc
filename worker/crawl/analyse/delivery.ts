import type { Delivery } from "../../model/store/facts.ts";
import type { Answer } from "../http/client.ts";

const YEAR_SECONDS = 31_536_000;

export function deliveryOf({ header }: Answer): Delivery {
  const encoding = header("content-encoding")?.trim().toLowerCase();
  return {
    compressed: Boolean(encoding) && encoding !== "identity",
    cacheSeconds: Math.min(YEAR_SECONDS, lifetimeOf(header)),
  };
}

function lifetimeOf(header: Answer["header"]): number {
  const control = header("cache-control")?.toLowerCase() ?? "";
  if (/no-store|no-cache(?!=)/.test(control)) return 0;
  const maxAge = /(?:^|[\s,])max-age="?(\d+)/.exec(control)?.[1];
  if (maxAge) return Number(maxAge);
  const ms = Date.parse(header("expires") ?? "") - Date.parse(header("date") ?? "");
  return ms > 0 ? Math.round(ms / 1000) : 0;
}
