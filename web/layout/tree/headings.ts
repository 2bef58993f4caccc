import { type Sections, sectionNamesOf } from "../../../worker/model/sections/sections.ts";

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
