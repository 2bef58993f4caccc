import type { CrawlIndex } from "../store/crawl-index.ts";
import type { Faults } from "./check.ts";

/** Pages whose links the crawl could not see in full. */
export function* unreadPages({ data }: CrawlIndex): Faults {
  for (const { id, url, outcome } of data.nodes()) {
    yield;
    if (outcome.kind !== "response") continue;
    if (outcome.truncated) {
      const message = "The page was cut off by a limit of size or time, so later links in it were not seen";
      yield { kind: "truncated", severity: "warning", id, url, message };
    } else if (data.content(id)?.scripted) {
      const message = "The page is empty until its scripts run, so its links were not seen";
      yield { kind: "needs-scripts", severity: "warning", id, url, message };
    }
  }
}
