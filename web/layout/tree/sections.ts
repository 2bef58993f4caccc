import { oncePerGraph } from "../once-per-graph.ts";
import { pageTreeOf } from "./page-tree.ts";

/** The tree of pages, by node id. Every page heads a section, which is the page and all those below it. */
export interface SectionIndex {
  /** Null for the start page and for orphans. */
  parent(id: number): number | null;
  children(id: number): number[];
  /** The section's pages, its head first. */
  pages(id: number): number[];
}

export const sectionsOf = oncePerGraph((graph): SectionIndex => {
  const tree = pageTreeOf(graph);
  const parent = (id: number): number | null => tree.pages[id]?.parent?.node?.id ?? null;
  const children = (id: number): number[] =>
    tree.pages[id]?.children.flatMap(({ node }) => node?.id ?? []) ?? [];
  const pages = (id: number): number[] => [id, ...children(id).flatMap(pages)];
  return { parent, children, pages };
});
