// A site that is built once for each language has a sitemap in each language's folder, and often names only one.

import { offeredEditions } from "../../model/editions/follow.ts";
import { destinationOf, type Reading, type Store } from "../../model/store/crawl-data.ts";
import type { Entry } from "../../model/store/entry.ts";
import { linkingPageOf } from "../../model/store/pages/editions.ts";
import { folderPathOf } from "../../model/url/folder-path.ts";
import type { CommitBuilder } from "./commit-builder.ts";
import type { UrlPolicy } from "./url-policy.ts";

/** Where a site's one sitemap lacks the front of a language, asks for a file of the same name in its folder. */
export function guessLanguageSitemaps(
  store: Store,
  builder: CommitBuilder,
  urls: UrlPolicy,
  sitemap: Entry,
  { links }: Reading,
): void {
  const isTheOnly =
    sitemap.parent === null && sitemap.node === null && store.start?.sitemaps[1] === undefined;
  if (!isTheOnly || links.length === 0 || links.some(({ kind }) => kind === "sitemap")) return;

  const { directory } = folderPathOf(sitemap.url);
  const start = linkingPageOf(store, destinationOf(store, store.entry(0)).entry.id);
  const isInOtherEdition = urls.otherEditions?.testFor(store);
  const listed = new Set(links.map(({ to }) => to));
  for (const { url: front, language } of offeredEditions([start])) {
    const folder = folderPathOf(front);
    const page = store.find(front);
    if (!language || folder.directory !== directory || !page || listed.has(page.id)) continue;
    const url = folder.own + sitemap.url.slice(directory.length);
    if (isInOtherEdition?.({ url: front, kind: "listed", text: "" })) continue;
    if (builder.find(url) || urls.refusal(url, "sitemap")) continue;
    Object.assign(builder.enqueue(builder.add(url, "sitemap"), "sitemaps"), { depth: null, parent: null });
  }
}
