import type { Step } from "../sections/sections.ts";
import { type CrawlIndex, NONE } from "../store/crawl-index.ts";
import type { Content, Crumb } from "../store/entry.ts";
import type { GraphNode } from "./graph.ts";

type Declared = Pick<GraphNode, "up" | "trail" | "menu">;

/** Gives the function that says where the site itself puts a page: by `rel=up`, its breadcrumbs or a menu. */
export function declaredPlaces(index: CrawlIndex): (node: number, content: Content) => Declared {
  const { data, nodeOf, entryOf, indexing, roles } = index;
  const nodes = new Map<string, number>();
  function nodeAt(url: string): number {
    const node = nodes.get(url) ?? nodeOf[data.find(url)?.id ?? NONE] ?? NONE;
    nodes.set(url, node);
    return node;
  }
  const stepOf = ([name, url]: Crumb): Step => (url && nodeAt(url) !== NONE ? nodeAt(url) : name);
  const originalOf = (node: number): number => indexing.copyOf(node) ?? node;

  /** The menus of the start page and of frames speak for pages that show none of their own. */
  const shared = new Map<Step, Crumb[]>();
  for (const [node, role] of roles.entries()) {
    if (node !== 0 && role !== "embed" && role !== "listing") continue;
    for (const items of data.content(entryOf[node] ?? NONE)?.submenus ?? []) {
      const page = stepOf(items.at(-1) ?? [""]);
      if (page !== node && !shared.has(page)) shared.set(page, items);
    }
  }

  return (node, content) => {
    const isOther = (step: Step): boolean =>
      typeof step === "string" ? step !== "" : originalOf(step) !== originalOf(node);
    // Every trail begins at the home page, which need not be the start, and may have been left uncrawled.
    const belowHome = (crumbs: Crumb[] = []): Step[] =>
      crumbs
        .map(stepOf)
        .filter(isOther)
        .filter((step, at) => at > 0 || !isHome(step, crumbs[0], originalOf));

    const lastCrumb = content.trail
      ?.map(stepOf)
      .findLast((step) => typeof step === "number" && isOther(step));
    const up = nodeOf[content.up ?? NONE] ?? Number(lastCrumb ?? NONE);
    const trail = belowHome(content.trail);
    const [first] = content.submenus ?? [];
    const items = first?.at(-1)?.[1] === data.entry(entryOf[node] ?? 0).url ? first : shared.get(node);
    const menu = items && [...belowHome(items.slice(0, -1)), items.at(-1)?.[0] ?? ""];
    return {
      ...(up !== NONE && up !== node && { up }),
      ...(trail.length > 0 && node !== 0 && { trail }),
      ...(menu && node !== 0 && { menu }),
    };
  };
}

function isHome(step: Step, [, url]: Crumb = [""], originalOf: (node: number) => number): boolean {
  if (typeof step === "number") return originalOf(step) === originalOf(0);
  return /^home$/i.test(step) || /^https?:\/\/[^/]+\/$/.test(url ?? "");
}
