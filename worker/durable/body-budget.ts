import { BodyBudget } from "../crawl/http/pace/body-budget.ts";

/** All objects of an isolate share its 128 MB. A body takes several times its size while it is parsed. */
export const BODY_BUDGET = new BodyBudget(8_000_000);
