import { urlPolicyOf } from "../../../worker/crawl/frontier/url-policy.ts";
import type { Options } from "../../../worker/crawl/options/options.ts";
import type { GraphView } from "../../../worker/model/graph/graph.ts";
import type { Finding, Referrer } from "../../../worker/model/rules/finding.ts";
import type { CrawlData } from "../../../worker/model/store/crawl-data.ts";
import { candidatesFor, isHtmlFile } from "./file-names.ts";
import type { Folder } from "./folder.ts";

/** Hosts, browsers and search engines ask for these by name. */
const NEEDS_NO_LINK = [
  /(^|\/)[45]\d\d(\/index)?\.html$/,
  /^(robots|humans|ads|llms)\.txt$|^sitemap[\w-]*\.xml$|^google\w+\.html$/,
  /^(favicon\.ico|apple-touch-icon[\w-]*\.png|CNAME|_headers|_redirects)$/,
  /\.map$|\.(html|css|js|json|svg|xml)\.(gz|br)$/,
];

const needsLink = (name: string): boolean => !NEEDS_NO_LINK.some((pattern) => pattern.test(name));

/** A crawl's findings, and those of the rule `orphan` that only a list of the files can give. */
export function folderFindings(
  view: GraphView,
  data: CrawlData,
  folder: Folder,
  options: Options,
): Finding[] {
  const unlinked = view.header.rules?.includes("orphan") ? unlinkedFiles(data, folder, options) : [];
  return [...withFiles(view.findings(), folder), ...unlinked];
}

/** Adds file names and fixes of letter case, and drops findings that arise only because one file has several URLs. */
function* withFiles(findings: Iterable<Finding>, folder: Folder): Generator<Finding> {
  const byLowerCase = new Map([...folder.listing.files.keys()].map((name) => [name.toLowerCase(), name]));
  const orphans = new Set<string | undefined>();
  for (const finding of findings) {
    const { kind, url, message } = finding;
    const file = folder.fileOf(url);
    if (kind === "duplicate" && file === folder.fileOf(message.slice(message.lastIndexOf(" ") + 1))) continue;
    if (file && (kind === "orphan" || kind === "soft-404") && !needsLink(file)) continue;
    if (kind === "orphan" && orphans.has(file)) continue;
    if (kind === "orphan") orphans.add(file);

    const asked = kind === "broken" && !file ? folder.nameOf(url) : undefined;
    const meant = asked && candidatesFor(asked.toLowerCase()).find((name) => byLowerCase.has(name));
    const fix = finding.fix ?? (meant ? folder.urlOf(byLowerCase.get(meant) ?? "") : undefined);
    const from = finding.from.map((referrer) => inFile(referrer, folder));
    yield { ...finding, ...(fix && { fix }), ...(file && { file: folder.pathOf(file) }), from };
  }
}

function inFile(referrer: Referrer, folder: Folder): Referrer {
  const file = folder.fileOf(referrer.url);
  return file ? { ...referrer, file: folder.pathOf(file) } : referrer;
}

/** Files other than pages that nothing names. A script may still load them, so this is only `info`. */
function* unlinkedFiles(data: CrawlData, folder: Folder, options: Options): Generator<Finding> {
  if (data.end?.stop !== "complete" || folder.page) return;
  const { isPage, refusal } = urlPolicyOf(folder.scope, options);
  const named = new Set(Array.from(data.entries(), ({ url }) => folder.fileOf(url)));
  for (const name of folder.publishedFiles()) {
    const url = folder.urlOf(name);
    if (named.has(name) || isHtmlFile(name) || !needsLink(name)) continue;
    if (!isPage(url) || refusal(url, "listed")) continue;
    const message = "No page or stylesheet links to this file";
    yield { kind: "orphan", severity: "info", url, message, file: folder.pathOf(name), from: [] };
  }
}
