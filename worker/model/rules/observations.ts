// The parts from which rules about pages build their judges.

import type { Place } from "../store/facts.ts";
import type { Fault, Judge, Observation, Page, RuleContext, RuleSpec } from "./rule.ts";

export const FINE: Observation = { value: 0, detail: "" };

/** A rule's `harm`, by which each further fault on a page counts for less, yet mending any one of them shows. */
export const diminishing = (count: number): number => count / (count + 1);

export function faultIf(detail: string | false | undefined, line = 0): Observation {
  return detail ? { value: 1, detail, places: [{ line, text: detail }] } : FINE;
}

/** A fault at each place. `count` is given where there were too many places to keep. */
export function faultsAt(places: Place[], count = places.length): Observation {
  const first = places[0]?.text ?? "";
  return { value: count, detail: count > 1 ? `${first}, and ${count - 1} more` : first, places };
}

/** A judge by which a URL's fault counts against the page at that URL, unless it is only a hint among graver ones. */
export function againstThePage(_: RuleContext, faults: Fault[]): Judge {
  const costly = faults.filter(({ severity }) => severity !== "info");
  const messages = new Map(costly.map(({ entry, message }) => [entry.id, message]));
  return ({ entry }) => faultIf(messages.get(entry.id));
}

export type MarkupSpec = RuleSpec & Required<Pick<RuleSpec, "inspect">>;

/** A page that is empty until its scripts run would pass most tests of its markup, and may yet get what it lacks. */
export const hasMarkup = (_: RuleContext, { content }: Page): boolean => !content.scripted;

/** A rule that fails a page once for each element that `inspect` gives. */
export function markupRule(rule: MarkupSpec, canJudge = hasMarkup): RuleSpec {
  function judge(crawl: RuleContext): Judge {
    return (page) => {
      const found = page.facts.faults?.[rule.id];
      if (!canJudge(crawl, page)) return undefined;
      return found ? faultsAt(found.places, found.count) : FINE;
    };
  }
  return { ...rule, needs: "dom", judge };
}
