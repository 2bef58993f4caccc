// Which of a site's pages the matcher is asked about, and which of its answers stand.

import type { GraphNode, GraphPages } from "../graph/graph.ts";
import { counted } from "../text.ts";
import { folderPathOf } from "../url/folder-path.ts";
import { afterHost } from "../url/scope.ts";
import { atOnce } from "../work.ts";
import { type AddressAnswer, type Fate, hasNewBase, isAlike, ownPagesOf, pathKey } from "./old-addresses.ts";
import type { Sides } from "./sides.ts";
import { findSuccessors } from "./successors.ts";

/** A page of the old site, and its successor on the new one. */
export interface Move {
  before: GraphNode;
  after: GraphNode;
  confidence: "sure" | "likely";
  reason: string;
  /** Nothing links to the old address any more, so nobody saw whether it redirects. */
  unasked?: true;
}

/** The successors of the pages that are no longer at their addresses. */
export function successorsOf(
  sides: Sides,
  fates: Map<GraphNode, Fate>,
  answers: Map<string, AddressAnswer>,
): Map<GraphNode, Move> {
  const { old, now, key } = sides;
  // What a gone page's address gives is no successor, and a rule that led there would make a chain or a loop.
  const gone = new Set(Array.from(fates, ([{ url }, { kind }]) => kind === "gone" && pathKey(url)));
  const candidates = new Set(ownPagesOf(now.graph).filter(({ url }) => !gone.has(pathKey(url))));
  const rebased = ({ url }: GraphNode): GraphNode | undefined =>
    hasNewBase(sides) ? now.pages.get(key(url)) : undefined;
  const moves = new Map<GraphNode, Move>();
  const lost: GraphNode[] = [];
  for (const [before, { kind }] of fates) {
    if (kind === "stays" || kind === "unknown") continue;
    if (kind === "redirects" && isAlike(before, answers.get(pathKey(before.url))?.page)) continue;
    const twin = rebased(before);
    if (twin && candidates.has(twin) && twin.title === before.title)
      moves.set(before, {
        before,
        after: twin,
        confidence: "sure",
        reason: "The same path under the new base",
      });
    else lost.push(before);
  }

  if (lost.length === 0) return moves;
  const successors = findSuccessors({
    gone: lost,
    later: now.graph,
    mayFollow: (page) => candidates.has(page),
    formerAt: ({ url }) => old.pages.get(key(url)),
  });
  for (const [before, { page: after, confidence, reason }] of atOnce(successors)) {
    const fallsHome = isHome(now.graph, after) && !isHome(old.graph, before) && !isAlike(before, after);
    // A page that lost its links may still be there, beside one like it that was there too.
    const mayStay = fates.get(before)?.kind === "unlinked" && old.pages.has(key(after.url));
    if (fallsHome || mayStay) continue;
    moves.set(before, { before, after, confidence: after === rebased(before) ? "sure" : confidence, reason });
  }
  return moves;
}

function isHome({ graph }: GraphPages, { url, aliases }: GraphNode): boolean {
  return [url, ...aliases].some((one) => folderPathOf(afterHost(one)).own === (graph.scope?.prefix ?? ""));
}

/** What a comparison of two graphs cannot know of its moves. */
export function noteOnUnasked(moves: Move[]): string | undefined {
  const { length } = moves.filter(({ unasked }) => unasked);
  if (length === 0) return undefined;
  return `The later crawl did not ask for ${counted(length, "old address", "old addresses")}, which nothing links to any more, so it would not have seen a redirect there.`;
}
