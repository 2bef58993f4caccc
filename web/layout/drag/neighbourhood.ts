import { boxAround, type Circle, distance } from "../geometry.ts";
import { Grid } from "../grid.ts";
import { type Cluster, clusterOf, type DragNode, isAway, isHub, isInside, pagesOf } from "./cluster.ts";

const CELL = 160;
/** A cluster wakes when something that moves comes this near, in map units. */
const WAKING_DISTANCE = 12;
/** No more than this many clusters make way at once, however large the map is. */
const MOST_AWAKE = 400;
/** The spring that brings a cluster home once the drag has passed. */
const HOME_STIFFNESS = 0.07;

/** The clusters that a drag pushes aside. Each is simulated only from when it is touched until it is home again. */
export class Neighbourhood {
  readonly awake = new Map<DragNode, Cluster>();
  readonly #grid = new Grid<{ place: Circle; hub: DragNode }>(CELL);

  /** `carried` are the hubs that the drag itself moves. */
  constructor(nodes: readonly DragNode[], carried: ReadonlySet<DragNode>) {
    for (const hub of nodes) {
      if (!isHub(hub) || carried.has(hub)) continue;
      const loose = pagesOf(hub).filter((page) => !isInside(page, hub.disc));
      for (const { x, y, r } of [hub.disc, ...loose])
        this.#grid.add({ place: { x, y, r }, hub }, boxAround({ x, y }, r));
    }
  }

  /** Wakes what lies near these circles or near a displaced cluster, and lets the rest sleep. Returns whether that changed anything. */
  update(moving: Circle[]): boolean {
    const wanted = new Set<DragNode>();
    const pushing = [...moving];
    for (const [hub, { solids, pages }] of this.awake) {
      if (solids.some(isAway) || pages.some(isAway)) wanted.add(hub);
      pushing.push(...solids.filter(isAway));
    }
    for (const circle of pushing) {
      const reach = circle.r + WAKING_DISTANCE;
      this.#grid.some(boxAround(circle, reach), ({ place, hub }) => {
        if (wanted.size < MOST_AWAKE && distance(circle, place) < reach + place.r) wanted.add(hub);
        return false;
      });
    }

    const asleep = [...this.awake.keys()].filter((hub) => !wanted.has(hub));
    const woken = [...wanted].filter((hub) => !this.awake.has(hub));
    for (const hub of asleep) this.#sleep(hub);
    for (const hub of woken) this.awake.set(hub, clusterOf(hub, false, HOME_STIFFNESS));
    return asleep.length + woken.length > 0;
  }

  #sleep(hub: DragNode): void {
    const cluster = this.awake.get(hub);
    for (const { circle, home } of cluster ? [cluster.disc, ...cluster.pages] : [])
      Object.assign(circle, home);
    this.awake.delete(hub);
  }
}
