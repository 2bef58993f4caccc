// How a page, and what it loads, reach a browser.

import { has, isForAnyScreen, keyword, type PageElement, relationsOf } from "../markup/elements.ts";
import { type Id, isAsset, type Link, type LinkKind, type Responded } from "../store/entry.ts";
import type { Place } from "../store/facts.ts";
import { withCommas } from "../text.ts";
import { isOnSite } from "../url/scope.ts";
import {
  type CrawledUrl,
  diminishing,
  faultsAt,
  markupRule,
  type Observation,
  type Page,
  type RuleContext,
  type RuleSpec,
} from "./rule.ts";

export const responseTime: RuleSpec = {
  id: "response-time",
  label: "Page that answers slowly",
  title: "Pages that answer slowly",
  advice: "Cache the page on the server or at a CDN, or profile the code that builds it.",
  needs: "server",
  points: 40,
  threshold: "responseMs",
  judge:
    () =>
    ({ response: { ms } }) => ({ value: ms, detail: `${withCommas(ms)} ms` }),
};

export const weight: RuleSpec = {
  id: "weight",
  label: "Heavy page",
  title: "Heavy pages",
  advice: "Scale and recompress images, drop unused scripts, and split very long pages.",
  needs: "dom",
  dependsOn: "assets",
  points: 30,
  threshold: "pageKilobytes",
  judge({ data, learn }) {
    const bytes = new Float32Array(data.size);
    learn((url) => {
      bytes[url.entry.id] = assetResponse(url)?.bytes ?? 0;
    });
    return (page) => weigh(page, bytes);
  },
};

/**
 * A browser takes only one of an image's sizes and formats, so each image counts at the mean size of all.
 * For a rendered page, the code and data that the browser loaded count in place of what its markup names.
 */
function weigh(page: Page, bytes: Float32Array): Observation {
  const loaded = loadedBy(page);
  const images = loaded.filter(({ kind }) => kind === "image");
  const sum = (links: Link[]): number => links.reduce((total, { to }) => total + (bytes[to] ?? 0), 0);
  const shown = Math.max(1, images.length - (page.facts.spareImages ?? 0));
  const imageBytes = images.length > 0 ? (sum(images) * shown) / images.length : 0;
  const fonts = loaded.filter(({ kind }) => kind === "font");
  const codeBytes = page.content.loadedBytes ?? sum(loaded) - sum(images) - sum(fonts);
  const value = Math.round(((page.response.bytes ?? 0) + codeBytes + sum(fonts) + imageBytes) / 1000);
  return { value, detail: `${withCommas(value)} kB` };
}

/** A body that fits in one packet gains nothing from compression. */
const PACKET_BYTES = 1400;
const TEXT_TYPE = /^text\/|script|json|xml/;

export const compression: RuleSpec = {
  id: "compression",
  label: "Text sent without compression",
  title: "Text sent without compression",
  advice: "Turn on gzip or Brotli for HTML, CSS, JavaScript and SVG.",
  needs: "headers",
  dependsOn: "assets",
  points: 20,
  harm: diminishing,
  judge(crawl) {
    const assetsOf = badAssetFinder(crawl, isUncompressed);
    return (page) => {
      const itself = isUncompressed(page.response) ? [{ line: 0, text: page.entry.url }] : [];
      return faultsAt([...itself, ...assetsOf(page)]);
    };
  },
};

function isUncompressed({ type, bytes, delivery }: Responded): boolean {
  // A body of unknown length was streamed, which small ones seldom are.
  return delivery?.compressed === false && TEXT_TYPE.test(type) && (bytes ?? Infinity) > PACKET_BYTES;
}

const SHORTEST_SECONDS = 600;

const isShortLived = ({ delivery }: Responded): boolean =>
  (delivery?.cacheSeconds ?? Infinity) < SHORTEST_SECONDS;

export const caching: RuleSpec = {
  id: "caching",
  label: "Resource that browsers may not keep",
  title: "Resources that browsers may not keep",
  advice: "Send images, scripts and stylesheets with a Cache-Control max-age of ten minutes or more.",
  needs: "headers",
  dependsOn: "assets",
  points: 15,
  harm: diminishing,
  judge(crawl) {
    const assetsOf = badAssetFinder(crawl, isShortLived);
    return (page) => faultsAt(assetsOf(page));
  },
};

const CLASSIC_SCRIPT = /^$|(java|ecma)script/;

export const blocking = markupRule(
  {
    id: "blocking",
    label: "Many resources that block the first paint",
    title: "Many resources that block the first paint",
    advice: "Give scripts in the head defer or async, and combine stylesheets.",
    points: 15,
    threshold: "blockingResources",
    inspect: ({ elements }) => elements.filter((one) => one.parent?.tag === "head" && blocksPainting(one)),
  },
  () => true,
);

function blocksPainting(element: PageElement): boolean {
  const { tag, attributes } = element;
  if (tag === "script") {
    const waits = ["async", "defer", "nomodule"].some((name) => attributes.has(name));
    return has(element, "src") && !waits && CLASSIC_SCRIPT.test(keyword(element, "type"));
  }
  if (tag !== "link" || !has(element, "href")) return false;
  return relationsOf(element).includes("stylesheet") && isForAnyScreen(element);
}

/** Lighthouse calls a score good from here on. */
const GOOD_SCORE = 90;

export const pagespeed: RuleSpec = {
  id: "pagespeed",
  label: "Low PageSpeed Insights score",
  title: `PageSpeed Insights scores below ${GOOD_SCORE}`,
  advice: "Open the page in PageSpeed Insights or Lighthouse, and follow its advice.",
  needs: "pagespeed",
  points: 40,
  harm: (pointsBelowGood) => pointsBelowGood / GOOD_SCORE,
  judge:
    ({ pageSpeed }) =>
    ({ entry }) => {
      const score = pageSpeed.get(entry.url) ?? null;
      if (score === null) return undefined;
      return { value: Math.max(0, GOOD_SCORE - score), detail: `Scores ${score} on a phone` };
    },
};

const LOADED: ReadonlySet<LinkKind> = new Set(["image", "script", "stylesheet", "font"]);

/** A page's links to what a browser fetches along with it, each target once. */
function loadedBy({ links }: Page): Link[] {
  const seen = new Set<Id>();
  return links.filter(({ to, kind }) => LOADED.has(kind) && !seen.has(to) && seen.add(to));
}

function assetResponse({ entry, outcome }: CrawledUrl): Responded | undefined {
  return isAsset(entry.kind) && outcome.kind === "response" && outcome.status < 300 ? outcome : undefined;
}

/** Finds where a page loads assets that are sent badly. Other hosts' headers are not the owner's to mend. */
function badAssetFinder(
  { start, learn }: RuleContext,
  isBad: (response: Responded) => boolean,
): (page: Page) => Place[] {
  const bad = new Map<Id, string>();
  learn((url) => {
    const response = assetResponse(url);
    if (response && isOnSite(start.scope, url.last.url) && isBad(response))
      bad.set(url.entry.id, url.entry.url);
  });
  return (page) =>
    loadedBy(page).flatMap(({ to, line }) => {
      const text = bad.get(to);
      return text ? { line, text } : [];
    });
}
