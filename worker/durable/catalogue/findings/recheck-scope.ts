import type { Options } from "../../../crawl/options/options.ts";
import { hostOf, type Scope } from "../../../model/url/scope.ts";
import type { CatalogueDb } from "../db.ts";
import { siteRow } from "../sites/site-row.ts";

/**
 * The scope that a site's latest scan chose, which is not that of its address if that redirects. Where no report
 * has it yet, the address stands in. A list has none.
 */
export function scopeOfSite(db: CatalogueDb, id: number): Scope | null {
  const { url, scan, listed, options } = siteRow(db, id);
  if (listed !== null) return null;
  const [stored] = db.column<string | null>("SELECT report ->> 'scope' FROM reports WHERE scan = ?", scan);
  if (stored) return JSON.parse(stored);
  const { scope: mode }: Partial<Options> = JSON.parse(options);
  return { mode: mode === "domain" ? mode : "host", host: hostOf(url), prefix: "" };
}
