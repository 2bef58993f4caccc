// The redirects that a site needs after a move: from each address that is gone, straight to its successor.

import type { GraphNode, GraphPages } from "../graph/graph.ts";
import { groupBy } from "../lists.ts";
import { folderPathOf, readable } from "../url/folder-path.ts";
import { afterHost, hostOf, withoutQuery } from "../url/scope.ts";
import { servedPath } from "../url/served-path.ts";
import { type Move, noteOnUnasked, successorsOf } from "./moves.ts";
import {
  type AddressAnswer,
  addressesOf,
  answersIn,
  fatesBy,
  isAlike,
  ownPagesOf,
  pathKey,
} from "./old-addresses.ts";
import { type Sides, wasDown } from "./sides.ts";

interface OldAddress {
  /** A path and its query, as in a URL. */
  from: string;
  title: string;
}

export interface Redirect extends OldAddress, Pick<Move, "confidence" | "reason"> {
  to: string;
  newTitle: string;
  /** A server must match it as it is written: it has a query, or a looser rule would catch another page. */
  isExact?: boolean;
  /** A server sent a folder's path without its slash on to the folder, so the rule is for both. */
  isSlashOptional?: boolean;
}

/** The old addresses that no longer give their pages, by what has become of them. */
interface Found {
  redirects: Redirect[];
  /** Gone, with no successor. */
  unmatched: OldAddress[];
  /** It redirects, and its sure successor is another page. */
  misdirected: (Redirect & { leadsTo: string })[];
  unknown: (OldAddress & { why: string })[];
  /** How many others redirect to a page already. */
  working: number;
}

export interface RedirectPlan extends Found {
  /** The pages that are gone and have a successor. */
  moves: Move[];
  /** The new site was not seen. */
  wasDown: boolean;
  notes: string[];
}

/** What is known beyond two graphs, where a site or a folder could be asked. */
export interface Asked {
  /** What the new site answered for the addresses that its crawl did not settle. */
  answers: AddressAnswer[];
  /** The addresses that the old site's own rules redirect. */
  declared: string[];
}

const NOT_ASKED = "Nothing links to it, and a saved graph cannot be asked whether it is still there";

export function planRedirects(sides: Sides, asked: Asked = { answers: [], declared: [] }): RedirectPlan {
  const answers = answersIn(sides.now.graph);
  for (const answer of asked.answers) answers.set(pathKey(answer.url), answer);
  const fateOf = fatesBy(sides, answers);
  const [oldPages, newPages] = [ownPagesOf(sides.old.graph), ownPagesOf(sides.now.graph)];
  const fates = new Map(oldPages.map((page) => [page, fateOf(page.url, page)]));
  const successors = successorsOf(sides, fates, answers);
  const lasting = new Set([...asked.declared, ...movedForGoodIn(sides.old.graph)]);

  const moves: Move[] = [];
  const found: Found = { redirects: [], unmatched: [], misdirected: [], unknown: [], working: 0 };
  for (const [before, pageFate] of fates) {
    const move = successors.get(before);
    const isMissing = pageFate.kind === "gone" || pageFate.kind === "unlinked";
    if (move && isMissing) moves.push(pageFate.kind === "gone" ? move : { ...move, unasked: true });
    // The page's other addresses go where it is now.
    const sequel = isMissing ? move : placeOf(before, answers);
    for (const url of addressesOf(before)) {
      const fate = url === before.url ? pageFate : fateOf(url, before);
      const address = { from: afterHost(url), title: before.title };
      if (fate.kind === "stays" || (fate.kind === "redirects" && pageFate.kind === "stays")) continue;
      if (fate.kind === "unknown") found.unknown.push({ ...address, why: fate.why });
      else if (fate.kind === "redirects") {
        if (move && isAstray(answers.get(pathKey(url)), move))
          found.misdirected.push({ ...redirectOf(url, move, lasting), leadsTo: afterHost(fate.to) });
        else found.working++;
      } else if (sequel && (isMissing || fate.kind === "gone"))
        found.redirects.push(redirectOf(url, sequel, lasting));
      else if (fate.kind === "unlinked") found.unknown.push({ ...address, why: NOT_ASKED });
      else if (pageFate.kind === "unknown") found.unknown.push({ ...address, why: pageFate.why });
      else found.unmatched.push(address);
    }
  }

  const direct = withoutChains(found.redirects, answers);
  const mended = new Set(direct.map(({ from }) => from));
  return {
    ...found,
    moves,
    redirects: forServers(direct, [...oldPages, ...newPages]),
    unmatched: found.unmatched.filter(({ from }) => !mended.has(from)),
    // An app's fallback makes its start look like a stand-in, but then other pages work.
    wasDown: wasDown(sides.now) && (newPages.length === 0 || sides.now.graph.graph.stop === "outage"),
    notes: notesOn(sides, moves),
  };
}

