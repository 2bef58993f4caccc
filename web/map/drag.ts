import type { DragSimulation } from "../layout/drag/drag-simulation.ts";
import type { Point } from "../layout/geometry.ts";
import type { Mark, Scene } from "./scene/scene.ts";

const TICK_MS = 1000 / 60;
/** A slow frame catches up by at most this many ticks, or it would make the next one slower still. */
const MOST_TICKS_A_FRAME = 4;

/** Null until the first drag has fetched its code. */
let Simulation: typeof DragSimulation | null = null;

/** Pushes aside whatever overlaps these marks or their branches. */
export function makeRoom({ marks }: Scene, held: Mark[]): void {
  if (Simulation && held.length > 0) new Simulation(marks, held).makeRoom();
}

/** One drag of a mark, from the grab until the map is at rest again. Points are in map units. */
export class Drag {
  readonly mark: Mark;
  readonly isAlone: boolean;
  isHeld = true;
  readonly #home: Point;
  readonly #grip: Point;
  #shift: Point = { x: 0, y: 0 };
  #simulation: DragSimulation | null = null;
  #isLoading = false;
  #isMoving = false;
  /** The time up to which the simulation has run. */
  #clock: number | null = null;

  constructor(scene: Scene, mark: Mark, grip: Point, isAlone: boolean) {
    this.mark = mark;
    this.isAlone = isAlone;
    this.#home = { x: mark.x, y: mark.y };
    this.#grip = grip;
    if (!isAlone) void this.#simulate(scene);
  }

  moveTo({ x, y }: Point): void {
    this.#shift = { x: x - this.#grip.x, y: y - this.#grip.y };
    Object.assign(this.mark, { x: this.#home.x + this.#shift.x, y: this.#home.y + this.#shift.y });
    this.#simulation?.moveBy(this.#shift);
    this.#isMoving = this.#simulation !== null;
  }

  /** Runs the simulation up to this frame, at the same speed on any screen. Returns whether it needs another. */
  advance(now: number): boolean {
    const clock = Math.max(this.#clock ?? now - TICK_MS, now - MOST_TICKS_A_FRAME * TICK_MS);
    const ticks = Math.round((now - clock) / TICK_MS);
    for (let tick = 0; tick < ticks && this.#isMoving; tick++)
      this.#isMoving = this.#simulation?.tick() ?? false;
    this.#clock = this.#isMoving ? clock + ticks * TICK_MS : null;
    return this.#isMoving || this.#isLoading;
  }

  /** Brings the map to rest at once. */
  finish(): void {
    this.#isLoading = false;
    while (this.#simulation?.tick());
  }

  /** The mark moves alone until the simulation's code has come, and the others then catch up. */
  async #simulate({ marks }: Scene): Promise<void> {
    this.#isLoading = true;
    try {
      Simulation ??= (await import("../layout/drag/drag-simulation.ts")).DragSimulation;
      if (!this.#isLoading) return;
      Object.assign(this.mark, this.#home);
      this.#simulation = new Simulation(marks, [this.mark]);
      this.#simulation.moveBy(this.#shift);
      this.#isMoving = true;
    } finally {
      this.#isLoading = false;
    }
  }
}
