import { type Circle, distance, lerp, type Point } from "../geometry.ts";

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
export interface Cluster {
  disc: Particle;
  pages: Particle[];
  /** The particles that collide. A disc stands in for its pages, unless one of them is loose. */
  solids: Particle[];
}

export function isHub({ parent, children }: DragNode): boolean {
  return children.length > 0 || !parent;
}

export function hubOf(node: DragNode): DragNode {
  return isHub(node) ? node : (node.parent ?? node);
}

export function pagesOf(hub: DragNode): DragNode[] {
  return [hub, ...hub.children.filter((child) => !isHub(child))];
}

/** A page lies outside its disc if it was dragged out, if it is a folded section, or if there is no disc. */
export function isInside(page: Circle, disc: Circle): boolean {
  return distance(page, disc) + page.r <= disc.r + AT_HOME;
}

/** `isOpen` says that one of its leaves is in the user's hand, so that the others must make way one by one. */
export function clusterOf(hub: DragNode, isOpen: boolean, stiffness: number): Cluster {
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

export function isAway(particle: Particle): boolean {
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
