import type { Commit, Store } from "../../model/store/crawl-data.ts";
import { type Content, type Entry, isSettled, type Outcome } from "../../model/store/entry.ts";
import { isPageType } from "../../model/store/page-types.ts";
import { spellingsOf } from "../../model/store/pages/canonicals.ts";
import { isSamePage } from "../../model/store/pages/likeness.ts";
import { verdictOf } from "../../model/store/verdict.ts";
import type { Trail } from "../visit/visit.ts";
import { CommitBuilder } from "./commit-builder.ts";
import { type CrawlPolicy, followLinks } from "./follow.ts";
import { guessLanguageSitemaps } from "./language-sitemaps.ts";

/**
 * Turns a visit into a commit. Ids, depths and node numbers are given out only here, and only
 * from what the store holds, so they do not depend on which request was answered first.
 */
export function record(
  store: Store,
  policy: CrawlPolicy,
  visited: Entry,
  trail: Trail,
  builder = new CommitBuilder(store),
): Commit {
  const last = visited.lane === "sitemaps" ? builder.edit(visited) : recordRedirects(builder, visited, trail);
  const { ending, page } = trail;
  if (!last || ending.kind === "known" || ending.kind === "halted") return builder.commit();

  // If a redirect was not followed, its target may still wait for a visit of its own, and must stay waiting.
  if (ending.kind === "skipped" && last.id !== visited.id && last.lane) return builder.commit();
  last.outcome = ending;
  // A sitemap may yet vouch for it, and a click does lead there.
  if (ending.kind === "skipped" && ending.why === "action") last.parent ??= visited.parent;
  const crawled = visited.lane === "pages" || visited.lane === "listed";
  const isStart = store.nodeCount === 0 && crawled;
  if (isStart || (crawled && policy.urls.isPage(last.url) && isPageOrFailure(ending))) {
    Object.assign(last, { node: store.nodeCount, depth: visited.depth, parent: visited.parent });
  }
  const reading = page && followLinks(store, builder, policy, last, page);
  if (reading && last.lane === "sitemaps") guessLanguageSitemaps(store, builder, policy.urls, last, reading);
  if (page && last.node !== null && last.depth === null)
    Object.assign(last, pathTo(store, last, page.content));
  const commit = builder.commit(reading);
  return page?.artifacts ? { ...commit, artifacts: page.artifacts } : commit;
}

/** Clicks that lead to `/a/` lead to its file, which a canonical link or a sitemap may call `/a/index.html`. */
function pathTo(store: Store, { url }: Entry, content: Content): Pick<Entry, "depth" | "parent"> | undefined {
  for (const spelling of spellingsOf(url)) {
    const clicked = store.find(spelling);
    if (!clicked || clicked.depth === null || !isSamePage(content, store.content(clicked.id) ?? {})) continue;
    // Only the start has the depth 0.
    return { depth: Math.max(1, clicked.depth), parent: clicked.parent ?? clicked.id };
  }
  return undefined;
}

/**
 * Records each redirect of a visit, and returns the entry at their end. If one of them leads to a URL
 * whose outcome is already known, the rest was recorded before, and nothing is returned.
 */
function recordRedirects(
  builder: CommitBuilder,
  visited: Entry,
  { redirects, ending }: Trail,
): Entry | undefined {
  const joinsAt = redirects.findIndex(({ redirect }) => {
    const target = builder.find(redirect.to);
    return target !== undefined && isSettled(target);
  });
  let entry = builder.edit(visited);
  if (joinsAt === -1 && ending.kind === "failure" && ending.cause === "redirect-loop") return entry;

  for (const { redirect } of joinsAt === -1 ? redirects : redirects.slice(0, joinsAt + 1)) {
    const target = builder.find(redirect.to) ?? builder.add(redirect.to, "hop");
    // A redirect that only adds a session id, or respells an escape, leads to the same entry.
    if (target.id === entry.id) continue;
    entry.outcome = { ...redirect, to: target.id };
    if (isSettled(target) && joinsAt !== -1) return undefined;
    entry = builder.edit(target);
  }
  return entry;
}

function isPageOrFailure(outcome: Outcome): boolean {
  if (outcome.kind === "response" && verdictOf(outcome) === "ok")
    return isPageType(outcome.type) && outcome.status < 300;
  return verdictOf(outcome) !== "unchecked";
}
