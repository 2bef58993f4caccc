import { type Circle, distance, lerp } from "../geometry.ts";
import { type Cluster, clusterOf, type DragNode, hubOf, isHub, type Particle, pagesOf } from "./cluster.ts";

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
