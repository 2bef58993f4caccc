// Turns what a user sends about a site into the columns that are stored.

import { FULL_CRAWL, type Options, optionsSchema } from "../../../crawl/options/options.ts";
import type { ScoreColumns } from "../../../model/catalogue/grades.ts";
import type { Incident } from "../../../model/catalogue/incident.ts";
import { type CatalogueSite, type Reach, type SiteLabel, siteKey } from "../../../model/catalogue/site.ts";
import { Refusal } from "../../../model/problem.ts";
import { foldCase, searchForm } from "../../../model/searches/text-search.ts";
import type { SqlFilter } from "../../listing.ts";
import type { CatalogueDb } from "../db.ts";
import type { NewSite, Selection, SiteChange } from "./inputs.ts";

/** The columns that a user decides, each with its default. `tags` and `options` are JSON. */
const BLANK = {
  key: "",
  url: "",
  /** The address came without a scheme, so a scan may fall back to http. `url` has the one that last worked. */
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

type LatestScan = Pick<
  CatalogueSite,
  "status" | "error" | "standIn" | "scan" | "change" | "pages" | "broken"
>;

export interface SiteRow extends SiteEntry, LatestScan, ScoreColumns {
  id: number;
  createdAt: number;
  dueAt: number | null;
  listed: number | null;
  landing: string | null;
  /** Scans in a row that found it unreachable. */
  misses: number;
  scannedAt: number | null;
  /** The normalised score that a fall is measured from, and the scan that set it. */
  baseline: number | null;
  baselineScan: number | null;
  normalisedGrades: string | null;
}

/** A `SiteLabel` as JSON, in a query that calls the sites table `s`. */
export const LABEL = `json_patch(
  json_object('id', s.id, 'url', s.url, 'name', s.name, 'owner', s.owner), json_object('landing', s.landing))`;

export function labelOf({ id, url, name, owner, landing }: SiteRow): SiteLabel {
  return { id, url, name, owner, ...(landing && { landing }) };
}

export function siteRow(db: CatalogueDb, id: number): SiteRow {
  const site = db.first<SiteRow>("SELECT * FROM sites WHERE id = ?", id);
  if (!site) throw noSuchSite(id);
  return site;
}

export function noSuchSite(id: number): Refusal {
  return new Refusal(404, `There is no site ${id}.`);
}

export function incidentsOf(db: CatalogueDb, site: number): Incident[] {
  return db.json("SELECT incidents FROM incidents WHERE site = ?", site) ?? [];
}

/** The filter that picks the sites which a share shows, in a query that calls the sites table `s`. */
export function sharedBy(share: number | undefined): SqlFilter {
  return [
    "EXISTS (SELECT 1 FROM shares h WHERE h.id = ? AND (h.site = s.id OR h.ownerKey = s.ownerKey))",
    share,
  ];
}

/** The filters that pick a selection of sites, in a query that calls the sites table `s`. */
export function selecting(selection: Selection & { share?: number }): SqlFilter[] {
  const { ids, q, owner, tag, locale, profile, reach, parent, status, list, archived = false } = selection;
  const words = q && searchForm(q).split(/\s+/).filter(Boolean);
  const tagged = "EXISTS (SELECT 1 FROM json_each(s.tagKeys) WHERE value = ?)";
  return [
    sharedBy(selection.share),
    ["s.archived = ?", Number(archived)],
    ["s.id IN (SELECT value FROM json_each(?))", ids && JSON.stringify(ids)],
    [
      "NOT EXISTS (SELECT 1 FROM json_each(?) WHERE NOT instr(s.words, value))",
      words ? JSON.stringify(words) : undefined,
    ],
    ["s.ownerKey = ?", owner && foldCase(owner)],
    tag === "" ? ["s.tags = ?", "[]"] : [tagged, tag && foldCase(tag)],
    ["coalesce(s.locale, '') = ? COLLATE NOCASE", locale],
    ["s.profile = ?", profile?.toLowerCase()],
    ["s.reach = ?", reach],
    ["s.parent = ?", parent],
    ["s.status = ?", status],
    ["(s.listed IS NOT NULL) = ?", list === undefined ? undefined : Number(list)],
  ];
}

/** The same, or else for one `site`, archived or not. */
export function selectingOr(db: CatalogueDb, query: Selection & { site?: number }): SqlFilter[] {
  return query.site === undefined ? selecting(query) : [["s.id = ?", siteRow(db, query.site).id]];
}

const jobOptions = optionsSchema(FULL_CRAWL);

/** The options that a site's requests are made with: those stored for it, over the server's defaults. */
export function crawlOptionsOf({ settings }: CatalogueDb, stored: string): Options {
  return jobOptions.parse({ verify: settings.SITELUME_SCAN_VERIFY, ...JSON.parse(stored) });
}
