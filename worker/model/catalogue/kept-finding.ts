import { countPages, type Finding } from "../rules/finding.ts";
import { isAboutPage } from "../rules/table.ts";
import { withoutQuery } from "../url/scope.ts";

export const KEPT_PLACES = 20;

/** A finding as the catalogue keeps it: with its first places, and what must be known of the others. */
export interface KeptFinding extends Omit<Finding, "urls"> {
  /** How many places it has. */
  referrers: number;
  /** These are kept only if `from` does not tell them. */
  pages?: number;
  sharedPath?: string;
  texts?: string[];
}

export function keptFinding({ urls, ...finding }: Finding): KeptFinding {
  const { from } = finding;
  const kept = { ...finding, from: from.slice(0, KEPT_PLACES), referrers: from.length };
  if (from.length <= KEPT_PLACES) return urls && from.length === 0 ? { ...kept, pages: urls.length } : kept;
  const rest = isAboutPage(finding) ? { texts: differentTexts(from) } : { sharedPath: pathAbove(from) };
  return { ...kept, pages: countPages([finding]), ...rest };
}

const differentTexts = (places: Finding["from"]): string[] => [...new Set(places.map(({ text }) => text))];

/** The elements at fault, for a finding about a page. */
export function textsOf(finding: KeptFinding): string[] {
  return hasAllPlaces(finding) ? differentTexts(finding.from) : (finding.texts ?? []);
}

/** How many pages have it. Null if it was stored before they were counted. */
export function pagesOf(finding: KeptFinding): number | null {
  return finding.pages ?? (hasAllPlaces(finding) ? countPages([finding]) || 1 : null);
}

/** The deepest address that all its places lie at or under. */
export function sharedPathOf(finding: KeptFinding): string | undefined {
  return hasAllPlaces(finding) ? pathAbove(finding.from) : finding.sharedPath;
}

const hasAllPlaces = ({ from, referrers }: KeptFinding): boolean => from.length >= referrers;

function pathAbove(places: Finding["from"]): string | undefined {
  let shared: string[] | undefined;
  for (const { url } of places) {
    const segments = withoutQuery(url).split("/");
    const differs = shared?.findIndex((segment, at) => segment !== segments[at]) ?? -1;
    shared = differs === -1 ? (shared ?? segments) : segments.slice(0, differs);
  }
  return shared && `${shared.join("/")}/`;
}
