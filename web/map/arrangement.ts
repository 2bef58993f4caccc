import { groupBy } from "../../worker/model/lists.ts";
import { DragSimulation } from "../layout/drag-simulation.ts";
import type { Point } from "../layout/geometry.ts";
import type { SectionRef } from "../layout/tree/sections.ts";
import type { Drag } from "./drag.ts";
import { buildScene, type SceneOptions } from "./scene/build-scene.ts";
import type { Mark, Scene } from "./scene/scene.ts";

/** Where the user put a mark. */
interface Pin extends Point {
  /** Its branch went with it in some drag. */
  hasMovedBranch: boolean;
  /** How far it was dragged without its branch. */
  apart: Point;
}

/**
 * Applies what the user has dragged and folded to each layout. A layout always holds the unfolded map, and a
 * folded scene borrows its positions, so that folding moves nothing else.
 */
export class Arrangement {
  folded: ReadonlySet<SectionRef> = new Set();
  #layout: { whole: Scene; options: SceneOptions } | null = null;
  /** For each mark of a folded scene, the same mark in the layout. */
  #twins = new Map<Mark, Mark>();
  /** Pins by their mark's key. Each focus and edition has a layout of its own, and so has its own pins. */
  readonly #pinsByLayout = new Map<string, Map<string, Pin>>();

  get hasPins(): boolean {
    return this.#pins.size > 0;
  }

  get #pins(): Map<string, Pin> {
    const { focus, onlyEdition } = this.#layout?.options ?? {};
    const key = JSON.stringify([focus, onlyEdition]);
    const pins = this.#pinsByLayout.get(key) ?? new Map();
    this.#pinsByLayout.set(key, pins);
    return pins;
  }

  /** Takes a new layout, and puts the dragged marks back where the user left them. */
  adopt(whole: Scene, options: SceneOptions): void {
    this.#layout = { whole, options };
    const pins = this.#pins;
    const pinned = pins.size > 0 ? whole.marks.filter(({ key }) => pins.has(key)) : [];
    const withBranch = pinned.filter(({ key }) => pins.get(key)?.hasMovedBranch);
    for (const mark of withBranch) {
      const pin = pins.get(mark.key);
      if (pin) moveBranch(mark, { x: pin.x - pin.apart.x, y: pin.y - pin.apart.y });
    }
    if (withBranch.length > 0) new DragSimulation(whole.marks, withBranch).makeRoom();
    for (const mark of pinned) place(mark, pins.get(mark.key) ?? mark);
  }

  /** The layout with its sections folded; null before the first one. */
  scene(): Scene | null {
    this.#twins = new Map();
    if (!this.#layout || this.folded.size === 0) return this.#layout?.whole ?? null;
    const { whole, options } = this.#layout;
    const scene = buildScene(whole.graph, { ...options, folded: this.folded });
    const byKey = groupBy(whole.marks, ({ key }) => key);
    for (const mark of scene.marks) {
      // Two groups of one parent may share a key, and then come in the same order in both scenes.
      const twin = byKey.get(mark.key)?.shift();
      if (!twin) continue;
      this.#twins.set(mark, twin);
      place(mark, twin);
      mark.disc = { ...twin.disc, r: mark.children.length > 0 ? twin.disc.r : 0 };
    }
    return scene;
  }

  /** Records a drag that has come to rest. It may have moved marks that were dragged before. */
  record({ mark: dragged, home, isAlone }: Pick<Drag, "mark" | "home" | "isAlone">): void {
    for (const [mark, twin] of this.#twins) {
      if (mark.children.length === 0) moveBranch(twin, mark);
      else place(twin.disc, mark.disc);
      place(twin, mark);
    }
    const pins = this.#pins;
    const { x, y, key, hidden } = dragged;
    const pin = pins.get(key) ?? { x, y, hasMovedBranch: false, apart: { x: 0, y: 0 } };
    // A folded section always takes its pages along.
    if (isAlone && !hidden) pin.apart = { x: pin.apart.x + x - home.x, y: pin.apart.y + y - home.y };
    else pin.hasMovedBranch = true;
    pins.set(key, pin);
    for (const mark of this.#layout?.whole.marks ?? []) {
      const pin = pins.get(mark.key);
      if (pin) place(pin, mark);
    }
  }

  unpin(): void {
    this.#pinsByLayout.clear();
  }
}

function place(point: Point, { x, y }: Point): void {
  point.x = x;
  point.y = y;
}

function moveBranch(top: Mark, to: Point): void {
  const [dx, dy] = [to.x - top.x, to.y - top.y];
  const branch = [top];
  for (const mark of branch) {
    for (const circle of [mark, mark.disc]) place(circle, { x: circle.x + dx, y: circle.y + dy });
    for (const child of mark.children) branch.push(child);
  }
}
