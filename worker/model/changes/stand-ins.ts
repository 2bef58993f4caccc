// A crawl notices a stand-in that comes while it runs. One that was there from its first request shows only
// beside another crawl: addresses that had pages of their own all give one page, or a login page.

import { type GraphNode, type GraphPages, type PagesView, pagesViewOf } from "../graph/graph.ts";
import { append, groupBy } from "../lists.ts";
import type { Finding } from "../rules/finding.ts";
import {
  isLoginPage,
  isShortPage,
  leadsToLogin,
  type PageMarks,
  TELLING_WORDS,
  withoutStamps,
} from "../store/pages/likeness.ts";
import { withoutAnchor } from "../url/anchors.ts";
import { afterHost, hostOf, isInScope, withoutQuery } from "../url/scope.ts";
import { whyUnread } from "./answers.ts";
import { type CheckedSite, type KnownFault, pageKey, portable } from "./known-fault.ts";

/** What is known of one page that several addresses, or only one, have begun to give. */
interface Suspect {
  isLogin: boolean;
  /** The site had nothing like it. */
  isNew: boolean;
  /** All that lay behind a page that it replaces is lost. */
  hidesPages?: boolean;
}

/** Judges a suspect by what its addresses gave `earlier`. A diff and a scan both go by this, each with its own likeness. */
export function whyStandIn<Earlier extends { page?: PageMarks } | undefined>(
  earlier: Earlier[],
  isAlike: (a: Earlier, b: Earlier) => boolean,
  { isLogin, isNew, hidesPages }: Suspect,
): "login" | "shared" | undefined {
  if (isLogin && earlier.some((one) => one?.page && !one.page.password)) return "login";
  const differed = earlier.slice(1).some((other) => !isAlike(earlier[0] as Earlier, other));
  return isNew && (differed || hidesPages) ? "shared" : undefined;
}

/** A notice that names the time, or the address that was asked for, differs from itself by this many words. */
const WORDS_APART = [-1, 1, -2, 2];

/** What one address gave, as far as a graph tells. */
export interface Given {
  url: string;
  page?: Pick<GraphNode, "title" | "words" | "textHash" | "password">;
  /** Where it redirected to. */
  to?: string;
  /** By a permanent redirect on the same host, the owner says that the page has moved for good. */
  hasMoved?: boolean;
  /** It is not gone, and gave no page. */
  hasFailed?: true;
}

/** Every address of a crawl that gave a page, or led out of the site. */
function givenIn(view: PagesView): Given[] {
  const moved = new Set(
    Array.from(view.findings(), ({ kind, url, urls }) => (kind === "moved" ? (urls ?? url) : [])).flat(),
  );
  const redirect = (url: string, to: string): Given => ({
    url,
    to,
    hasMoved: moved.has(url) && hostOf(url) === hostOf(to),
  });
  const given: Given[] = [];
  const nodes = [...view.nodes()];
  const [start] = nodes;
  // A start that is no page, such as an empty answer, leads nowhere.
  if (start && nodes.length === 1 && start.words === undefined && !start.title)
    given.push({ url: start.url, hasFailed: true });
  for (const page of nodes) {
    if (whyUnread(page) || page.words === undefined) continue;
    given.push({ url: page.url, page });
    for (const url of page.aliases) given.push({ ...redirect(url, page.url), page });
  }
  const { scope } = view.header;
  for (const { url, redirectsTo, verdict } of view.resources()) {
    if (redirectsTo && verdict !== "broken" && isInScope(scope, url) && !moved.has(url))
      given.push(redirect(url, redirectsTo));
  }
  return given;
}

/**
 * Finds the addresses that gave one page. A graph holds no texts, so these are pages whose texts have one hash,
 * or short ones with one title and about one length.
 */
export class AlikePages {
  readonly #groups = new Map<string, Given[]>();

