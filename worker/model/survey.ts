import { findAnchor, isMissing } from "./anchors.ts";
import { destinationOf } from "./destination.ts";
import type { Entry, EntryKind, Id, Link } from "./entry.ts";
import type { Site, Start } from "./site.ts";
import { atOnce, type Work } from "./work.ts";

export const NONE = -1;

/** URLs that the crawler came to by itself. No page links to them, so they are not resources. */
export const UNLINKED: ReadonlySet<EntryKind> = new Set(["hop", "probe", "sitemap", "list"]);

/** What the graph and its findings need to know across entries, small enough to hold for any site. */
export interface Survey {
  site: Site;
  start: Start;
  /** By entry: the node or the resource that a link to it means, or NONE. */
  nodeOf: Int32Array;
  resourceOf: Int32Array;
  /** By node: the URLs that redirect to it. */
  aliases: Map<number, string[]>;
  fragments: Fragments;
}

export interface Fragments {
  /** By node: its anchors that other pages link to. */
  used: Map<number, string[]>;
  /** By linked entry: the fragments that its page lacks. */
  missing: Map<Id, string[]>;
}

export function survey(site: Site): Survey {
  return atOnce(surveying(site));
}

export function* surveying(site: Site): Work<Survey> {
  const { start } = site;
  if (!start) throw new Error("The crawl has not started");
  const nodeOf = new Int32Array(site.size).fill(NONE);
  const resourceOf = new Int32Array(site.size).fill(NONE);
  const aliases = new Map<number, string[]>();
  let resources = 0;
  let anchored = false;

  for (const entry of site.entries()) {
    anchored ||= entry.anchored;
    const node = entry.node ?? destinationOf(site, entry).entry.node;
    if (node !== null) nodeOf[entry.id] = node;
    else if (!UNLINKED.has(entry.kind)) resourceOf[entry.id] = resources++;
    if (node !== null && entry.node === null && entry.kind !== "probe") append(aliases, node, entry.url);
    yield;
  }

  const fragments = anchored ? yield* matchFragments(site) : { used: new Map(), missing: new Map() };
  return { site, start, nodeOf, resourceOf, aliases, fragments };
}

/** Every page, stylesheet, sitemap and list that holds links, with them. */
export function* sources(site: Site): Generator<[Entry, Link[]]> {
  for (const entry of site.entries()) {
    const links = entry.outcome.kind === "response" ? site.links(entry.id) : [];
    if (links.length > 0) yield [entry, links];
  }
}

export function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

function* matchFragments(site: Site): Work<Fragments> {
  const wanted = new Map<Id, Set<string>>();
  for (const [, links] of sources(site)) {
    for (const { to, fragment } of links) {
      if (fragment) wanted.set(to, (wanted.get(to) ?? new Set<string>()).add(fragment));
    }
    yield;
  }

  const used = new Map<number, string[]>();
  const missing = new Map<Id, string[]>();
  for (const [id, fragments] of wanted) {
    yield;
    const { entry, outcome, redirects } = destinationOf(site, site.entry(id));
    const content = site.content(entry.id);
    if (!content?.anchors || redirects.some((redirect) => redirect.fragment !== undefined)) continue;
    const anchors = new Set(content.anchors);
    const complete = outcome.kind === "response" && !outcome.truncated && !content.scripted;
    for (const fragment of fragments) {
      const anchor = findAnchor(anchors, fragment);
      if (anchor !== undefined && entry.node !== null) append(used, entry.node, anchor);
      if (complete && isMissing(anchors, fragment)) append(missing, id, fragment);
    }
  }
  return { used, missing };
}
