import { forceSimulation } from "d3-force";
import { type DragNode, type Haul, haulOf, Neighbourhood, type Particle } from "./drag-clusters.ts";
import { boxAround, clamp, distance, length, type Point, shareBetween } from "./geometry.ts";
import { Grid } from "./grid.ts";

/** A little less than critical damping, so that a branch swings once past its place. */
const DAMPING = 0.32;
/**
 * Ticks since the hand last moved, at 60 a second. Springs pull fully until `cooling`, and fade out by `slack`.
 * From then on only overlaps are resolved, until there is none or the time is up.
 */
const TICKS = { cooling: 26, slack: 44, least: 54, most: 72 };
const PASSES = { moving: 3, resting: 40 };
/** However far the hand goes, a tug answers to no more than about this distance, in map units. */
const TUG_REACH = 320;

/**
 * Moves the map while the user drags a page. The page's branch trails after it on springs, its parent is tugged,
 * and whatever lies in the way is pushed aside and springs back.
 */
export class DragSimulation {
  readonly #haul: Haul;
  readonly #carried: Particle[];
  readonly #neighbours: Neighbourhood;
  readonly #simulation = forceSimulation<Particle>().stop().alphaDecay(0).velocityDecay(DAMPING);
  #solids = new Set<Particle>();
  #shift: Point = { x: 0, y: 0 };
  #ticks = TICKS.most;

  constructor(nodes: readonly DragNode[], held: DragNode[]) {
    this.#haul = haulOf(held);
    this.#carried = this.#haul.clusters.flatMap(({ solids }) => solids);
    this.#neighbours = new Neighbourhood(nodes, this.#haul.hubs);
    this.#simulation.force("springs", (alpha) => this.#pull(alpha));
    this.#collect();
  }

  /** Says how far the hand is from where the drag began. */
  moveBy(shift: Point): void {
    for (const circle of this.#haul.rigid) {
      circle.x += shift.x - this.#shift.x;
      circle.y += shift.y - this.#shift.y;
    }
    for (const particle of this.#haul.pinned) {
      particle.x = particle.fx = particle.circle.x = particle.home.x + shift.x;
      particle.y = particle.fy = particle.circle.y = particle.home.y + shift.y;
    }
    this.#shift = shift;
    this.#ticks = 0;
  }

  /** Moves everything by a sixtieth of a second. Returns false once it is at rest. */
  tick(): boolean {
    if (this.#ticks >= TICKS.most) return false;
    this.#ticks++;
    if (this.#neighbours.update(this.#carried)) this.#collect();
    const alpha = shareBetween(TICKS.slack, TICKS.cooling, this.#ticks);
    this.#simulation.alpha(alpha).tick();
    const isClear = separate([...this.#solids], alpha < 1 ? PASSES.resting : PASSES.moving);
    if (isClear && this.#ticks >= TICKS.least) this.#ticks = TICKS.most;

    const isLast = this.#ticks === TICKS.most;
    for (const particle of this.#simulation.nodes()) {
      const { x, y } = isLast && !this.#solids.has(particle) ? this.#targetOf(particle) : particle;
      particle.circle.x = x;
      particle.circle.y = y;
    }
    return true;
  }

  /** Clears the ground around the held pages at once, without moving them. */
  makeRoom(): void {
    this.moveBy({ x: 0, y: 0 });
    this.#ticks = TICKS.slack;
    while (this.tick());
  }

  #collect(): void {
    const clusters = [...this.#haul.clusters, ...this.#neighbours.awake.values()];
    this.#solids = new Set(clusters.flatMap(({ solids }) => solids));
    this.#simulation.nodes(clusters.flatMap(({ disc, pages }) => [disc, ...pages]));
  }

  /** A page that cannot collide has no reason to stop short of its place, so its spring never fades. */
  #pull(alpha: number): void {
    for (const particle of this.#simulation.nodes()) {
      const { x, y } = this.#targetOf(particle);
      const strength = particle.stiffness * (this.#solids.has(particle) ? alpha : 1);
      particle.vx += (x - particle.x) * strength;
      particle.vy += (y - particle.y) * strength;
    }
  }

  #targetOf({ home, disc, isInside, pull }: Particle): Point {
    if (disc && isInside) return { x: home.x + disc.x - disc.home.x, y: home.y + disc.y - disc.home.y };
    const { x, y } = this.#shift;
    const share = pull === 1 ? 1 : pull / length(1, length(x, y) / TUG_REACH);
    return { x: home.x + share * x, y: home.y + share * y };
  }
}

const CELL = 64;
/** The room that is kept between two discs, and around a page, in map units. */
const GAP = { discs: 6, page: 1.5 };
/** Pairs that are this near to touching are watched too, since a push may bring them together. */
const MARGIN = 6;
/** A push that is smaller than this is not worth another pass. */
const NEGLIGIBLE = 0.1;

interface Pair {
  a: Particle;
  b: Particle;
  least: number;
}

/**
 * Moves overlapping particles apart, in at most so many passes. Returns whether they were clear already.
 *
 * d3's own collision force cannot let a page lie on its own disc, and it leaves overlaps where springs press.
 */
function separate(solids: Particle[], passes: number): boolean {
  const pairs = nearPairs(solids);
  for (let pass = 0; pass < passes; pass++) {
    let deepest = 0;
    for (const pair of pairs) deepest = Math.max(deepest, pushApart(pair));
    if (deepest < NEGLIGIBLE) return pass === 0;
  }
  return false;
}

function nearPairs(solids: Particle[]): Pair[] {
  const grid = new Grid<Particle>(CELL);
  const pairs: Pair[] = [];
  for (const a of solids) {
    const near = new Set<Particle>();
    grid.some(boxAround(a, a.r + GAP.discs + MARGIN), (b) => {
      if (distance(a, b) < a.r + b.r + GAP.discs + MARGIN && a.disc !== b && b.disc !== a) near.add(b);
      return false;
    });
    grid.add(a, boxAround(a, a.r));
    for (const b of near) {
      if (a.fx !== undefined && b.fx !== undefined) continue;
      // Two that the layout put closer than the gap may stay so, or a touch would ripple through the map.
      const gap = clamp(
        distance(a.home, b.home) - a.r - b.r,
        2 * NEGLIGIBLE,
        a.disc || b.disc ? GAP.page : GAP.discs,
      );
      pairs.push({ a, b, least: a.r + b.r + gap });
    }
  }
  return pairs;
}

/** Returns how deep the overlap was. */
function pushApart({ a, b, least }: Pair): number {
  // Two particles at the very same point still need a direction.
  const dx = b.x - a.x || 1e-6;
  const dy = b.y - a.y;
  const apart = length(dx, dy);
  if (apart >= least) return 0;
  const push = (least - apart) / apart;
  const shareOfA = a.fx !== undefined ? 0 : b.fx !== undefined ? 1 : b.mass / (a.mass + b.mass);
  a.x -= dx * push * shareOfA;
  a.y -= dy * push * shareOfA;
  b.x += dx * push * (1 - shareOfA);
  b.y += dy * push * (1 - shareOfA);
  return least - apart;
}
