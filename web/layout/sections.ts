import { oncePerGraph } from "./once-per-graph.ts";

/** The tree that the map draws. Every page heads a section: itself and the pages below it. */
export interface Sections {
  /** Null for the start page and for orphans. */
  parent(id: number): number | null;
  children(id: number): number[];
  /** How many pages the section holds, its head included. */
  size(id: number): number;
  /** The section's pages, its head first. */
  pages(id: number): number[];
  /** The site's main sections, at most `count`, and which of them a page is in. */
  main(count: number): { largest: { id: number; name?: string }[]; indexOf(id: number): number | undefined };
}

export const sectionsOf = oncePerGraph(({ nodes }): Sections => {
  const below = nodes.map((): number[] => []);
  for (const { id, parent } of nodes) below[parent ?? -1]?.push(id);
  const parent = (id: number): number | null => nodes[id]?.parent ?? null;
  const children = (id: number): number[] => below[id] ?? [];
  function pages(id: number): number[] {
    const found = [id];
    for (const page of found) found.push(...children(page));
    return found;
  }
  function main(count: number): ReturnType<Sections["main"]> {
    const largest = children(0).slice(0, count);
    const indexes = new Map(largest.flatMap((head, index) => pages(head).map((id) => [id, index])));
    return { largest: largest.map((id) => ({ id })), indexOf: (id) => indexes.get(id) };
  }
  return { parent, children, pages, size: (id) => pages(id).length, main };
});
