import { describeOutcome } from "../../store/verdict.ts";
import type { CrawledUrl, Fault } from "../rule.ts";

/** The fault of a URL that did not answer as it should. */
export function failureAt({ entry, last, outcome }: CrawledUrl): Fault {
  const detour = last.id === entry.id ? "" : `, after a redirect to ${last.url}`;
  return { entry, message: describeOutcome(outcome) + detour, inLinks: true };
}
