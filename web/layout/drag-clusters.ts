import { boxAround, type Circle, distance, lerp, type Point } from "./geometry.ts";
import { Grid } from "./grid.ts";

/** A page's spring is stiffer near the centre of its disc, so a moving disc stretches like a drop. */
const PAGE_STIFFNESS = { centre: 0.9, rim: 0.3 };
/** A particle that is nearer to its home than this, in map units, counts as being there. */
const AT_HOME = 0.05;

/** What a drag needs to know of a mark. */
export interface DragNode extends Circle {
  parent: DragNode | null;
  children: DragNode[];
  disc: Circle;
}

/** A disc or a page as a node of d3-force. */
export interface Particle extends Circle {
  vx: number;
  vy: number;
  fx?: number;
  fy?: number;
  /** The circle on the map that it moves. */
  circle: Circle;
  /** Where it was before the drag. */
  home: Point;
  /** For a page, the disc of its own cluster, with which it never collides. */
  disc: Particle | null;
  /** A page inside its disc follows that disc. Any other particle follows the hand, by `pull`. */
  isInside: boolean;
  /** The share of the hand's movement that its spring asks it to make. */
  pull: number;
  stiffness: number;
  /** Of two particles that collide, the lighter one gives way more. */
  mass: number;
}

/** A hub's disc, with the hub and its leaves. */
interface Cluster {
  disc: Particle;
  pages: Particle[];
  /** The particles that collide. A disc stands in for its pages, unless one of them is loose. */
  solids: Particle[];
}

function isHub({ parent, children }: DragNode): boolean {
  return children.length > 0 || !parent;
}

function hubOf(node: DragNode): DragNode {
  return isHub(node) ? node : (node.parent ?? node);
}

function pagesOf(hub: DragNode): DragNode[] {
  return [hub, ...hub.children.filter((child) => !isHub(child))];
}

/** A page lies outside its disc if it was dragged out, if it is a folded section, or if there is no disc. */
function isInside(page: Circle, disc: Circle): boolean {
  return distance(page, disc) + page.r <= disc.r + AT_HOME;
}

/** `isOpen` says that one of its leaves is in the user's hand, so that the others must make way one by one. */
function clusterOf(hub: DragNode, isOpen: boolean, stiffness: number): Cluster {
  const disc = particleOf(hub.disc, null, stiffness);
  const pages = pagesOf(hub).map((page) => {
    const particle = particleOf(page, disc, stiffness);
    if (!isInside(page, disc)) return particle;
    const own = lerp(PAGE_STIFFNESS.centre, PAGE_STIFFNESS.rim, distance(page, disc) / disc.r);
    return { ...particle, isInside: true, stiffness: own };
  });
  const hasLoosePage = isOpen || pages.some((page) => !page.isInside);
  return { disc, pages, solids: [...(disc.r > 0 ? [disc] : []), ...(hasLoosePage ? pages : [])] };
}

function isAway(particle: Particle): boolean {
  return distance(particle, particle.home) > AT_HOME;
}

function particleOf(circle: Circle, disc: Particle | null, stiffness: number): Particle {
  const { x, y, r } = circle;
  return {
    x,
    y,
    r,
    vx: 0,
    vy: 0,
    circle,
    home: { x, y },
    disc,
    isInside: false,
    pull: 0,
    stiffness,
    mass: r,
  };
}

/** A larger branch moves as one rigid piece, so that a frame's work stays bounded. */
const MOST_ON_SPRINGS = { hubs: 600, pages: 5000 };
/** Springs soften with the distance from the hand, so that the far end of a branch trails the most. */
const BRANCH_STIFFNESS = { near: 0.24, far: 0.06 };
/** The branch is this many times heavier than its size, so that it ploughs through what lies in its way. */
const BRANCH_MASS = 6;
/** The shares of the hand's movement that the parent and the grandparent make. */
const TUGS = [0.16, 0.05];
const TUG_STIFFNESS = 0.1;

/** All that the hand moves, as opposed to what is pushed aside. */
export interface Haul {
  hubs: Set<DragNode>;
  /** The branch below the hand, and the ancestors that are tugged. */
  clusters: Cluster[];
  /** The particles that are exactly where the hand puts them. */
  pinned: Particle[];
  /** The circles of a branch that is too large to simulate. */
  rigid: Circle[];
}

export function haulOf(held: DragNode[]): Haul {
  const clusters = new Map<DragNode, Cluster>();
  const heldHubs = held.filter(isHub);
  const opened = new Set(held.filter((node) => !isHub(node)).map(hubOf));

  // A Set's loop also visits what is added during it, so this walks down the whole branch.
  const branch = new Set(heldHubs);
  for (const hub of branch) for (const child of hub.children.filter(isHub)) branch.add(child);
  const pageCount = [...branch].reduce((sum, { children }) => sum + children.length, 0);
  const isRigid = branch.size > MOST_ON_SPRINGS.hubs || pageCount > MOST_ON_SPRINGS.pages;

  const sprung = isRigid ? heldHubs : [...branch];
  const fromHand = (hub: DragNode): number => distance(hub, held[0] ?? hub);
  const reach = Math.max(1, ...sprung.map(fromHand));
  for (const hub of sprung) {
    const stiffness = lerp(BRANCH_STIFFNESS.near, BRANCH_STIFFNESS.far, Math.sqrt(fromHand(hub) / reach));
    clusters.set(hub, pulled(clusterOf(hub, opened.has(hub), stiffness), 1, BRANCH_MASS));
  }
  for (const node of held) {
    let hub = node.parent;
    for (const tug of TUGS) {
      if (hub && !clusters.has(hub))
        clusters.set(hub, pulled(clusterOf(hub, opened.has(hub), TUG_STIFFNESS), tug, 1));
      hub = hub?.parent ?? null;
    }
  }

  const inHand = new Set<Circle>([...held, ...heldHubs.map(({ disc }) => disc)]);
  const particles = [...clusters.values()].flatMap(({ disc, pages }) => [disc, ...pages]);
  return {
    hubs: new Set([...branch, ...clusters.keys()]),
    clusters: [...clusters.values()],
    pinned: particles.filter(({ circle }) => inHand.has(circle)),
    rigid: [...branch].flatMap((hub) => (clusters.has(hub) ? [] : [hub.disc, ...pagesOf(hub)])),
  };
}

/** A tug acts on the disc and its hub, which is the first page. Leaves that lie outside the disc stay where they are. */
function pulled(cluster: Cluster, pull: number, heaviness: number): Cluster {
  const { disc, pages } = cluster;
  for (const particle of [disc, ...(pull === 1 ? pages : pages.slice(0, 1))]) {
    particle.pull = pull;
    particle.mass *= heaviness;
  }
  return cluster;
}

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
