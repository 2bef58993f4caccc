import { DragSimulation } from "../layout/drag-simulation.ts";
import type { Point } from "../layout/geometry.ts";
import type { Mark, Scene } from "./scene/scene.ts";

const TICK_MS = 1000 / 60;
/** A slow frame catches up by at most this many ticks, or it would make the next one slower still. */
const MOST_TICKS_A_FRAME = 4;

/** One drag of a mark, from the grab until the map is at rest again. Points are in map units. */
export class Drag {
  readonly mark: Mark;
  readonly isAlone: boolean;
  /** Where the mark was before. */
  readonly home: Point;
  isHeld = true;
  readonly #grip: Point;
  readonly #simulation: DragSimulation | null;
  #isMoving = false;
  /** The time up to which the simulation has run. */
  #clock: number | null = null;

  constructor(scene: Scene, mark: Mark, grip: Point, isAlone: boolean) {
    this.mark = mark;
    this.isAlone = isAlone;
    this.home = { x: mark.x, y: mark.y };
    this.#grip = grip;
    this.#simulation = isAlone ? null : new DragSimulation(scene.marks, [mark]);
  }

  moveTo({ x, y }: Point): void {
    const shift = { x: x - this.#grip.x, y: y - this.#grip.y };
    Object.assign(this.mark, { x: this.home.x + shift.x, y: this.home.y + shift.y });
    this.#simulation?.moveBy(shift);
    this.#isMoving = this.#simulation !== null;
  }

  /** Runs the simulation up to this frame, at the same speed on any screen. Returns whether it needs another. */
  advance(now: number): boolean {
    const clock = Math.max(this.#clock ?? now - TICK_MS, now - MOST_TICKS_A_FRAME * TICK_MS);
    const ticks = Math.round((now - clock) / TICK_MS);
    for (let tick = 0; tick < ticks && this.#isMoving; tick++)
      this.#isMoving = this.#simulation?.tick() ?? false;
    this.#clock = this.#isMoving ? clock + ticks * TICK_MS : null;
    return this.#isMoving;
  }

  /** Brings the map to rest at once. */
  finish(): void {
    while (this.#simulation?.tick());
  }
}
