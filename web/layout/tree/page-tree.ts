import { oncePerGraph } from "../once-per-graph.ts";
import { flattenChains } from "./chains.ts";
import { chooseParents, type Family } from "./parents.ts";

/** The tree of pages, with `children` filled in. Unvisited pages have a parent but are no one's child. */
export const familyOf = oncePerGraph((graph): Family => {
  const family = chooseParents(graph);
  flattenChains(family.reached);
  for (const page of family.pages) page.parent?.children.push(page);
  return family;
});
