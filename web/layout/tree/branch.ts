import type { GraphNode } from "../../../worker/model/graph/graph.ts";

interface BranchBase {
  name: string;
  children: Branch[];
  /** How many fetched pages it holds, itself included. */
  size: number;
  /** The same, but a copy counts for nothing and a quiet page for little. It decides how prominent the branch is. */
  weight: number;
  /** It is an archive, a tool page or the like, or holds only those. */
  isQuiet: boolean;
}

export interface PageBranch extends BranchBase {
  kind: "page";
  node: GraphNode;
  /** Its copies and the like, which are drawn close around it and have no children. */
  satellites: PageBranch[];
}

/** A part of the tree that the map draws. A heading is a section, whereas a group only splits up a long list. */
export type Branch =
  | PageBranch
  | (BranchBase & { kind: "heading"; key: string; detached: boolean })
  | (BranchBase & { kind: "group" })
  | (BranchBase & { kind: "unvisited"; url: string; count: number });

export function pagesIn(branch: Branch, ids: number[] = []): number[] {
  if (branch.kind === "page") {
    ids.push(branch.node.id);
    for (const { node } of branch.satellites) ids.push(node.id);
  }
  for (const child of branch.children) pagesIn(child, ids);
  return ids;
}

/** A section that holds more than this share of the site, such as /docs, is replaced by its subsections. */
const NEARLY_ALL = 0.8;

/** The site's largest sections of content, largest first. */
export function mainSections(root: Branch, count: number): Branch[] {
  const isSection = ({ weight, children, isQuiet }: Branch): boolean =>
    weight > 1 && children.length > 0 && !isQuiet;
  const open = (branch: Branch): Branch[] =>
    branch.children
      .filter(isSection)
      .flatMap((child) =>
        child.weight > NEARLY_ALL * root.weight && child.children.some(isSection) ? open(child) : [child],
      );
  return open(root)
    .sort((a, b) => b.weight - a.weight)
    .slice(0, count);
}
