import { type Forest, NOWHERE, START } from "./forest.ts";
import { canHead, type SiteOutline, type SitePage } from "./site.ts";

/** Hangs each page where the site itself puts it, by `rel=up`, its breadcrumbs or the menu. */
export function hangAsDeclared({ pages }: SiteOutline, forest: Forest): void {
  /** What a trail says of the pages along it counts only after what those say of themselves. */
  const hearsay: [place: number, parent: number][] = [];

  function headAt(id: number | undefined): number {
    const page = pages[id ?? NOWHERE]?.main;
    return page && canHead(page) ? page.id : NOWHERE;
  }

  function endOf(trail: NonNullable<SitePage["trail"]>): number {
    let place = START;
    for (const step of trail) {
      const next = typeof step === "string" ? forest.heading(step, place) : headAt(step);
      if (next === NOWHERE || next === place) continue;
      if (typeof step === "number" && place !== START) hearsay.push([next, place]);
      place = next;
    }
    return place;
  }

  // Later pages go first, so that of two which name each other, the one that was found first is the parent.
  for (const { id, up, trail = [] } of pages.toReversed()) {
    if (forest.isPlaced(id)) continue;
    const isByRelUp = up !== undefined && !trail.includes(up) && headAt(up) !== START;
    const parent = isByRelUp ? headAt(up) : endOf(trail);
    // A trail that holds only the home page says nothing, since many templates give one to every page.
    if (parent !== START) forest.hang(id, parent);
  }
  for (const [place, parent] of hearsay) forest.hang(place, parent);
}
