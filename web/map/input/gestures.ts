import { Settling } from "../../layout/forces/drag-simulation.ts";
import { distance, type Point } from "../../layout/geometry.ts";
import type { View } from "../camera/camera.ts";
import { dotScale, unproject } from "../camera/transform.ts";
import type { Display } from "../display.ts";
import type { Mark } from "../scene/scene.ts";
import type { Spot } from "../scene/spot.ts";
import { spotOf } from "../scene/spot.ts";
import type { Gestures } from "./pointer-events.ts";

const DOUBLE_CLICK_ZOOM = 2;
/** A pointer that only crosses the map should not make it flash. */
const HOVER_DELAY_MS = 90;
/** A finger on pages smaller than this, in pixels, means to move the map. */
const LEAST_TOUCH_DRAG_RADIUS = 4;

/** What the user's gestures do to the display. */
export class Hand implements Gestures {
  readonly #display: Display;
  readonly #canvas: HTMLCanvasElement;
  readonly #callbacks: MapCallbacks;
  #hovered: Mark | null = null;
  #hoverTimer: ReturnType<typeof setTimeout> | undefined;
  #held: { mark: Mark; offset: Point; settling: Settling | null } | null = null;

  constructor(display: Display, canvas: HTMLCanvasElement, callbacks: MapCallbacks) {
    this.#display = display;
    this.#canvas = canvas;
    this.#callbacks = callbacks;
    canvas.style.cursor = "grab";
  }

  get isWaiting(): boolean {
    return this.#hoverTimer !== undefined;
  }

  markAt(point: Point, reach: number): Mark | null {
    const { lens } = this.#display.camera;
    const onMap = unproject(point, lens);
    const unit = dotScale(lens.scale);
    let nearest: Mark | null = null;
    let leastGap = reach;
    for (const mark of this.#display.scene?.marks ?? []) {
      const gap = distance(mark, onMap) * lens.scale - mark.r * unit;
      if (gap < leastGap) [nearest, leastGap] = [mark, gap];
    }
    return nearest;
  }

  canDrag(mark: Mark, byTouch: boolean): boolean {
    const radius = mark.r * dotScale(this.#display.camera.lens.scale);
    const isSelected = mark.id === this.#display.attention.selected;
    return mark.id !== null && (!byTouch || isSelected || radius >= LEAST_TOUCH_DRAG_RADIUS);
  }

  hover(mark: Mark | null, point: Point): void {
    if (mark === this.#hovered) return;
    this.forget();
    this.#hovered = mark;
    this.#canvas.style.cursor = mark ? "pointer" : "grab";
    this.#callbacks.onHover?.(mark && spotOf(mark), point);
    this.#canvas.dataset.settled = "false";
    this.#hoverTimer = setTimeout(() => {
      this.#hoverTimer = undefined;
      this.#display.attend({ hovered: mark?.id ?? null });
    }, HOVER_DELAY_MS);
  }

  click(mark: Mark | null): void {
    const spot = mark && spotOf(mark);
    if (spot && spot.kind !== "page") this.#callbacks.onPick?.(spot);
    else this.#select(spot?.id ?? null);
  }

  doubleClick(mark: Mark | null, point: Point): void {
    if (mark && mark.id !== null) {
      this.#callbacks.onDoubleClick?.(mark.id);
      return;
    }
    this.#display.camera.zoom(DOUBLE_CLICK_ZOOM, point, false);
    this.#display.repaint();
  }

  grab(mark: Mark, point: Point, alone: boolean): void {
    const display = this.#display;
    display.finishMorph();
    // The report that a selection opens must not move the map under the hand.
    display.camera.shift(0, 0, true);
    const { x, y } = unproject(point, display.camera.lens);
    const leaves = mark.children.filter(({ children }) => children.length === 0);
    display.settling = alone ? null : new Settling(display.scene?.marks ?? [], mark, leaves);
    this.#held = { mark, offset: { x: mark.x - x, y: mark.y - y }, settling: display.settling };
    this.#select(mark.id);
    if (mark.id !== null) this.#callbacks.onDrag?.(mark.id, "start");
  }

  drag(point: Point): void {
    if (!this.#held) return;
    const { mark, offset, settling } = this.#held;
    const { x, y } = unproject(point, this.#display.camera.lens);
    const to = { x: x + offset.x, y: y + offset.y };
    settling?.moveTo(to);
    if (settling) Object.assign(mark.disc, to);
    Object.assign(mark, to);
    this.#display.marksMoved();
  }

  drop(): void {
    const id = this.#held?.mark.id ?? null;
    this.#held = null;
    if (id !== null) this.#callbacks.onDrag?.(id, "end");
  }

  pan(dx: number, dy: number): void {
    this.#display.camera.shift(dx, dy, true);
    this.#display.repaint();
  }

  zoom(factor: number, about: Point): void {
    this.hover(null, about);
    this.#display.camera.zoom(factor, about, true);
    this.#display.repaint();
  }

  /** After a new layout, holds the same page's new mark, so that a drag outlives the crawl's growth. */
  regrip(): void {
    const mark = this.#display.scene?.markOf.get(this.#held?.mark.id ?? -1);
    if (this.#held && mark) {
      this.#display.finishMorph();
      const { x, y } = this.#held.mark;
      Object.assign(mark, { x, y });
    }
    this.#held = this.#held && mark ? { ...this.#held, mark, settling: null } : null;
  }

  forget(): void {
    clearTimeout(this.#hoverTimer);
    this.#hoverTimer = undefined;
    this.#hovered = null;
  }

  #select(id: number | null): void {
    this.#display.attend({ selected: id });
    this.#callbacks.onSelect?.(id);
  }
}

/** These report what the user does, never what the app itself asked for. */
export interface MapCallbacks {
  /** A click, tap or drag selected a page, or a click on the background (null) cleared the selection. */
  onSelect?(id: number | null): void;
  /** A click on something that is no page. */
  onPick?(spot: Exclude<Spot, { kind: "page" }>): void;
  onHover?(spot: Spot | null, at: Point): void;
  onDrag?(id: number, phase: "start" | "end"): void;
  /** On a page. A double click on the background zooms in. */
  onDoubleClick?(id: number): void;
  /** The camera came to rest, whoever moved it. Null while it still fits the whole map by itself. */
  onViewChange?(view: View | null): void;
}
