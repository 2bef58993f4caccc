import { forceCollide, forceSimulation, forceX, forceY, type Simulation } from "d3-force";
import { type Circle, distance, type Point } from "../geometry.ts";

/** Only the circles within this distance of the dragged one are simulated. */
const NEIGHBOURHOOD = 200;
const HOME_SPRING = 0.15;
/** Just enough damping that a circle does not overshoot its home when it springs back. */
const DAMPING = 0.48;
const GAP = 0.6;
const TICKS_AFTER_A_MOVE = 40;

interface Body extends Circle {
  circle: Circle;
  /** Where it was before the drag. */
  home: Point;
  /** Whether it travels with the dragged circle. */
  follows: boolean;
  fx?: number;
  fy?: number;
}

/**
 * Moves circles while the user drags one. Its followers keep their places around it, and other circles are
 * pushed aside and spring back.
 */
export class DragSimulation {
  readonly #all: readonly Circle[];
  readonly #held: Body;
  readonly #bodies = new Map<Circle, Body>();
  #simulation: Simulation<Body, undefined> = forceSimulation<Body>().stop();
  #collectedAt: Point | null = null;
  #ticksLeft = 0;

  constructor(all: readonly Circle[], held: Circle, followers: Circle[]) {
    this.#all = all;
    this.#held = this.#addBody(held, true);
    for (const follower of followers) this.#addBody(follower, true);
  }

  moveTo({ x, y }: Point): void {
    const held = this.#held;
    const shift = { x: x - held.home.x, y: y - held.home.y };
    Object.assign(held, { x, y, fx: x, fy: y });
    Object.assign(held.circle, { x, y });
    if (!this.#collectedAt || distance(this.#collectedAt, { x, y }) > NEIGHBOURHOOD / 4)
      this.#collectNeighbours({ x, y });

    const homeward = (axis: keyof Point) => (body: Body) =>
      body.home[axis] + (body.follows ? shift[axis] : 0);
    this.#simulation
      .force("x", forceX(homeward("x")).strength(HOME_SPRING))
      .force("y", forceY(homeward("y")).strength(HOME_SPRING));
    this.#ticksLeft = TICKS_AFTER_A_MOVE;
  }

  /** Moves the circles by one step. Returns false once they have had time to come to rest. */
  tick(): boolean {
    if (this.#ticksLeft === 0) return false;
    this.#ticksLeft--;
    this.#simulation.tick();
    for (const { circle, x, y } of this.#bodies.values()) Object.assign(circle, { x, y });
    return true;
  }

  #addBody(circle: Circle, follows: boolean): Body {
    const { x, y, r } = circle;
    const body = { x, y, r, circle, home: { x, y }, follows };
    this.#bodies.set(circle, body);
    return body;
  }

  /** Restarts the simulation with the circles near a point, and those that have not yet returned home. */
  #collectNeighbours(at: Point): void {
    this.#collectedAt = at;
    for (const [circle, body] of this.#bodies) {
      const isAtRest = !body.follows && distance(body, body.home) < GAP / 10;
      if (isAtRest) this.#bodies.delete(circle);
    }
    for (const circle of this.#all) {
      if (!this.#bodies.has(circle) && distance(circle, at) < NEIGHBOURHOOD) this.#addBody(circle, false);
    }
    const collide = forceCollide<Body>(({ r }) => r + GAP).iterations(2);
    this.#simulation = forceSimulation([...this.#bodies.values()])
      .stop()
      .alphaDecay(0)
      .velocityDecay(DAMPING)
      .force("x", forceX())
      .force("y", forceY())
      .force("collide", collide);
  }
}
