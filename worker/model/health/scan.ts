import type { CrawlData } from "../store/crawl-data.ts";
import { type CrawlIndex, sources, surveying } from "../store/crawl-index.ts";
import { destinationOf } from "../store/destination.ts";
import type { Id, Link } from "../store/entry.ts";
import { verdictOf } from "../store/verdict.ts";
import { atOnce, type Work } from "../work.ts";
import type { Subject } from "./check.ts";

const LARGEST_IMPORT_TREE = 100;

export interface Circumstances {
  /** When the site was crawled, in ms since 1970. */
  now: number;
  /** The site is a folder, which says nothing of how a server will deliver it. */
  folder?: boolean;
}

/** A finished crawl, about to be graded. */
export interface Scan extends CrawlIndex, Circumstances {
  /** Remembers what several checks need, so that it is worked out once. */
  once<Value>(learn: (scan: Scan) => Work<Value>): Value;
  learning<Value>(learn: (scan: Scan) => Work<Value>): Work<Value>;
}

export function scanOf(data: CrawlData, circumstances: Circumstances): Scan {
  return atOnce(scanning(data, circumstances));
}

export function* scanning(data: CrawlData, circumstances: Circumstances): Work<Scan> {
  const learnt = new Map<unknown, unknown>();
  const scan: Scan = {
    ...(yield* surveying(data)),
    ...circumstances,
    once: (learn) => atOnce(scan.learning(learn)),
    *learning<Value>(learn: (scan: Scan) => Work<Value>): Work<Value> {
      if (!learnt.has(learn)) learnt.set(learn, yield* learn(scan));
      return learnt.get(learn) as Value;
    },
  };
  return scan;
}

/** In a fixed order, each with its place in it: for a page, its id in the graph. */
export function* subjects(scan: Scan, after = -1): Generator<[place: number, Subject]> {
  const { data, start } = scan;
  if (!start.scope) return yield* listed(scan, after);
  for (const entry of data.nodes()) {
    const { id, node, outcome: response } = entry;
    if (node === null || node <= after || response.kind !== "response") continue;
    if (verdictOf(response, start.options.accept) !== "ok") continue;
    const content = data.content(id);
    if (!content) continue;
    const { facts } = content;
    const links = data.links(id);
    yield [node, { entry, links, page: facts && { entry, response, content, facts, links } }];
  }
}

function* listed({ data, start }: Scan, after: number): Generator<[number, Subject]> {
  let place = -1;
  for (const [source, links] of sources(data)) {
    for (const link of source.kind === "list" ? links : []) {
      if (++place <= after) continue;
      const entry = data.entry(link.to);
      const verdict = verdictOf(destinationOf(data, entry).outcome, start.options.accept);
      if (verdict === "ok" || verdict === "broken") yield [place, { entry, links: [link] }];
    }
  }
}

/** What a stylesheet names, itself or through its imports. */
function namedBySheet(data: CrawlData, sheet: Id): Link[] {
  const named: Link[] = [];
  const sheets = new Set([sheet]);
  for (const id of sheets) {
    const { entry } = destinationOf(data, data.entry(id));
    for (const link of entry.node === null ? data.links(entry.id) : []) {
      named.push(link);
      if (link.kind === "stylesheet" && sheets.size < LARGEST_IMPORT_TREE) sheets.add(link.to);
    }
  }
  return named;
}

/** Applies `pick` to a page's links and to its stylesheets', each of which is read once a scan. */
export function throughSheets<Found>(
  data: CrawlData,
  pick: (link: Link) => Found[],
): (links: Link[]) => Found[] {
  const bySheet = new Map<Id, Found[]>();
  function inSheet(sheet: Id): Found[] {
    const found = bySheet.get(sheet) ?? namedBySheet(data, sheet).flatMap(pick);
    bySheet.set(sheet, found);
    return found;
  }
  return (links) => {
    const found = new Set<Found>();
    for (const link of links) {
      for (const one of pick(link)) found.add(one);
      if (link.kind === "stylesheet") for (const one of inSheet(link.to)) found.add(one);
    }
    return [...found];
  };
}
