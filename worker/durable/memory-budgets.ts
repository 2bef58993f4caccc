// All objects of an isolate share its 128 MB.

import { MemoryBudget } from "../crawl/http/pace/memory-budget.ts";
import type { CrawlEvent } from "../model/store/events.ts";

/** A body takes several times its size while it is parsed. */
export const BODY_BUDGET = new MemoryBudget(8_000_000);

/** Of each crawl. A dozen that wait for a slow page must not fill the isolate. */
export const WAITING_LINKS = 15_000;

/** What an instant crawl's listeners hold, in their stores or still unread, grows with its events. */
export const EVENT_BUDGET = new MemoryBudget(12_000_000);

/**
 * For an event that has been stored or sent. Each generator that passed it on keeps it until it next yields,
 * which for many crawls that wait their turn is a megabyte or two each.
 */
export function forgetLinks(event: CrawlEvent): void {
  if (event.type === "commit" && event.reading) event.reading.links = [];
}