  constructor(given: Given[]) {
    for (const one of given) for (const [key] of keysOf(one)) append(this.#groups, key, one);
  }

  /** An address may be in several. */
  *groups(): Generator<[Given, ...Given[]]> {
    for (const [key, [first]] of this.#groups) {
      const near = first && keysOf(first).find(([own]) => own === key);
      if (first && near) yield [first, ...near.flatMap((one) => this.#groups.get(one) ?? []).slice(1)];
    }
  }

  count(given: Given): number {
    const sizeOf = (keys: string[]): number =>
      keys.reduce((sum, key) => sum + (this.#groups.get(key)?.length ?? 0), 0);
    return Math.max(...keysOf(given).map(sizeOf));
  }
}

function areAlike(a: Given, b: Given): boolean {
  const own = keysOf(b).map(([key]) => key);
  return keysOf(a).some((near) => near.some((key) => own.includes(key)));
}

/** For each way of being alike: the address's own key, and then those that are near enough. */
function keysOf({ url, page, to = url }: Given): [string, ...string[]][] {
  if (!page) return [[withoutQuery(to)]];
  const { words = 0, textHash } = page;
  const title = withoutStamps(page.title);
  const byText: [string][] = words >= TELLING_WORDS ? [[`#${textHash}`]] : [];
  if (!isShortPage(page)) return byText;
  return [[`${words} ${title}`, ...WORDS_APART.map((more) => `${words + more} ${title}`)], ...byText];
}

/** A crawl's graph, and what each of its addresses gave. */
interface Seen {
  graph: GraphPages;
  given: Given[];
}

/** Both graphs, in each of which whatever stands in for pages that the other crawl read is unverified, and has no faults. */
export function withoutStandIns(
  earlier: GraphPages,
  later: GraphPages,
  key: (url: string) => string,
): [GraphPages, GraphPages] {
  const seenIn = (graph: GraphPages): Seen => ({ graph, given: givenIn(pagesViewOf(graph)) });
  const [then, now] = [seenIn(earlier), seenIn(later)];
  return [asUnverified(earlier, coveredIn(then, now, key)), asUnverified(later, coveredIn(now, then, key))];
}

function asUnverified(graph: GraphPages, covered: Set<string>): GraphPages {
  if (covered.size === 0) return graph;
  const isCovered = ({ url, aliases }: GraphNode): boolean =>
    [url, ...aliases].some((one) => covered.has(one));
  const hidden = new Set(graph.nodes.filter(isCovered).map(({ url }) => url));
  const findings = graph.graph.findings.flatMap((finding): Finding | [] => {
    const from = finding.from.filter(({ url }) => !hidden.has(url));
    const url = withoutAnchor(finding.url);
    // Pages that have all become the site's error page are news, whatever else they are.
    const isOfStandIn = finding.kind !== "soft-404" && (hidden.has(url) || covered.has(url));
    return isOfStandIn || (from.length === 0 && finding.from.length > 0) ? [] : { ...finding, from };
  });
  const resources = graph.graph.resources.map((resource) =>
    covered.has(resource.url)
      ? { ...resource, verdict: "unverified" as const, redirectsTo: undefined }
      : resource,
  );
  const nodes = graph.nodes.map((node) =>
    hidden.has(node.url) ? { ...node, verdict: "unverified" as const } : node,
  );
  return { ...graph, nodes, graph: { ...graph.graph, findings, resources } };
}

function coveredIn(
  { graph, given: now }: Seen,
  { graph: other, given: then }: Seen,
  key: (url: string) => string,
): Set<string> {
  const earlier = new Map(then.map((given) => [key(given.url), given]));
  const usual = new AlikePages(then);
  const found = new Set([...graph.nodes, ...graph.graph.resources, ...now].map(({ url }) => key(url)));
  const children = groupBy(other.nodes, ({ parent }) => other.nodes[parent ?? -1]);
  const parents = new Set(graph.nodes.map(({ parent }) => graph.nodes[parent ?? -1]));

  /** The page that the address had, if it now gives another. */
  function lost(given: Given): Given["page"] {
    const { page } = earlier.get(key(given.url)) ?? {};
    const hasOtherText = page && (page.textHash !== given.page?.textHash || page.words === 0);
    const isAnother = hasOtherText && !areAlike({ ...given, page }, given);
    return isAnother && (!given.hasMoved || leadsToLogin(given.url, given)) ? page : undefined;
  }

  /** A stand-in links to none of the pages that it replaces, so a crawl may meet it only once. */
  function hidesAllBehind(given: Given): boolean {
    const page = lost(given);
    const behind = children.get(page as GraphNode) ?? [];
    const isDeadEnd = given.hasFailed ?? (isShortPage(given.page) && !parents.has(given.page as GraphNode));
    const hasOtherTitle = page?.title !== given.page?.title;
    return isDeadEnd && hasOtherTitle && behind.length > 0 && !behind.some(({ url }) => found.has(key(url)));
  }

  const covered = [...new AlikePages(now).groups()].flatMap((group) => {
    const replaced = group.filter(lost);
    const before = replaced.map((given) => ({ ...given, page: lost(given) }));
    const why = whyStandIn(before, areAlike, {
      isLogin: replaced.some((given) => leadsToLogin(given.url, given) || isLoginPage(given.page)),
      isNew: usual.count(group[0]) === 0,
      hidesPages: replaced.some(hidesAllBehind),
    });
    // An owner may redirect some pages to the start, but hardly all of them, and only for now.
    const isAllThereIs = graph.nodes.length === 1 && replaced.filter(({ to }) => to).length > 1;
    if (isAllThereIs || why === "login") return replaced;
    return why ? group : [];
  });
  return new Set(covered.map(({ url }) => url));
}

/** This many addresses that give one page are taken for a stand-in. */
const MANY = 3;

export interface Asked {
  /** What the addresses that the crawl did not read give. One that is gone is not among them. */
  pages: Given[];
  /** What addresses that cannot exist give, beside them. */
  probes: Given[];
}

/** Which addresses of a check gave a stand-in. They are named as a baseline names them. */
interface BaselineStandIns {
  /** The start gives what every other address does, or has gone to another host with them. */
  coversSite: boolean;
  /** Whether an address is one of many that give one page. */
  isAlike(address: string): boolean;
  mayHide(fault: KnownFault): boolean;
}

/**
 * A baseline does not say what its pages were like, only which `wereAlike`. So its faults' addresses are held
 * against each other, and against one that cannot exist. A saved graph comes without anything `asked`.
 */
export function baselineStandIns(site: CheckedSite, wereAlike: Set<string>, asked?: Asked): BaselineStandIns {
  const { url, scope } = site.view.header;
  const crawled = givenIn(site.view);
  const all = [...crawled, ...(asked?.pages ?? [])];
  // The start may have led to another host, whose pages then count as the site's own too.
  const addressOf = (one: string): string => (scope && hostOf(one) === hostOf(url) ? afterHost(one) : one);
  const byKey = new Map(all.map((given) => [pageKey(portable(addressOf(given.url), site)), given]));
  const pages = new AlikePages([...byKey.values()].filter(({ hasMoved }) => !hasMoved));
  const probes = new AlikePages(asked?.probes ?? []);
  const destinations = new Set(all.map(({ to }) => to));
  const isOneOfMany = (given?: Given): boolean => given !== undefined && pages.count(given) >= MANY;
  const isShared = (given: Given): boolean => probes.count(given) > 0 || isOneOfMany(given);

  const start = scope ? crawled.find((given) => given.url === url) : undefined;
  const isAway = start?.to !== undefined && hostOf(start.to) !== hostOf(url);
  const isLost = start !== undefined && (isAway || crawled.every((given) => areAlike(start, given)));
  // A saved graph keeps of its own probe only that it was answered.
  const answersAll = !asked && site.findings.some(({ kind }) => kind === "soft-404");
  const coversSite = isLost && (answersAll || start.hasFailed || isShared(start));

  function covers(address: string): boolean {
    const given = byKey.get(pageKey(address));
    if (!given) return false;
    if (given.hasFailed || leadsToLogin(given.url, given)) return true;
    // Many sites give their home page for an unknown address, and a page that others redirect to is still itself.
    if (given.page && given.page === start?.page && (!given.to || given === start)) return coversSite;
    if (given.hasMoved || destinations.has(given.url)) return false;
    return wereAlike.has(address) ? probes.count(given) > 0 : isShared(given);
  }

  // Without a request, a page that the crawl did not come to may lie behind any stand-in.
  const hidesUnfoundPages = !asked && (isLost || [...byKey.keys()].some(covers));
  return {
    coversSite,
    isAlike: (address) => isOneOfMany(byKey.get(pageKey(address))),
    mayHide({ source, target, kind }) {
      if (kind === "broken" && covers(target)) return true;
      return source !== "" && (byKey.has(pageKey(source)) ? covers(source) : hidesUnfoundPages);
    },
  };
}
