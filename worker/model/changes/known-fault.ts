import type { GraphNode, GraphView, Resource } from "../graph/graph.ts";
import type { Finding, Referrer } from "../rules/finding.ts";
import { findsElements } from "../rules/rule.ts";
import { ruleOf } from "../rules/table.ts";
import type { Scope } from "../url/scope.ts";
import { hostOf } from "../url/scope.ts";
import { urlKey, withCapitalEscapes } from "../url/url-key.ts";

/** One place of a finding, in a form that holds wherever the site is served: its own URLs are paths. */
export interface KnownFault {
  /** The page that holds the link, or empty for a list. Where no link is at fault, it is the target. */
  source: string;
  target: string;
  kind: string;
  /** The element at fault, or the misspelt word. Its line would change with every edit above it. */
  text?: string;
  /** How often its page has it. Without this, any number of times is known. */
  count?: number;
}

/** What a check saw. */
export interface CheckedSite {
  view: GraphView;
  /** The site whose URLs count as its own. */
  home: Scope | null;
  /** Every page and resource, by its URL and by those that redirect to it. */
  answers: Map<string, GraphNode | Resource>;
  findings: Finding[];
}

export const ORIGIN = /^https?:\/\/[^/]*(?=\/)/;

/** The site's own URLs as paths, and none with a session id. */
export function portable(url: string, { home }: CheckedSite): string {
  return urlKey(hostOf(url) === home?.host ? url.replace(ORIGIN, "") : url);
}

export function faultOf(
  { url, kind, word }: Finding,
  place: Referrer | undefined,
  site: CheckedSite,
): KnownFault {
  const target = portable(url, site);
  if (!place) return { source: target, target, kind };
  const source = ORIGIN.test(place.url) ? portable(place.url, site) : "";
  if (word) return { source, target: source, kind, text: word };
  return findsElements(ruleOf(kind)) ? { source, target, kind, text: place.text } : { source, target, kind };
}

/** Hosts differ in whether they call a page `/a/`, `/a/index.html`, `/a.html` or `/a`. */
export function pageKey(url: string): string {
  return withCapitalEscapes(url).replace(/^([^?#]*?)(?:(\/)index)?\.html(?=[?#]|$)/, "$1$2");
}

export function keyOf({ source, target, kind, text = "" }: KnownFault): string {
  return `${kind} ${pageKey(source)} ${pageKey(target)} ${text}`;
}
