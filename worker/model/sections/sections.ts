import type { PageRole } from "../store/pages/roles.ts";
import type { Verdict } from "../store/verdict.ts";

/** A step of a trail: the id of a page, or the name of a heading. */
export type Step = number | string;

/** What the choice of sections knows of a page. It is a part of its node, so a saved graph gives the same sections. */
export interface SectionPage {
  url: string;
  title: string;
  h1?: string;
  depth: number | null;
  verdict: Verdict;
  up?: number;
  trail?: Step[];
  menu?: Step[];
  edition?: string;
  twinOf?: number;
  copyOf?: number;
  indexable?: boolean;
  noindex?: true;
  role?: PageRole;
}

/** How prominent a place is. Lists of what lies elsewhere and pages that are not indexable are `quiet`. */
export const ROLE = { content: 0, quiet: 1, copy: 2 } as const;

/**
 * A site as its owner would draw it: one tree, whose root is the start page. Its places are first the pages,
 * by their ids, and then the headings: sections that have no page of their own.
 */
export interface Sections {
  pageCount: number;
  /** By place. The start's parent is -1, and a copy's is its original. */
  parents: Int32Array;
  roles: Uint8Array;
  names: string[];
  /** The heading of the pages that no click leads to, or -1. */
  orphans: number;
}

/** The names of the sections above a page, from the top, without the site's own. A copy lies where its original does. */
export function sectionNamesOf({ parents, roles, names }: Sections, page: number): string[] {
  const above: string[] = [];
  const original = roles[page] === ROLE.copy ? (parents[page] ?? 0) : page;
  for (let place = parents[original] ?? 0; place > 0; place = parents[place] ?? 0)
    above.unshift(names[place] ?? "");
  return above;
}

/** The nearest page above a place, through any headings. Null for the start page and for orphans. */
export function pageAbove(sections: Sections, place: number): number | null {
  const above = sections.parents[place] ?? -1;
  if (above === -1 || above === sections.orphans) return null;
  return above < sections.pageCount ? above : pageAbove(sections, above);
}
