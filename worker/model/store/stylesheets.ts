import { type CrawlData, destinationOf } from "./crawl-data.ts";
import type { Id, Link } from "./entry.ts";
import type { Styles } from "./facts.ts";

const LARGEST_IMPORT_TREE = 100;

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

export function stylesOf(data: CrawlData, sheet: Id): Styles | undefined {
  return data.content(destinationOf(data, data.entry(sheet)).entry.id)?.styles;
}

/** Applies `pick` to a page's links and to its stylesheets', each of which is read once. */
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
