import { crawl, rulesOf } from "../../worker/crawl/crawl.ts";
import { sessionFor } from "../../worker/crawl/crawl-site.ts";
import { Draft } from "../../worker/crawl/draft.ts";
import { openSite } from "../../worker/crawl/open.ts";
import type { Policy } from "../../worker/crawl/policy.ts";
import type { Setup } from "../../worker/crawl/session.ts";
import { isHtml } from "../../worker/model/entry.ts";
import type { CrawlEvent } from "../../worker/model/events.ts";
import type { Commit, Store } from "../../worker/model/site.ts";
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
    store.apply(enqueueUnread(store, folder, rulesOf(store.start, session).policy));
    yield* crawl(store, session);
  } finally {
    session.interrupt("cancelled");
  }
}

function enqueueUnread(store: Store, folder: Folder, policy: Policy): Commit {
  const read = new Set<string | undefined>();
  for (const { url, node, outcome } of store.entries()) {
    const isPage = node !== null && outcome.kind === "response" && isHtml(outcome.type);
    if (isPage || (outcome.kind === "redirect" && outcome.via === "meta")) read.add(folder.fileOf(url));
  }

  const draft = new Draft(store);
  for (const name of publishedFiles(folder)) {
    const url = folder.urlOf(name);
    if (!isHtmlFile(name) || read.has(name) || policy.refusal(url, "listed")) continue;
    draft.enqueue(draft.find(url) ?? draft.add(url, "listed"), "listed").depth = null;
  }
  return draft.commit();
}
