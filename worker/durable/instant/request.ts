import { FULL_LIMITS, type Limits } from "../../crawl/options/limits.ts";
import type { OptionLimits, Options } from "../../crawl/options/options.ts";
import type { Target } from "../../crawl/options/target.ts";
import type { PageExtent } from "../../model/content/asked-text.ts";
import { WAITING_LINKS } from "../memory-budgets.ts";
import type { Settings } from "../settings.ts";

/** A request for an instant crawl. */
export interface InstantRequest {
  target: Target;
  options: Options;
  /** With this, only the text at the target is read. */
  extent?: PageExtent;
  /** Equal for identical crawls. Null for one with options that need the owner, which is neither shared nor cached. */
  key: string | null;
  /** Whether its caller may have scripts run. */
  mayRender: boolean;
  /** Whom to rate-limit. Null for the owner. */
  client: string | null;
  /** Names this request, so that it can leave. */
  listener: string;
}

const LEAST_RESOURCES = 50;
const MOST_RESOURCES = 500;

export function instantOptionLimits(settings: Settings): OptionLimits {
  return {
    defaults: { maxPages: 100, timeout: 5, verify: "assets", concurrency: 6, scope: "auto" },
    ceilings: {
      maxPages: settings.SITELUME_MAX_PAGES,
      timeout: settings.SITELUME_MAX_TIMEOUT,
      concurrency: settings.SITELUME_MAX_CONCURRENCY,
    },
  };
}

export function instantLimits(settings: Settings, { maxPages, timeout }: Options): Limits {
  return {
    ...FULL_LIMITS,
    bodyBytes: 5_000_000,
    sitemapBytes: 10_000_000,
    waitingLinks: WAITING_LINKS,
    connections: settings.SITELUME_CONNECTIONS,
    requests: settings.SITELUME_MAX_REQUESTS,
    deadlineMs: settings.SITELUME_DEADLINE * 1000,
    longestWaitMs: 5000,
    // Half the page cap, plus the part of that cap which the site did not use.
    resources: (pages) =>
      Math.min(Math.max(Math.round(1.5 * maxPages) - pages, LEAST_RESOURCES), MOST_RESOURCES),
    resourcesMs: (timeout + 5) * 1000,
  };
}
