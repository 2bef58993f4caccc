import type { GraphNode } from "../../../worker/model/graph/graph.ts";
import type { AnyGraph } from "../../../worker/model/light/light-graph.ts";
import { describePlace } from "../../../worker/model/reports/places.ts";
import { countPages, type Finding, type Referrer, spotOf } from "../../../worker/model/rules/finding.ts";
import { isAboutPage } from "../../../worker/model/rules/table.ts";
import { counted } from "../../../worker/model/text.ts";
import { formatCount } from "../../ui/format.ts";
import { lookupOf } from "./lookup.ts";

/** The finding's cause lists the rest. */
const MOST_LINES = 10;

/** What a page's report says under a finding: a line for each of its places in that page and its stylesheets. */
export function placesOn(node: GraphNode, finding: Finding, graph: AnyGraph): string[] {
  const { url, word, from } = finding;
  if (from.length === 0) return ["This page"];
  if (isAboutPage(finding)) return abridged(from, (place) => describePlace(finding, place));

  const lookup = lookupOf(graph);
  const sheets = node.resources.flatMap((index) => {
    const resource = graph.graph.resources[index];
    return resource?.kind === "stylesheet" ? (resource.redirectsTo ?? resource.url) : [];
  });
  const own = from.filter((place) => place.url === node.url || sheets.includes(place.url));
  if (own.length === 0) {
    const pages = new Set(lookup.holdersOf([finding])).size;
    const holders = pages > 0 ? counted(pages, "page") : counted(countPages([finding]), "file");
    return [`${lookup.path(url)}, linked from ${holders}`];
  }
  return abridged(own, (place) => {
    const spot =
      place.url === node.url
        ? `${place.line ? "On" : "At"} ${spotOf(place) || "run time"}${place.text && `, “${place.text}”`}`
        : `In ${lookup.path(place.url)}, on line ${place.line}`;
    return word ? spot : `${spot} → ${lookup.path(url)}`;
  });
}

function abridged(places: Referrer[], describe: (place: Referrer) => string): string[] {
  if (places.length <= MOST_LINES) return places.map(describe);
  const shown = places.slice(0, MOST_LINES - 1).map(describe);
  return [...shown, `and ${formatCount(places.length - shown.length)} more`];
}
