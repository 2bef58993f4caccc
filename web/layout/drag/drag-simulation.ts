import { forceSimulation } from "d3-force";
import { clamp, length, type Point } from "../geometry.ts";
import type { DragNode, Particle } from "./cluster.ts";
import { type Haul, haulOf } from "./haul.ts";
import { Neighbourhood } from "./neighbourhood.ts";
import { separate } from "./separate.ts";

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
    const alpha = clamp((TICKS.slack - this.#ticks) / (TICKS.slack - TICKS.cooling), 0, 1);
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
