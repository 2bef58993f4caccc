import { destinationOf } from "../../store/destination.ts";
import { type Id, isAsset, type Link, type Responded } from "../../store/entry.ts";
import { isOnSite } from "../../url/scope.ts";
import type { Work } from "../../work.ts";
import { type Check, counted, diminishing, FINE, type Observation, onPages, type Page } from "../check.ts";
import type { Scan } from "../scan.ts";

/** A body that fits in one packet gains nothing from compression. */
const PACKET_BYTES = 1400;
const SHORTEST_CACHE_SECONDS = 600;
const TEXT_TYPE = /^text\/|script|json|xml/;
const LOADED = new Set(["image", "script", "stylesheet", "font"]);

/** Lighthouse calls a score good from here on. */
export const GOOD_PAGE_SPEED = 90;

export const PERFORMANCE_CHECKS: Check[] = [
  {
    id: "response-time",
    title: "Pages that answer slowly",
    mend: "Cache the page on the server or at a CDN, or profile the code that builds it.",
    points: 40,
    threshold: "responseMs",
    prepare: served(() => ({ response: { ms } }) => ({ value: ms, detail: `${ms.toLocaleString("en")} ms` })),
  },
  {
    id: "weight",
    title: "Heavy pages",
    mend: "Scale and recompress images, drop unused scripts, and split very long pages.",
    points: 30,
    threshold: "pageKilobytes",
    prepare: (scan) => onPages((page) => weigh(page, scan.once(assetsOf).bytes)),
  },
  {
    id: "compression",
    title: "Text sent without compression",
    mend: "Turn on gzip or Brotli for HTML, CSS, JavaScript and SVG.",
    points: 20,
    harm: diminishing,
    prepare: served((scan) => (page) => {
      const ids = among(page.links, scan.once(assetsOf).uncompressed);
      return named(scan, isUncompressed(page.response) ? [page.entry.id, ...ids] : ids);
    }),
  },
  {
    id: "caching",
    title: "Resources that browsers may not keep",
    mend: "Send images, scripts and stylesheets with a Cache-Control max-age of ten minutes or more.",
    points: 15,
    harm: diminishing,
    prepare: served((scan) => (page) => named(scan, among(page.links, scan.once(assetsOf).uncached))),
  },
  {
    id: "blocking",
    title: "Many resources that block the first paint",
    mend: "Give scripts in the head defer or async, and combine stylesheets.",
    points: 15,
    threshold: "blockingResources",
    prepare: () => onPages(({ facts }) => counted(facts.blocking)),
  },
  {
    id: "pagespeed",
    title: `PageSpeed Insights scores below ${GOOD_PAGE_SPEED}`,
    mend: "Open the page in PageSpeed Insights or Lighthouse, and follow its advice.",
    points: 40,
    harm: (shortfall) => shortfall / GOOD_PAGE_SPEED,
    // Its scores come later, through withPageSpeed.
    prepare: () => () => undefined,
  },
];

function served(prepare: (scan: Scan) => (page: Page) => Observation): Check["prepare"] {
  return (scan) => (scan.folder ? () => undefined : onPages(prepare(scan)));
}

function isUncompressed({ type, bytes, delivery }: Responded): boolean {
  // A body of unknown length was streamed, which small ones seldom are.
  return delivery?.compressed === false && TEXT_TYPE.test(type) && (bytes ?? Infinity) > PACKET_BYTES;
}

/** By entry. Other hosts' headers are not the owner's to mend, though their bytes count. */
export function* assetsOf({
  data,
  start,
}: Scan): Work<{ bytes: Float32Array; uncompressed: Set<Id>; uncached: Set<Id> }> {
  const assets = { bytes: new Float32Array(data.size), uncompressed: new Set<Id>(), uncached: new Set<Id>() };
  for (const entry of data.entries()) {
    yield;
    if (!isAsset(entry.kind)) continue;
    const { entry: last, outcome } = destinationOf(data, entry);
    if (outcome.kind !== "response" || outcome.status >= 300) continue;
    assets.bytes[entry.id] = outcome.bytes ?? 0;
    if (!isOnSite(start.scope, last.url) || !outcome.delivery) continue;
    if (isUncompressed(outcome)) assets.uncompressed.add(entry.id);
    if (outcome.delivery.cacheSeconds < SHORTEST_CACHE_SECONDS) assets.uncached.add(entry.id);
  }
  return assets;
}

function among(links: Link[], ids: Set<Id>): Id[] {
  return [...new Set(links.filter(({ to, kind }) => LOADED.has(kind) && ids.has(to)).map(({ to }) => to))];
}

function named({ data }: Scan, ids: Id[]): Observation {
  return ids[0] === undefined ? FINE : counted([ids.length, data.entry(ids[0]).url]);
}

/** A browser takes one of an image's sizes and formats, so spares count towards the mean size only. */
function weigh({ response, facts, links }: Page, bytes: Float32Array): Observation {
  const images = new Set<Id>();
  const others = new Set<Id>();
  for (const { to, kind } of links) if (LOADED.has(kind)) (kind === "image" ? images : others).add(to);
  const sum = (ids: Set<Id>): number => [...ids].reduce((total, id) => total + (bytes[id] ?? 0), 0);
  const shown = Math.max(1, images.size - (facts.spareImages ?? 0));
  const imageBytes = images.size > 0 ? (sum(images) * shown) / images.size : 0;
  const value = Math.round(((response.bytes ?? 0) + sum(others) + imageBytes) / 1000);
  return { value, detail: `${value.toLocaleString("en")} kB` };
}
