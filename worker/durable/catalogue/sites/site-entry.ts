// Turns what a user sends about a site into the columns that are stored.

import { type Reach, siteKey } from "../../../model/catalogue/site.ts";
import type { NewSite, SiteChange } from "./inputs.ts";

/** The columns that a user decides, each with its default. `tags` and `options` are JSON. */
const BLANK = {
  key: "",
  url: "",
  /** The address came without a scheme, so a scan may fall back to http. */
  guessed: 0,
  name: "",
  owner: null as string | null,
  tags: "[]",
  profile: "default",
  every: null as string | null,
  reach: "global" as Reach,
  locale: null as string | null,
  parent: null as number | null,
  options: "{}",
  archived: 0,
};
export type SiteEntry = typeof BLANK;
export const ENTRY_COLUMNS = Object.keys(BLANK) as (keyof SiteEntry)[];

export function entryOf(site: NewSite): SiteEntry {
  return withChange(BLANK, site);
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
  // A reach or a name that was never chosen follows the locale or the address.
  const keptReach = old.reach === usualReach(old.locale) ? usualReach(locale) : old.reach;
  return {
    key,
    url: target?.url ?? old.url,
    guessed: target ? Number(!target.schemeGiven) : old.guessed,
    name: pick(change.name, old.name === old.key ? key : old.name, key),
    owner: pick(change.owner, old.owner, null),
    tags: pick(change.tags && JSON.stringify(change.tags), old.tags, BLANK.tags),
    profile: pick(change.profile, old.profile, BLANK.profile),
    every: pick(change.every, old.every, null),
    reach: pick(change.reach, keptReach, usualReach(locale)),
    locale,
    parent: pick(change.parent, old.parent, null),
    options: pick(change.options && JSON.stringify(change.options), old.options, BLANK.options),
    archived: Number(pick(change.archived, old.archived === 1, false)),
  };
}

export function isSameEntry(one: SiteEntry, other: SiteEntry): boolean {
  return ENTRY_COLUMNS.every((column) => one[column] === other[column]);
}
