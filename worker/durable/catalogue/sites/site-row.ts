import { FULL_CRAWL, type Options, optionsSchema } from "../../../crawl/options/options.ts";
import type { ScoreColumns } from "../../../model/catalogue/grades.ts";
import type { Reach, Selection, SiteStatus } from "../../../model/catalogue/site.ts";
import { Refusal } from "../../../model/problem.ts";
import type { SqlFilter } from "../../listing.ts";
import type { CatalogueDb } from "../db.ts";

/** The columns that a user decides. `tags` and `options` are JSON. */
export interface SiteEntry {
  key: string;
  url: string;
  /** The address came without a scheme, so a scan may fall back to http. */
  guessed: number;
  name: string;
  owner: string | null;
  tags: string;
  profile: string;
  every: string | null;
  reach: Reach;
  locale: string | null;
  parent: number | null;
  options: string;
  archived: number;
}

export interface SiteRow extends SiteEntry, ScoreColumns {
  id: number;
  createdAt: number;
  dueAt: number | null;
  listed: number | null;
  status: SiteStatus;
  /** Scans in a row that found it unreachable. */
  misses: number;
  error: string | null;
  scan: number | null;
  scannedAt: number | null;
  change: number | null;
  pages: number | null;
  broken: number;
  baseline: number | null;
}

/** A `SiteLabel` as JSON, in a query that calls the sites table `s`. */
export const LABEL = "json_object('id', s.id, 'url', s.url, 'name', s.name, 'owner', s.owner)";

export function siteRow(db: CatalogueDb, id: number): SiteRow {
  const site = db.first<SiteRow>("SELECT * FROM sites WHERE id = ?", id);
  if (!site) throw new Refusal(404, `There is no site ${id}.`);
  return site;
}

/** The filters that pick a selection of sites, in a query that calls the sites table `s`. */
export function selecting(selection: Selection): SqlFilter[] {
  const { ids, q, owner, tag, locale, profile, reach, parent, status, archived = false } = selection;
  const words = q?.toLowerCase().split(/\s+/).filter(Boolean);
  const tagged = "EXISTS (SELECT 1 FROM json_each(s.tags) WHERE value = ? COLLATE NOCASE)";
  return [
    ["s.archived = ?", Number(archived)],
    ["s.id IN (SELECT value FROM json_each(?))", ids && JSON.stringify(ids)],
    [
      "NOT EXISTS (SELECT 1 FROM json_each(?) WHERE NOT instr(s.words, value))",
      words && JSON.stringify(words),
    ],
    ["coalesce(s.owner, '') = ? COLLATE NOCASE", owner],
    tag === "" ? ["s.tags = ?", "[]"] : [tagged, tag],
    ["coalesce(s.locale, '') = ? COLLATE NOCASE", locale],
    ["s.profile = ?", profile?.toLowerCase()],
    ["s.reach = ?", reach],
    ["s.parent = ?", parent],
    ["s.status = ?", status],
  ];
}

const jobOptions = optionsSchema(FULL_CRAWL);

/** The options that a site's requests are made with: those stored for it, over the server's defaults. */
export function crawlOptionsOf({ settings }: CatalogueDb, stored: string): Options {
  return jobOptions.parse({ verify: settings.SITELUME_SCAN_VERIFY, ...JSON.parse(stored) });
}
