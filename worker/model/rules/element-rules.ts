// How the faults of single elements count: not at all if a stylesheet hides them, and for less in a template.

import { fingerprint } from "../fingerprint.ts";
import { tally } from "../lists.ts";
import { codesIn, type Names } from "../selector-names.ts";
import type { Id } from "../store/entry.ts";
import type { FaultyElement } from "../store/facts.ts";
import { stylesOf, throughSheets } from "../store/stylesheets.ts";
import { unnamed, withParts } from "./parts.ts";
import {
  diminishing,
  FINE,
  faultsAt,
  hasMarkup,
  type Judge,
  type MarkupSpec,
  type Page,
  type RuleContext,
  type RuleSpec,
  SAMPLE_SIZE,
} from "./rule.ts";

/** An element that pages share is one repair, and counts as if it stood on at most this share of them, or on so many. */
const TEMPLATE = { share: 0.25, leastPages: 5 };

/** What a link around an image without alternative text counts for, since `image-alt` charges for that repair. */
const CHARGED_ELSEWHERE = 0.01;

/** A rule that a page may fail with any number of its elements. */
export function elementRule(rule: MarkupSpec): RuleSpec {
  function judge(crawl: RuleContext): Judge {
    const isHidden = hiddenTest(crawl);
    const weightOf = elementWeights(crawl, rule.id);
    return (page) => {
      const found = page.facts.faults?.[rule.id];
      if (!hasMarkup(crawl, page)) return undefined;
      if (!found) return FINE;
      const shown = found.places.filter(({ names }) => !names || !isHidden(names, page));
      const places = shown.map(({ names, lacksOnlyAlt, ...place }) => place);
      // Those past the last place that was kept are taken to be hidden if all before them are.
      if (places.length === 0) return FINE;
      const unlisted = found.count - found.places.length;
      const parts = shown.map((place) => ({ name: place.text, weight: weightOf(place) }));
      return withParts(faultsAt(places, places.length + unlisted), [...unnamed(unlisted), ...parts]);
    };
  }
  return { ...rule, needs: "dom", harm: diminishing, judge };
}

function elementWeights({ data, learn }: RuleContext, rule: string): (element: FaultyElement) => number {
  const step = Math.ceil(data.nodeCount / SAMPLE_SIZE);
  const pagesWith = new Map<number, number>();
  let sampled = 0;
  learn(({ node, content: { facts } }) => {
    if (node < 0 || node % step !== 0 || !facts) return;
    sampled++;
    const texts = new Set(facts.faults?.[rule]?.places.map(({ text }) => text));
    for (const text of texts) tally(pagesWith, fingerprint(text));
  });
  return ({ text, lacksOnlyAlt }) => {
    if (lacksOnlyAlt) return CHARGED_ELSEWHERE;
    const most = Math.max(TEMPLATE.leastPages, TEMPLATE.share * sampled);
    return Math.min(1, most / (pagesWith.get(fingerprint(text)) ?? 1));
  };
}

interface Displays {
  hides: string[][];
  shows: Set<string>;
}

/** Whether one of a page's stylesheets hides an element with these names, and none may display it again. */
function hiddenTest({ data }: RuleContext): (names: Names, page: Page) => boolean {
  const bySheet = new Map<Id, Displays>();
  function displaysOf(sheet: Id): Displays {
    const known = bySheet.get(sheet);
    if (known) return known;
    const { hides = [], shows = "" } = stylesOf(data, sheet) ?? {};
    const displays = { hides: hides.map(codesIn), shows: new Set(codesIn(shows)) };
    bySheet.set(sheet, displays);
    return displays;
  }
  const sheetsBehind = throughSheets(data, ({ to, kind }) => (kind === "stylesheet" ? [displaysOf(to)] : []));

  return (names, { links, facts: { conditionalSheets = [] } }) => {
    const codes = codesIn(names);
    const linked = links.filter(({ kind }) => kind === "stylesheet");
    // An import may be for print alone, so only the page's own stylesheets are trusted to hide.
    const isHiding = linked.some(
      ({ to }) =>
        displaysOf(to).hides.some((needed) => needed.every((code) => codes.includes(code))) &&
        !conditionalSheets.includes(data.entry(to).url),
    );
    return isHiding && !sheetsBehind(linked).some(({ shows }) => codes.some((code) => shows.has(code)));
  };
}
