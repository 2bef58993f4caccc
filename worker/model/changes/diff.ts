import type { GraphNode, GraphPages } from "../graph/graph.ts";
import { parseUrl } from "../url/parse-url.ts";
import { isInScope } from "../url/scope.ts";
import { diffFindings, type FindingChanges } from "./diff-findings.ts";
import { editedFields, type PageEdit, sharesOnlyTitles } from "./edits.ts";
import { whyOnlyAccepted, whyStillThere } from "./evidence.ts";
import type { Move } from "./moves.ts";
import { planRedirects } from "./redirect-plan.ts";
import { keyBy, type OnlyIn, onlyRedirected, type Side, sidesOf, wasDown } from "./sides.ts";

/** A page has grown when it gained both this share and this many bytes: a new date or token is no news. */
const GROWTH_SHARE = 0.2;
const GROWTH_BYTES = 1024;

export interface PageChange {
  before: GraphNode;
  after: GraphNode;
}

export interface Diff extends FindingChanges {
  /** Working pages that only one crawl has, and that the other would have found if they were there. */
  added: GraphNode[];
  removed: GraphNode[];
  /** The page has another address, and the old one does not redirect. A sure move is in neither list above. */
  movedWithoutRedirect: Move[];
  /** The old address now redirects to the page. */
  moved: PageChange[];
  /** The old address now redirects out of the site. */
  movedAway: { before: GraphNode; to: string }[];
  /** More clicks from the start, or no longer reached by any. */
  deeper: PageChange[];
  grown: PageChange[];
  /** What the page says has changed, as its `fields` name. */
  edited: PageEdit[];
  broken: PageChange[];
  mended: PageChange[];
  /** What only one crawl has, while the other was in no position to see it. */
  unknown: { page: GraphNode; onlyIn: OnlyIn; why: string }[];
  /** A crawl stopped at a bound. */
  partial: boolean;
  /** The later crawl met an outage, or a stand-in for its start. */
  wasDown: boolean;
  /** One graph holds only titles, so no other edits are known. */
  titlesOnly: boolean;
  /** The crawl that was given as the earlier one began after the other. */
  reversed: boolean;
}

/** What changed from one crawl to a later one, by URL. The two may be of one site at different addresses. */
export function diff(first: GraphPages, second: GraphPages): Diff {
  const sides = sidesOf(first, second);
  const { old, now, key } = sides;
  const [earlier, later] = [old.graph, now.graph];

  const pairs = earlier.nodes.flatMap((before): PageChange[] => {
    const after = now.pages.get(key(before.url));
    // A redirect to what could not be verified, such as a login page, does not say where the page is.
    const isHidden = after?.verdict === "unverified" && key(after.url) !== key(before.url);
    return after && !isHidden ? [{ before, after }] : [];
  });
  const movedAway = earlier.nodes.flatMap((before) => {
    const to = before.verdict === "ok" && now.resources.get(key(before.url))?.redirectsTo;
    return to && !isInScope(later.graph.scope, to) ? { before, to } : [];
  });
  const accounted = new Set([
    ...pairs.flatMap(({ before, after }) => [before, after]),
    ...movedAway.map(({ before }) => before),
  ]);
  const unknown: Diff["unknown"] = [];
  function surelyOnlyIn(onlyIn: OnlyIn, own: Side, other: Side): GraphNode[] {
    return own.graph.nodes.filter((page) => {
      if (!works(page) || accounted.has(page)) return false;
      if (onlyIn === "later" && onlyRedirected(page.url, sides)) return true;
      const why = whyStillThere(page.url, other.evidence);
      if (why) unknown.push({ page, onlyIn, why });
      return !why;
    });
  }

  const stayed = pairs.filter(({ before, after }) => key(before.url) === key(after.url));
  const working = stayed.filter(({ before, after }) => before.verdict === "ok" && after.verdict === "ok");
  // Behind a gap may lie the shorter way to a page.
  const knowsDepths = ({ after }: PageChange): boolean =>
    !now.evidence.gap && (after.depth !== null || later.graph.stop === "complete");
  const partial = earlier.graph.stop !== "complete" || later.graph.stop !== "complete";
  // A canonical link may name a page outside the folder that the keys are relative to.
  const keys = [key, keyBy([old, now].map(({ root }) => parseUrl("/", root)?.href ?? root))];
  const isSameUrl = (a: string, b: string): boolean => keys.some((keyOf) => keyOf(a) === keyOf(b));
  const knowsCopies = !partial && !old.evidence.gap && !now.evidence.gap;
  const removed = surelyOnlyIn("earlier", old, now);
  const added = surelyOnlyIn("later", now, old);
  const readAlike = working.filter(({ after }) =>
    [old, now].every(({ evidence }) => !evidence.answerAt(after.url)?.lacks),
  );
  const edited = readAlike.flatMap(({ before, after }) => {
    const fields = editedFields(before, after, { isSameUrl, knowsCopies });
    return fields.length > 0 ? { before, after, fields } : [];
  });
  const broken = pairs.filter(({ before, after }) => works(before) && after.verdict === "broken");
  const lost = new Set([...removed, ...broken.map(({ before }) => before)]);
  const moves = lost.size > 0 ? planRedirects(sides).moves.filter(({ before }) => lost.has(before)) : [];
  const surelyMoved = new Set(
    moves.flatMap(({ before, after, confidence }) => (confidence === "sure" ? [before, after] : [])),
  );
  return {
    removed: removed.filter((page) => !surelyMoved.has(page)),
    added: added.filter((page) => !surelyMoved.has(page)),
    movedWithoutRedirect: moves,
    moved: pairs.filter(({ before, after }) => before.verdict === "ok" && key(before.url) !== key(after.url)),
    movedAway,
    deeper: working
      .filter(knowsDepths)
      .filter(({ before, after }) => (after.depth ?? Infinity) > (before.depth ?? Infinity)),
    grown: working.filter(hasGrown),
    edited,
    broken,
    mended: pairs.filter(({ before, after }) => before.verdict === "broken" && works(after)),
    ...diffFindings(sides, [...added, ...edited.map(({ after }) => after)]),
    unknown,
    partial,
    wasDown: wasDown(now),
    titlesOnly: sharesOnlyTitles(earlier, later),
    reversed: Date.parse(earlier.graph.startedAt) > Date.parse(later.graph.startedAt),
  };
}

const works = (page: GraphNode): boolean => page.verdict === "ok" && !whyOnlyAccepted(page);

function hasGrown({ before, after }: PageChange): boolean {
  if (before.bytes === null || after.bytes === null || before.truncated) return false;
  return after.bytes - before.bytes >= Math.max(GROWTH_BYTES, before.bytes * GROWTH_SHARE);
}
