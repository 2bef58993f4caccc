import { CommitBuilder } from "../../../worker/crawl/frontier/commit-builder.ts";
import { crawl } from "../../../worker/crawl/frontier/crawl.ts";
import { type UrlPolicy, urlPolicyOf } from "../../../worker/crawl/frontier/url-policy.ts";
import { openSite } from "../../../worker/crawl/sources/open.ts";
import { outlastOutages } from "../../../worker/crawl/sources/outlast-outages.ts";
import { type Source, withTarget } from "../../../worker/crawl/sources/source.ts";
import { parseRobots } from "../../../worker/crawl/visit/robots.ts";
import { nameFirst } from "../../../worker/model/reports/check/notes.ts";
import type { SiteFiles } from "../../../worker/model/rules/rule.ts";
import type { Commit, CrawlData, Store } from "../../../worker/model/store/crawl-data.ts";
import type { Outcome } from "../../../worker/model/store/entry.ts";
import { isPageType } from "../../../worker/model/store/page-types.ts";
import { counted } from "../../../worker/model/text.ts";
import { parseUrl } from "../../../worker/model/url/parse-url.ts";
import { isInScope, type Scope } from "../../../worker/model/url/scope.ts";
import { STATIC_HOSTS } from "../../options/static-host.ts";
import type { CommandSource } from "../command-source.ts";
import { candidatesFor, isHtmlFile, isMarkdownFile } from "./file-names.ts";
import { DEFAULT_BASE, type Folder } from "./folder.ts";
import { folderTransport } from "./folder-transport.ts";

/** Crawls a built site. If one page of it was named, the others only answer its links, unless the crawl goes `onward`. */
export function folderSource(folder: Folder, onward: boolean): CommandSource {
  const isAlone = folder.page !== undefined && !onward;
  const scope = isAlone ? { ...folder.scope, only: [] } : folder.scope;
  const target = { url: folder.startUrl(), schemeGiven: true };
  return {
    readAs: "site",
    prepare(setup) {
      // A sitemap names the published address, so it says nothing of a folder that is served at another.
      const sitemap = setup.options.sitemap && folder.base !== DEFAULT_BASE && !isAlone;
      const options = { ...setup.options, robots: false, sitemap };
      return withTarget(target, { ...setup, options, transport: folderTransport(folder, setup.transport) });
    },
    open(store, session) {
      const sitemaps = session.options.sitemap ? sitemapsOf(folder, session.remap) : [];
      return openSite(store, session, target, { scope, sitemaps });
    },
    crawl: folder.page ? undefined : crawlThenUnread(folder.scope, (store) => unreadPages(store, folder)),
    notes: [...notesOnReading(folder), ...notesOnLinks(folder), ...notesOnRedirects(folder)],
    files: (data, options) => siteFilesOf(folder, data, urlPolicyOf(folder.scope, options)),
    pathOf(url) {
      const name = folder.fileOf(url);
      return name && folder.pathOf(name);
    },
  };
}

/** The sitemaps that the folder's robots.txt names, less those that lie elsewhere, as a preview's may. */
function sitemapsOf(folder: Folder, remap: (url: string) => string): string[] {
  const robots = folder.read("robots.txt");
  const named = robots ? parseRobots(new URL(folder.base).origin, robots).sitemaps : [];
  return named.filter((href) => isInScope(folder.scope, remap(parseUrl(href, folder.base)?.href ?? "")));
}

function notesOnReading(folder: Folder): string[] {
  const hasMarkdown = !folder.page && folder.publishedFiles().some(isMarkdownFile);
  return hasMarkdown
    ? ["The folder is read as a built site, so its Markdown is not checked (--read-as chooses)."]
    : [];
}

function notesOnLinks(folder: Folder): string[] {
  const links = folder.listing.unfollowed.map((name) => folder.pathOf(name));
  if (links.length === 0) return [];
  return [
    `${counted(links.length, "symbolic link")} not served: no target inside the folder. ${nameFirst(links)}`,
  ];
}

