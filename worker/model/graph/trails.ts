import { type CrawlIndex, NONE } from "../store/crawl-index.ts";
import type { Content, Crumb } from "../store/entry.ts";
import type { GraphNode } from "./graph.ts";

export type Declared = Pick<GraphNode, "up" | "trail">;

/** Gives the function that says where the site itself puts a page: by `rel=up`, its breadcrumbs or the menu. */
export function declaredPlaces(index: CrawlIndex): (node: number, content: Content) => Declared {
  const { data, nodeOf, entryOf, indexing } = index;
  const nodes = new Map<string, number>();
  function nodeAt(url: string): number {
    const node = nodes.get(url) ?? nodeOf[data.find(url)?.id ?? NONE] ?? NONE;
    nodes.set(url, node);
    return node;
  }
  const stepOf = ([name, url]: Crumb): number | string => (url && nodeAt(url) !== NONE ? nodeAt(url) : name);
  const originalOf = (node: number): number => indexing.copyOf(node) ?? node;

  const inMenu = new Map<number | string, Crumb[]>();
  for (const items of data.content(entryOf[0] ?? NONE)?.submenus ?? []) {
    const page = stepOf(items.at(-1) ?? [""]);
    if (!inMenu.has(page)) inMenu.set(page, items.slice(0, -1));
  }

  return (node, content) => {
    const isOther = (step: number | string): boolean =>
      typeof step === "string" ? step !== "" : originalOf(step) !== originalOf(node);
    const crumbs = (content.trail ?? []).map(stepOf).filter(isOther);
    const up = nodeOf[content.up ?? NONE] ?? crumbs.findLast((step) => typeof step === "number") ?? NONE;
    // Every trail begins at the home page, which need not be the start, and may have been left uncrawled.
    const below = crumbs.filter((step, at) => !(at === 0 && isHome(step, content.trail?.[0], originalOf)));
    const trail = below.length > 0 ? below : (inMenu.get(node) ?? []).map(stepOf).filter(isOther);
    return { ...(up !== NONE && up !== node && { up }), ...(trail.length > 0 && node !== 0 && { trail }) };
  };
}

function isHome(step: number | string, [, url]: Crumb = [""], originalOf: (node: number) => number): boolean {
  if (typeof step === "number") return originalOf(step) === originalOf(0);
  return /^home$/i.test(step) || /^https?:\/\/[^/]+\/$/.test(url ?? "");
}
