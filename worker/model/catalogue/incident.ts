// An incident is a change that takes a site out of search engines overnight. One scan suspects it, and the next confirms it.

import * as z from "zod";
import { DAY_MS } from "../time.ts";

export const INCIDENT_TYPES = ["pages.noindex", "robots.forbids", "canonicals.moved", "pages.gone"] as const;
export type IncidentType = (typeof INCIDENT_TYPES)[number];

/** Unless it takes the start page, an incident takes this many pages, and this share of those that the site had. */
const LEAST_PAGES = 3;
const LEAST_SHARE: Record<IncidentType, number> = {
  "pages.noindex": 0.25,
  "robots.forbids": 0.9,
  "canonicals.moved": 0.25,
  "pages.gone": 0.25,
};
export const MOST_EXAMPLES = 20;
/** After this long, it is how the site is meant to be. */
const SHOWN_FOR_MS = 14 * DAY_MS;

export const extentSchema = z.object({
  start: z.boolean().describe("The start page is among them, and comes first"),
  share: z.number().describe("About what part of the site's pages, from 0 to 1"),
  pages: z.array(z.string()).describe(`Up to ${MOST_EXAMPLES} of them`),
  host: z.string().optional().describe("Where most of the canonical links now lead"),
});
/** The pages that an incident has taken. */
export type Extent = z.infer<typeof extentSchema>;

export const incidentSchema = z
  .object({
    type: z.enum(INCIDENT_TYPES),
    text: z.string(),
    since: z.string(),
    confirmed: z.boolean().describe("A second scan saw it too, and an alert was raised"),
    ...extentSchema.shape,
  })
  .meta({ id: "Incident" });
export type ShownIncident = z.infer<typeof incidentSchema>;

export interface Incident {
  type: IncidentType;
  extent: Extent;
  since: number;
  /** The last scan that saw it. */
  scan: number;
  confirmed: boolean;
}

/** What one scan saw of one type of incident. */
export interface IncidentReport {
  type: IncidentType;
  /** What has begun since the last graded scan. */
  fresh?: Extent;
  /** What is left of the incident that the site had. It is null if that is over, and absent if the scan cannot tell. */
  left?: Extent | null;
}

/** Whether an incident has taken a page. Undefined if a scan cannot tell. */
export type IsTaken = (url: string) => boolean | undefined;

export function isSerious(type: IncidentType, { start, share, pages }: Extent): boolean {
  return start || (pages.length >= LEAST_PAGES && share >= LEAST_SHARE[type]);
}

/** Evenly spread, from the first on. */
export function examplesOf(urls: string[]): string[] {
  const length = Math.min(urls.length, MOST_EXAMPLES);
  return Array.from({ length }, (_, at) => urls[Math.floor((at * urls.length) / length)] ?? "");
}

/** Judges an incident again, by its examples. */
export function whatIsLeft({ type, extent }: Incident, isTaken: IsTaken): IncidentReport["left"] {
  const seen = extent.pages.filter((url) => isTaken(url) !== undefined);
  const pages = seen.filter(isTaken);
  const start = extent.start && pages[0] === extent.pages[0];
  if (!start && seen.length <= extent.pages.length / 2) return undefined;
  const left = { ...extent, start, pages, share: (extent.share * pages.length) / seen.length };
  return isSerious(type, left) ? left : null;
}

/** What an incident is after a scan, and whether that calls for an alert. */
export function followIncident(
  earlier: Incident | undefined,
  { type, fresh, left }: IncidentReport,
  scan: number,
  now: number,
): { incident?: Incident; isNews?: boolean } {
  // A scan may report twice, and must not confirm itself.
  if (earlier?.scan === scan) return { incident: earlier };
  const suspected = fresh && { type, extent: fresh, since: now, scan, confirmed: false };
  // A site that stays forbidden is never read, so each scan finds that afresh.
  const recurs = type === "robots.forbids";
  const isOld = earlier?.confirmed && !recurs && now - earlier.since > SHOWN_FOR_MS;
  if (!earlier || left === null || isOld) return { incident: suspected };
  if (!left) return { incident: suspected ?? earlier };
  // One that spreads is the same incident, until it reaches the start page.
  if (earlier.confirmed && fresh?.start && !left.start) return { incident: suspected };
  const extent = fresh && !recurs ? joined(left, fresh) : (fresh ?? left);
  return { incident: { ...earlier, extent, scan, confirmed: true }, isNews: !earlier.confirmed };
}

function joined(one: Extent, other: Extent): Extent {
  const [first, second] = other.start ? [other, one] : [one, other];
  const pages = examplesOf([...new Set([...first.pages, ...second.pages])]);
  return { ...first, pages, share: Math.min(1, one.share + other.share) };
}

export function describeIncident({ type, extent }: Pick<Incident, "type" | "extent">, site: string): string {
  const isMany = isSerious(type, { ...extent, start: false });
  const percent = Math.min(Math.round(extent.share * 100), extent.share < 1 ? 99 : 100);
  const many = percent === 100 ? "every page" : `about ${percent}% of the pages`;
  const all = extent.start && percent < 100 ? `the start page and ${many}` : many;
  const pages = `${isMany ? all : "the start page"} of ${site}`;
  return {
    "pages.noindex": `There is now a noindex on ${pages}.`,
    "robots.forbids": `robots.txt now forbids ${pages}.`,
    "canonicals.moved": `On ${pages}, the canonical link now leads to another host, ${extent.host}.`,
    "pages.gone": `${site} has lost ${percent === 100 ? "all" : `about ${percent}%`} of its pages, which now answer 404 or 410.`,
  }[type];
}