export function notesOnRedirects({ redirects }: Folder): string[] {
  if (!redirects) return [];
  const { host, sign, ignored } = redirects;
  const why = sign
    ? `because of ${sign}`
    : "since nothing shows its host (--static-host cloudflare names another)";
  const notes = [`_redirects is read as ${STATIC_HOSTS[host]} reads it, ${why}.`];
  if (ignored.length === 0) return notes;
  const lines = ignored.map((line) => `line ${line}`);
  return [...notes, `${counted(lines.length, "line")} of _redirects not obeyed. ${nameFirst(lines)}`];
}

const isOfOtherEdition = (outcome: Outcome): boolean =>
  outcome.kind === "skipped" && outcome.why === "edition";

/** Crawls by the links, and then the pages that `unread` names, to which those did not lead. */
export function crawlThenUnread(scope: Scope, unread: (store: Store) => string[]): Source["crawl"] {
  return async function* (store, session, setup) {
    yield* outlastOutages(store, session, setup);
    if (store.end?.stop !== "complete") return;
    store.apply(enqueued(unread(store), store, urlPolicyOf(scope, session.options)));
    yield* crawl(store, session);
  };
}

function unreadPages(store: Store, folder: Folder): string[] {
  const read = new Set<string | undefined>();
  for (const { url, node, outcome } of store.entries()) {
    const isPage = node !== null && outcome.kind === "response" && isPageType(outcome.type);
    const isRefresh = outcome.kind === "redirect" && outcome.via === "meta";
    if (isPage || isRefresh || isOfOtherEdition(outcome)) read.add(folder.fileOf(url));
  }
  const names = folder.publishedFiles().filter((name) => isHtmlFile(name) && !read.has(name));
  return names.map((name) => folder.urlOf(name));
}

function enqueued(urls: string[], store: Store, policy: UrlPolicy): Commit {
  const inOtherEdition = policy.otherEditions?.testFor(store);
  const builder = new CommitBuilder(store);
  for (const url of urls) {
    if (policy.refusal(url, "listed") || inOtherEdition?.({ url, kind: "listed", text: "" })) continue;
    builder.enqueue(builder.find(url) ?? builder.add(url, "listed"), "listed").depth = null;
  }
  return builder.commit();
}

/** Hosts, browsers and search engines ask for these by name. */
const NEEDS_NO_LINK = [
  /^(robots|humans|ads|llms)\.txt$|^sitemap[\w-]*\.xml$/,
  /^(favicon\.ico|apple-touch-icon[\w-]*\.png|CNAME|_headers|_redirects)$/,
  /\.map$|\.(html|css|js|json|svg|xml)\.(gz|br)$/,
];

const needsLink = (name: string): boolean => !NEEDS_NO_LINK.some((pattern) => pattern.test(name));

/** What the rules may ask of a folder that has been crawled. */
function siteFilesOf(folder: Folder, data: CrawlData, { isPage, refusal }: UrlPolicy): SiteFiles {
  const byLowerCase = new Map([...folder.listing.files.keys()].map((name) => [name.toLowerCase(), name]));
  return {
    fileOf: (url) => folder.fileOf(url),
    inOtherCase(url) {
      const asked = folder.fileOf(url) ? undefined : folder.nameOf(url)?.toLowerCase();
      const [meant] = asked ? candidatesFor(asked).flatMap((name) => byLowerCase.get(name) ?? []) : [];
      return meant && folder.urlOf(meant);
    },
    all: () => folder.publishedFiles().map((name) => folder.urlOf(name)),
    unlinked() {
      // A page that was left out may link to any file.
      if (folder.page || [...data.entries()].some(({ outcome }) => isOfOtherEdition(outcome))) return [];
      const named = new Set(Array.from(data.entries(), ({ url }) => folder.fileOf(url)));
      return folder
        .publishedFiles()
        .filter((name) => !named.has(name) && !isHtmlFile(name) && needsLink(name))
        .map((name) => folder.urlOf(name))
        .filter((url) => isPage(url) && !refusal(url, "listed"));
    },
  };
}
