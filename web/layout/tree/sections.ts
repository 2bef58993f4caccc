import { pageAbove, type Sections, sectionNamesOf } from "../../../worker/model/sections/sections.ts";
import { oncePerGraph, sourceOf } from "../source.ts";

/** A graph's sections, to be walked. Every page heads a section, which is the page and all those below it. */
interface SectionIndex extends Sections {
  /** The places directly below a place. */
  below(place: number): number[];
  /** The nearest page above a page. Null for the start page and for orphans. */
  parent(id: number): number | null;
  /** The nearest pages below a page, through any headings. */
  children(id: number): number[];
  /** The section's pages, its head first unless that is a heading. */
  pages(id: number): number[];
}

export const sectionsOf = oncePerGraph((graph): SectionIndex => {
  const sections = sourceOf(graph).sections();
  const { parents, pageCount, orphans } = sections;
  const lists = Array.from(parents, (): number[] => []);
  parents.forEach((parent, place) => {
    lists[parent]?.push(place);
  });

  const below = (place: number): number[] => lists[place] ?? [];
  const parent = (place: number): number | null => pageAbove(sections, place);
  const children = (place: number): number[] =>
    below(place).flatMap((child) => (child < pageCount ? child : child === orphans ? [] : children(child)));
  const pages = (id: number): number[] => (id < pageCount ? [id] : []).concat(children(id).flatMap(pages));
  return { ...sections, below, parent, children, pages };
});

/** Names a section: by the id of its page, or by the key of its heading, whose place changes as a crawl grows. */
export type SectionRef = number | string;

/** The names that lead to a heading, as in `~Archives/Tag`. It has no spaces, so that an address can list several. */
export function headingKeyOf(sections: Sections, place: number): string {
  return `~${[...sectionNamesOf(sections, place), sections.names[place]].join("/").replace(/\s/g, "_")}`;
}

export function placeOfHeading(sections: Sections, key: string): number | undefined {
  for (let place = sections.pageCount; key.startsWith("~") && place < sections.parents.length; place++)
    if (headingKeyOf(sections, place) === key) return place;
  return undefined;
}
