// All objects of an isolate share its 128 MB.

import { MemoryBudget } from "../crawl/http/pace/memory-budget.ts";

/** A body takes several times its size while it is parsed. */
export const BODY_BUDGET = new MemoryBudget(8_000_000);

/** An instant crawl keeps all its events, and about as much again in its store and its listeners' stores. */
export const EVENT_BUDGET = new MemoryBudget(12_000_000);
