import { type Circle, lerp } from "../../layout/geometry.ts";
import { Tween } from "../tween.ts";
import type { Mark, Scene } from "./scene.ts";

interface Move {
  from: Circle;
  to: Circle;
}

function byKey(scene: Scene | null): Map<string, Mark> {
  return new Map(scene?.marks.map((mark) => [mark.key, mark]));
}

/**
 * The rotation about the start page that brings a new layout closest to the one on screen. The angle with the
 * least sum of squared distances is atan2(sum of cross products, sum of dot products) of the marks' new and
 * old positions.
 */
export function rotationToMatch(next: Scene, shown: Scene): number {
  const before = byKey(shown);
  // The start page may have been dragged away from the origin.
  const centre = shown.marks[0] ?? { x: 0, y: 0 };
  let along = 0;
  let across = 0;
  for (const { key, x, y } of next.marks) {
    const old = before.get(key);
    if (!old) continue;
    const [oldX, oldY] = [old.x - centre.x, old.y - centre.y];
    along += x * oldX + y * oldY;
    across += x * oldY - y * oldX;
  }
  return Math.atan2(across, along);
}

/**
 * Animates a new scene's marks from their old positions to their new ones. New marks grow from their parent.
 */
export class Transition {
  readonly #moves = new Map<Circle, Move>();
  readonly #tween: Tween;

  constructor(next: Scene, shown: Scene | null, ms: number) {
    this.#tween = new Tween(ms);
    const before = byKey(shown);
    const origins = new Map<Mark | null, Circle>();
    for (const mark of next.marks) {
      const old = before.get(mark.key);
      const { x, y } = old ?? origins.get(mark.parent) ?? mark;
      const from = { x, y, r: old?.r ?? 0 };
      origins.set(mark, from);
      this.#add(mark, from);
      if (mark.disc.r > 0) this.#add(mark.disc, old ? { ...old.disc } : from);
    }
  }

  /** Moves the marks for this frame. Returns false once they have arrived. */
  advance(now: number): boolean {
    return this.#set(this.#tween.at(now));
  }

  targetOf(circle: Circle): Circle | undefined {
    return this.#moves.get(circle)?.to;
  }

  finish(): void {
    this.#set(1);
  }

  #add(circle: Circle, from: Circle): void {
    this.#moves.set(circle, { from, to: { x: circle.x, y: circle.y, r: circle.r } });
  }

  #set(share: number): boolean {
    for (const [circle, { from, to }] of this.#moves) {
      // Interpolating from the target's side makes the final position exact, with no rounding error.
      circle.x = lerp(to.x, from.x, 1 - share);
      circle.y = lerp(to.y, from.y, 1 - share);
      circle.r = lerp(to.r, from.r, 1 - share);
    }
    return share < 1;
  }
}
