import type { Options } from "../../../crawl/options/options.ts";
import type { Target } from "../../../crawl/options/target.ts";
// Turns what a user sends about a site into the columns that are stored.
import { type Reach, siteKey } from "../../../model/catalogue/site.ts";
import type { SiteEntry } from "./site-row.ts";

/** A field that is left out stays as it is, and null gives it its default. */
export interface SiteChange {
  url?: Target | undefined;
  name?: string | null | undefined;
  owner?: string | null | undefined;
  tags?: string[] | null | undefined;
  profile?: string | null | undefined;
  every?: string | null | undefined;
  reach?: Reach | null | undefined;
  locale?: string | null | undefined;
  parent?: number | null | undefined;
  options?: Partial<Options> | null | undefined;
  archived?: boolean | null | undefined;
  urls?: string[] | null | undefined;
}

export type NewSite = SiteChange & { url: Target };

export const ENTRY_COLUMNS = [
  "key",
  "url",
  "guessed",
  "name",
  "owner",
  "tags",
  "profile",
  "every",
  "reach",
  "locale",
  "parent",
  "options",
  "archived",
] as const;

export function entryOf({ url: target, ...change }: NewSite): SiteEntry {
  const key = siteKey(target.url);
  const address = { key, url: target.url, guessed: Number(!target.schemeGiven), name: key };
  const rest = { owner: null, tags: "[]", profile: "default", every: null, locale: null, parent: null };
  return withChange({ ...address, ...rest, reach: "global", options: "{}", archived: 0 }, change);
}

export function withChange(old: SiteEntry, change: SiteChange): SiteEntry {
  function pick<Value>(given: Value | null | undefined, kept: Value, reset: Value): Value {
    return given === undefined ? kept : (given ?? reset);
  }
  const key = change.url ? siteKey(change.url.url) : old.key;
  // If the same address is typed again without a scheme, the stored scheme is kept.
  const target = key !== old.key || change.url?.schemeGiven ? change.url : undefined;
  const locale = pick(change.locale, old.locale, null);
  const usualReach = (of: string | null): Reach => (of ? "locale" : "global");
  return {
    key,
    url: target?.url ?? old.url,
    guessed: target ? Number(!target.schemeGiven) : old.guessed,
    name: pick(change.name, old.name === old.key ? key : old.name, key),
    owner: pick(change.owner, old.owner, null),
    tags: pick(change.tags && JSON.stringify(change.tags), old.tags, "[]"),
    profile: pick(change.profile, old.profile, "default"),
    every: pick(change.every, old.every, null),
    reach: pick(
      change.reach,
      old.reach === usualReach(old.locale) ? usualReach(locale) : old.reach,
      usualReach(locale),
    ),
    locale,
    parent: pick(change.parent, old.parent, null),
    options: pick(change.options && JSON.stringify(change.options), old.options, "{}"),
    archived: Number(pick(change.archived, old.archived === 1, false)),
  };
}

export function isSameEntry(one: SiteEntry, other: SiteEntry): boolean {
  return ENTRY_COLUMNS.every((column) => one[column] === other[column]);
}
