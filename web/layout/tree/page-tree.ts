import { oncePerGraph } from "../once-per-graph.ts";
import { flattenChains } from "./chains.ts";
import { chooseParents, type PageTree } from "./parents.ts";

/** The tree of a graph's pages. An unvisited page has a `parent`, but is not among that page's `children`. */
export const pageTreeOf = oncePerGraph((graph): PageTree => {
  const tree = chooseParents(graph);
  flattenChains(tree.reached);
  for (const page of tree.pages) page.parent?.children.push(page);
  return tree;
});
