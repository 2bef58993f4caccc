// Gives each broken link and missing anchor inside a site the targets that it may mean, and a fix if one is sure.

import { groupBy } from "../lists.ts";
import { type CrawlData, destinationOf } from "../store/crawl-data.ts";
import type { CrawlIndex } from "../store/crawl-index.ts";
import { verdictOf } from "../store/verdict.ts";
import { afterHost } from "../url/scope.ts";
import { HEAVY_STEP, type Work } from "../work.ts";
import { cluesFor, type DeadEnd, type DeadLinks } from "./dead-links.ts";
import { searchForAnchor } from "./lost-anchors.ts";
import { searchForPage } from "./lost-pages.ts";
import { isSure, keepBest, leastFor, leastMentioned } from "./ranking.ts";
import { raritiesIn, shortlistsOf } from "./shortlist.ts";
import { isGone, keysOfTargets, type Search, type Suggestion, type Targets, targetsOf } from "./targets.ts";

export interface Mendable extends DeadEnd {
  fix?: string;
  suggestions?: string[];
}

/** The files of a folder or a repository, by their URLs. */
interface Files {
  all(): string[];
  fileOf(url: string): string | undefined;
}

interface Found extends Suggestion {
  target: number;
  works: boolean;
}

/** A dead end while it is matched. */
interface Lost {
  end: Mendable;
  search: Search;
  best: Found[];
}

const MOST_SUGGESTIONS = 3;
const FOREIGN = { links: 5, sureShare: 1 / 3 };
/** Each takes a few kB while it is matched, and a job must fit in a Worker. */
const MOST_MATCHED = 10_000;

/** Sets `suggestions` and `fix` on the dead ends. A `fix` that one has already stands. */
export function* suggestTargets(index: CrawlIndex, inside: Mendable[], files?: Files): Work<void> {
  const { data } = index;
  const endOf = ({ id }: DeadEnd["entry"]) => destinationOf(data, data.entry(id));
  for (const end of inside) if (end.fix) end.suggestions = [end.fix];
  const ends = inside
    .filter(({ entry, fragment, fix }) => !fix && (fragment || isGone(endOf(entry).outcome)))
    .slice(0, MOST_MATCHED);
  if (ends.length === 0) return;

  const { links, namesakes } = yield* cluesFor(index, ends);
  const lost = ends.map((end, at): Lost => {
    const [{ entry, fragment }, dead] = [end, links[at] as DeadLinks];
    if (!fragment) return { end, search: searchForPage(entry.url, dead), best: [] };
    const { id } = endOf(entry).entry;
    const page = { id, url: entry.url, anchors: () => data.content(id)?.anchors ?? [] };
    return { end, search: searchForAnchor(page, fragment, dead), best: [] };
  });
  const isAnyBroken = ends.some(({ fragment }) => !fragment);
  const targets = targetsOf(index, namesakes, files && isAnyBroken ? unlinkedIn(data, files) : []);
  yield* findBest(lost, targets);
  const foreign = foreignAmong(index, lost);

  // A crawl that stopped early may not have come to the real target, unless that is on the page that the link names.
  const isWhole = data.end?.stop === "complete";
  for (const one of lost) {
    const { end, search, best } = one;
    const least = leastMentioned(best, search.bars);
    const likely = best.filter(({ works, score }) => works && score >= least);
    const [first] = likely;
    if (!first) continue;
    end.suggestions = likely.slice(0, MOST_SUGGESTIONS).map(({ url }) => url);
    const mayBeSure = first === best[0] && !foreign.has(one) && (isWhole || first.target === search.page);
    if (mayBeSure && isSure(best, search.bars)) end.fix = first.url;
  }
}

/**
 * A folder that the crawl has no page in, and whose many broken links fit next to nothing here, holds another
 * site, such as the manual that is published beside this one. The few of them that do fit, fit by chance.
 */
function foreignAmong({ data, start }: CrawlIndex, lost: Lost[]): Set<Lost> {
  const depth = start.scope?.prefix.split("/").filter(Boolean).length ?? 0;
  const folderOf = (url: string): string | undefined => afterHost(url).split("/").slice(1, -1)[depth];
  const byFolder = groupBy(lost, ({ end }) => (end.fragment ? undefined : folderOf(end.entry.url)));
  const unmatched = [...byFolder].filter(([, group]) => {
    const sure = group.filter(({ best, search }) => isSure(best, search.bars));
    return group.length >= FOREIGN.links && sure.length < group.length * FOREIGN.sureShare;
  });
  const foreign = new Map(unmatched);
  for (const { url, outcome } of foreign.size > 0 ? data.nodes() : [])
    if (verdictOf(outcome) === "ok") foreign.delete(folderOf(url) ?? "");
  return new Set([...foreign.values()].flat());
}

/** A file that has moved has mostly lost all its links, so the crawl never came to it. */
function unlinkedIn(data: CrawlData, files: Files): string[] {
  const named = new Set(Array.from(data.entries(), ({ url }) => files.fileOf(url)));
  return files.all().filter((url) => !named.has(files.fileOf(url)));
}

function* findBest(lost: Lost[], targets: Targets): Work<void> {
  const sought = { count: lost.length, keysOf: (at: number) => new Set(lost[at]?.search.keys()) };
  const pages = keysOfTargets(targets);
  const rarities = yield* raritiesIn(pages);
  const lists = yield* shortlistsOf(sought, pages, rarities);
  for (const [at, { search }] of lost.entries())
    if (search.page !== undefined) lists.offer(at, search.page, Infinity);

  for (const [number, seekers] of lists.byPage()) {
    const target = targets.at(number);
    if (!target) continue;
    for (const { search, best } of seekers.map((at) => lost[at] as Lost)) {
      for (const { url, score, isDoubted } of search.matchesIn(target, rarities, leastFor(best, search.bars)))
        keepBest(best, { url, score, isDoubted, target: number, works: target.works });
      yield HEAVY_STEP;
    }
  }
}