/** The addresses whose redirects were all permanent. */
function movedForGoodIn({ graph }: GraphPages): string[] {
  return graph.findings.flatMap(({ kind, url, urls, fix }) =>
    kind === "moved" || (kind === "redirect-chain" && fix) ? (urls ?? url) : [],
  );
}

/** `lasting` holds the addresses that led to their pages for good. An empty cart's checkout leads to the cart only for now. */
function redirectOf(
  url: string,
  { before, after, confidence, reason }: Move,
  lasting: Set<string>,
): Redirect {
  const redirect = {
    from: afterHost(url),
    // Two slashes would begin the name of another host.
    to: afterHost(after.url).replace(/^\/+/, "/"),
    title: before.title,
    newTitle: after.title,
  };
  if (url === before.url) return { ...redirect, confidence, reason };
  const page = readable(afterHost(before.url));
  return lasting.has(url) || folderPathOf(url).own === folderPathOf(before.url).own
    ? { ...redirect, confidence, reason: `It was another address of ${page}` }
    : { ...redirect, confidence: "likely", reason: `It led to ${page}, but perhaps not always` };
}

/** Where a page is that is not gone: at its address, or where that redirects to on the same site. */
function placeOf(before: GraphNode, answers: Map<string, AddressAnswer>): Move | undefined {
  const answer = answers.get(pathKey(before.url));
  if (answer?.verdict !== "ok" || !answer.page) return undefined;
  const after = { ...before, url: answer.hops.at(-1) ?? answer.url, title: answer.page.title };
  return { before, after, confidence: "sure", reason: "" };
}

/** Whether an address redirects to another page than its sure successor. Of a page on another site nothing is known. */
function isAstray(answer: AddressAnswer | undefined, { before, after, confidence }: Move): boolean {
  const to = answer?.hops.at(-1);
  if (!to || !answer?.page || confidence !== "sure") return false;
  return pathKey(to) !== pathKey(after.url) && !isAlike(before, answer.page) && !isAlike(after, answer.page);
}

/** An address that redirects to one that gets a rule would take two steps, so it gets the same target. */
function withoutChains(redirects: Redirect[], answers: Map<string, AddressAnswer>): Redirect[] {
  const planned = new Map(redirects.map((redirect) => [redirect.from, redirect]));
  const direct = new Map(planned);
  for (const { url, hops } of answers.values()) {
    const sameSite = hops.filter((hop) => hostOf(hop) === hostOf(url));
    const next = sameSite.map((hop) => planned.get(afterHost(hop))).findLast(Boolean);
    const from = afterHost(url);
    if (!next || next.from === from) continue;
    const reason = `It redirects to ${readable(next.from)}, which has moved`;
    direct.set(from, { ...next, from, title: planned.get(from)?.title ?? "", reason });
  }
  return [...direct.values()];
}

/**
 * A rule for a path fits every query and spelling of it. That is kept where all of the path's known addresses go
 * one way, and then the one rule is enough.
 */
function forServers(redirects: Redirect[], pages: GraphNode[]): Redirect[] {
  const targets = new Map(redirects.map(({ from, to }) => [from, to]));
  const known = groupBy(
    [...pages.map(({ url }) => afterHost(url)), ...targets.keys(), ...targets.values()],
    servedPath,
  );
  return [...groupBy(redirects, ({ from }) => servedPath(from))].flatMap<Redirect>(([path, alike]) => {
    const bare = alike.find(({ from }) => from === withoutQuery(from));
    const coversAll = bare && known.get(path)?.every((address) => targets.get(address) === bare.to);
    if (!coversAll) return alike.map((redirect) => ({ ...redirect, isExact: true }));
    return { ...bare, isSlashOptional: /.\/$/s.test(path) && !known.has(path.slice(0, -1)) };
  });
}

function notesOn({ old, now }: Sides, moves: Move[]): string[] {
  const isCut = ({ graph }: GraphPages): boolean => graph.stop !== "complete";
  return [
    isCut(old.graph) && "The crawl of the old site was cut short, so it may have had more pages.",
    isCut(now.graph) &&
      "The crawl of the new site was cut short, so it may not have come to every successor.",
    noteOnUnasked(moves),
  ].filter((note) => typeof note === "string");
}
