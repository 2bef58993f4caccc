import { urlPolicyOf } from "../../../worker/crawl/frontier/url-policy.ts";
import { isReadme } from "../../../worker/crawl/parse/markdown/addresses.ts";
import { openSite } from "../../../worker/crawl/sources/open.ts";
import { withTarget } from "../../../worker/crawl/sources/source.ts";
import { Refusal } from "../../../worker/model/problem.ts";
import { nameFirst } from "../../../worker/model/reports/check/notes.ts";
import { language } from "../../../worker/model/rules/accessibility.ts";
import { description, titleLength } from "../../../worker/model/rules/discoverability/snippets.ts";
import { openGraph } from "../../../worker/model/rules/discoverability/structured-data.ts";
import { viewport } from "../../../worker/model/rules/discoverability/viewport.ts";
import type { SiteFiles } from "../../../worker/model/rules/rule.ts";
import { selectRules } from "../../../worker/model/rules/table.ts";
import { counted } from "../../../worker/model/text.ts";
import { REPOSITORY_BASE } from "../../../worker/model/url/readable-url.ts";
import { afterHost } from "../../../worker/model/url/scope.ts";
import { noteDocument } from "../../io/file-uses.ts";
import { relativePath } from "../../io/relative-path.ts";
import type { CommandSource } from "../command-source.ts";
import { crawlThenUnread } from "../folder/source.ts";
import { RepositoryHost } from "./host.ts";
import type { Found, Repository } from "./repository.ts";
import { repositoryOf } from "./targets.ts";

/** GitHub writes the head of each page, so no edit of the Markdown could mend what these find. */
const HEAD_RULES = new Set([language, viewport, description, titleLength, openGraph].map(({ id }) => id));

/** Checks the Markdown in some files and folders. The rest of their repository only answers its links. */
export function repositorySource(targets: string[], base = REPOSITORY_BASE): CommandSource {
  const { repository, names } = repositoryOf(targets);
  const pages = [...new Set(names.flatMap((name) => repository.markdownIn(name)))].sort(startFirst);
  if (pages.length === 0) throw new Refusal(400, `There is no Markdown file in ${targets.join(", ")}.`);
  const built = names.find(
    (name) => repository.find(`${name}/index.html`) && !repository.markdownIn(name)[0],
  );
  if (built) throw new Refusal(400, `${built} holds a built site, and no Markdown. Check it by itself.`);
  for (const name of pages) noteDocument(repository.find(name)?.path ?? name);

  const host = new RepositoryHost(repository, base, pages);
  const urls = pages.map((name) => host.urlOf(name));
  const only = names.map((name) => afterHost(host.urlOf(name)));
  const scope = names.includes("") ? host.scope : { ...host.scope, only };
  const find = (url: string): Found | undefined => {
    const name = host.nameOf(url);
    return name === undefined ? undefined : repository.find(name);
  };
  const files: SiteFiles = {
    fileOf: (url) => find(url)?.name,
    inOtherCase(url) {
      const name = host.nameOf(url);
      const meant = name === undefined || find(url) ? undefined : repository.findInAnyCase(name);
      return meant && host.urlOf(meant.name);
    },
    all: () => repository.allFiles().map((name) => host.urlOf(name)),
    unlinked: () => [],
  };

  let target = { url: urls[0] ?? host.base, schemeGiven: true };
  return {
    readAs: "markdown",
    prepare(setup) {
      const { refusal, isPage } = urlPolicyOf(scope, setup.options);
      target = { ...target, url: urls.find((url) => isPage(url) && !refusal(url, "listed")) ?? target.url };
      const rules = setup.options.rules && rulesForMarkdown(setup.options.rules);
      const options = { ...setup.options, rules, robots: false, sitemap: false, render: "never" as const };
      return withTarget(target, { ...setup, options, transport: host.transport(setup.transport) });
    },
    open: (store, session) => openSite(store, session, target, { scope, sitemaps: [] }),
    crawl: crawlThenUnread(scope, (store) => urls.filter((url) => (store.find(url)?.node ?? null) === null)),
    get notes() {
      return notesOn(repository, host);
    },
    files: () => files,
    pathOf(url) {
      const found = find(url);
      return found?.kind === "file" ? relativePath(found.path) : undefined;
    },
  };
}

function rulesForMarkdown(names: string[]): string[] {
  const ids = selectRules(names).map(({ id }) => id);
  return ids.some((id) => HEAD_RULES.has(id)) ? ids.filter((id) => !HEAD_RULES.has(id)) : names;
}

/** The file nearest to the top, and there the README. */
function startFirst(a: string, b: string): number {
  const rank = (name: string): number => 2 * name.split("/").length - Number(isReadme(name));
  return rank(a) - rank(b);
}

function notesOn({ root, leftOut }: Repository, { misread }: RepositoryHost): string[] {
  const top = relativePath(root) || "the working directory";
  const noteOn = (paths: Set<string>, noun: string, what: string): string[] =>
    paths.size > 0
      ? [
          `${counted(paths.size, noun)} ${what}. ${nameFirst(Array.from(paths, (path) => relativePath(path)))}`,
        ]
      : [];
  return [
    `The files are read as Markdown on GitHub, with ${top} as the root, so HTML is not checked (--read-as chooses).`,
    ...noteOn(leftOut, "linked path", "ignored by git, and so not on GitHub"),
    ...noteOn(misread, "file", "not saved as UTF-8, so links and headings there may be misread or missed"),
  ];
}
