// How a page, and what it loads, reach a browser.

import type { Id, Link, LinkKind, Responded } from "../../store/entry.ts";
import { isAsset } from "../../store/entry.ts";
import type { Place } from "../../store/facts.ts";
import { isOnSite } from "../../url/scope.ts";
import type { CrawledUrl, Page, RuleContext } from "../rule.ts";

const LOADED: ReadonlySet<LinkKind> = new Set(["image", "script", "stylesheet", "font"]);

/** A folder says nothing of how a server will deliver it. */
export const isServed = ({ start }: RuleContext): boolean => !start.folder;

/** A page's links to what a browser fetches along with it, each target once. */
export function loadedBy({ links }: Page): Link[] {
  const seen = new Set<Id>();
  return links.filter(({ to, kind }) => LOADED.has(kind) && !seen.has(to) && seen.add(to));
}

export function assetResponse({ entry, outcome }: CrawledUrl): Responded | undefined {
  return isAsset(entry.kind) && outcome.kind === "response" && outcome.status < 300 ? outcome : undefined;
}

/** Finds where a page loads assets that are sent badly. Other hosts' headers are not the owner's to mend. */
export function badAssetFinder(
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
