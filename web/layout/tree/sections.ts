import { oncePerGraph } from "../once-per-graph.ts";
import { familyOf } from "./page-tree.ts";

/** The tree that the map draws. Every page heads a section: itself and the pages below it. */
export interface Sections {
  /** Null for the start page and for orphans. */
  parent(id: number): number | null;
  children(id: number): number[];
  /** How many pages the section holds, its head included. */
  size(id: number): number;
  /** The section's pages, its head first. */
  pages(id: number): number[];
}

export const sectionsOf = oncePerGraph((graph): Sections => {
  const family = familyOf(graph);
  const parent = (id: number): number | null => family.pages[id]?.parent?.node?.id ?? null;
  const children = (id: number): number[] =>
    family.pages[id]?.children.flatMap(({ node }) => node?.id ?? []) ?? [];
  const pages = (id: number): number[] => [id, ...children(id).flatMap(pages)];

  const sizes = family.pages.map(() => 1);
  const size = (id: number): number => sizes[id] ?? 0;
  for (const { node, parent } of family.reached.toReversed()) {
    if (node && parent?.node) sizes[parent.node.id] = size(parent.node.id) + size(node.id);
  }
  return { parent, children, size, pages };
});
