import type { Content } from "../../model/store/entry.ts";
import type { NumberedHtml } from "./selectors.ts";

/** Replaces the lines in what was learnt of rendered markup. */
export function placeBySelectors({ facts }: Content, { selectorAt }: NumberedHtml): void {
  if (!facts) return;
  for (const fault of Object.values(facts.faults ?? {}))
    fault.places = fault.places.map(({ line, text }) => ({ line: 0, text, selector: selectorAt(line) }));
  facts.alternates &&= facts.alternates.map(([hreflang, url]) => [hreflang, url]);
  delete facts.lines;
}
