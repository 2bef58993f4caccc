// All objects of an isolate share its 128 MB.

import { MemoryBudget } from "../crawl/http/pace/memory-budget.ts";

/** A body takes several times its size while it is parsed. */
export const BODY_BUDGET = new MemoryBudget(8_000_000);

/** What an instant crawl's listeners hold, in their stores or still unread, grows with its events. */
export const EVENT_BUDGET = new MemoryBudget(12_000_000);
