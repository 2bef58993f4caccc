// SQLite knows the case of ASCII only, so what sites are searched and grouped by is worked out here, and stored.

import { foldCase, searchForm } from "../../../model/searches/text-search.ts";
import { readable } from "../../../model/url/folder-path.ts";
import { batches } from "../../batches.ts";
import type { CatalogueDb } from "../db.ts";
import type { SiteEntry } from "./site-entry.ts";

const SITES_AT_ONCE = 1000;

type Searched = Pick<SiteEntry, "url" | "name" | "owner" | "tags" | "locale">;

interface SearchColumns {
  /** What `q` searches. An address is in it both as it is stored and as it is shown. */
  words: string;
  ownerKey: string;
  /** JSON, in the order of `tags`. */
  tagKeys: string;
}

export function searchColumnsOf({ url, name, owner, tags, locale }: Searched): SearchColumns {
  const tagList: string[] = JSON.parse(tags);
  const texts = new Set([url, readable(url), name, owner, ...tagList, locale]);
  return {
    words: searchForm([...texts].join(" ")),
    ownerKey: foldCase(owner ?? ""),
    tagKeys: JSON.stringify(tagList.map(foldCase)),
  };
}

/** Earlier releases lacked some of these columns, and filled others by other rules. */
export function refillSearchColumns(db: CatalogueDb): void {
  const next = "SELECT id, url, name, owner, tags, locale FROM sites WHERE id > ? ORDER BY id LIMIT ?";
  const update = `UPDATE sites SET words = value ->> 'words', ownerKey = value ->> 'ownerKey', tagKeys = value ->> 'tagKeys'
    FROM json_each(?) WHERE sites.id = value ->> 'id'`;
  for (let after: number | undefined = 0; after !== undefined; ) {
    const sites: (Searched & { id: number })[] = db.all(next, after, SITES_AT_ONCE);
    for (const batch of batches(sites.map((site) => ({ id: site.id, ...searchColumnsOf(site) }))))
      db.run(update, JSON.stringify(batch));
    after = sites.at(-1)?.id;
  }
}
