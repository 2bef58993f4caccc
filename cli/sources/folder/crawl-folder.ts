import { CommitBuilder } from "../../../worker/crawl/frontier/commit-builder.ts";
import { crawl, crawlPolicyOf } from "../../../worker/crawl/frontier/crawl.ts";
import type { UrlPolicy } from "../../../worker/crawl/frontier/url-policy.ts";
import { sessionFor } from "../../../worker/crawl/sources/crawl-site.ts";
import { openSite } from "../../../worker/crawl/sources/open.ts";
import type { Setup } from "../../../worker/crawl/visit/session.ts";
import type { Commit, Store } from "../../../worker/model/store/crawl-data.ts";
import { isHtml } from "../../../worker/model/store/entry.ts";
import type { CrawlEvent } from "../../../worker/model/store/events.ts";
import { DEFAULT_BASE, type Folder, isHtmlFile } from "./folder.ts";
import { folderTransport } from "./folder-transport.ts";

const UNPUBLISHED = /(^|\/)(\.|node_modules\/)/;

/** The files that are part of the site, as opposed to those of the tools that made it. */
export function publishedFiles(folder: Folder): string[] {
  return [...folder.listing.files.keys()].filter((name) => !UNPUBLISHED.test(name));
}

/** Crawls a folder by its links, and then the pages that those did not lead to. */
export async function* crawlFolder(store: Store, folder: Folder, setup: Setup): AsyncGenerator<CrawlEvent> {
  // A sitemap names the published address, so it says nothing of a folder that is served at another.
  const sitemap = setup.options.sitemap && folder.base !== DEFAULT_BASE;
  const target = { url: folder.startUrl(), schemeGiven: true };
  const session = sessionFor(target, {
    ...setup,
    options: { ...setup.options, robots: false, sitemap },
    transport: folderTransport(folder, setup.transport),
  });
  try {
    yield* await openSite(store, session, target, folder.scope);
    yield* crawl(store, session);
    if (!store.start || store.end?.stop !== "complete" || folder.page) return;
    store.apply(enqueueUnread(store, folder, crawlPolicyOf(store.start, session).policy));
    yield* crawl(store, session);
  } finally {
    session.interrupt("cancelled");
  }
}

function enqueueUnread(store: Store, folder: Folder, policy: UrlPolicy): Commit {
  const read = new Set<string | undefined>();
  for (const { url, node, outcome } of store.entries()) {
    const isPage = node !== null && outcome.kind === "response" && isHtml(outcome.type);
    if (isPage || (outcome.kind === "redirect" && outcome.via === "meta")) read.add(folder.fileOf(url));
  }

  const builder = new CommitBuilder(store);
  for (const name of publishedFiles(folder)) {
    const url = folder.urlOf(name);
    if (!isHtmlFile(name) || read.has(name) || policy.refusal(url, "listed")) continue;
    builder.enqueue(builder.find(url) ?? builder.add(url, "listed"), "listed").depth = null;
  }
  return builder.commit();
}
