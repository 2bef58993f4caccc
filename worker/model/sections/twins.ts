import { NOWHERE, START } from "./forest.ts";
import type { Sections, Step } from "./sections.ts";
import type { SitePage } from "./site.ts";

/** Where a document lies, with pages given as their documents. */
interface Place {
  trail?: Step[];
  /** The document of the page directly above it. */
  parent?: number;
}

const saysPlace = ({ up, trail = [] }: SitePage): boolean => trail.length > 0 || (up ?? START) !== START;

/**
 * Remembers where each document lies in the first edition that has it, for twins that do not say where they belong.
 * `documents` has, for each page of an edition, a number that its twins have too.
 */
export class TwinPlaces {
  readonly #places = new Map<number, Place>();

  learn(pages: SitePage[], documents: number[], { parents }: Sections): void {
    for (const page of pages.slice(1)) {
      const document = documents[page.id] ?? NOWHERE;
      if (page.main !== page || page.depth === null || this.#places.has(document)) continue;
      const trail = page.trail?.map((step) =>
        typeof step === "string" ? step : (documents[step] ?? NOWHERE),
      );
      const parent = parents[page.id] ?? START;
      this.#places.set(document, { trail, parent: parent === START ? undefined : documents[parent] });
    }
  }

  /** Gives such pages the `up` or the `trail` that their twins have. */
  lend(pages: SitePage[], documents: number[]): void {
    const ids = new Map(documents.map((document, id) => [document, id]));
    const placeOf = ({ id }: SitePage): Place => this.#places.get(documents[id] ?? NOWHERE) ?? {};
    // Headings are translated, so their names here are learned from the twins that do say where they belong.
    const translated = new Map<string, Step[]>();
    for (const page of pages) {
      const { trail } = placeOf(page);
      if (trail && trail.length === page.trail?.length) translated.set(JSON.stringify(trail), page.trail);
    }

    for (const page of pages.slice(1)) {
      if (saysPlace(page)) continue;
      const { trail, parent } = placeOf(page);
      const up = parent === undefined ? undefined : ids.get(parent);
      if (up !== undefined) page.up = up;
      else if (trail) {
        const steps = trail.flatMap((step) => (typeof step === "string" ? step : (ids.get(step) ?? [])));
        page.trail = translated.get(JSON.stringify(trail)) ?? steps;
      }
    }
  }
}
