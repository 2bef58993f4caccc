import type { DragSimulation } from "../../layout/forces/drag-simulation.ts";
import { distance, type Point } from "../../layout/geometry.ts";
import type { CameraView } from "../camera/camera.ts";
import { dotScale, unproject } from "../camera/transform.ts";
import type { Display } from "../display.ts";
import { leavesOf, type Mark } from "../scene/scene.ts";

const DOUBLE_CLICK_ZOOM = 2;
/** Hovering dims the map only after this delay, so that a pointer that just crosses it causes no flicker. */
const HOVER_DELAY_MS = 90;
/** A finger on a page that is smaller than this, in pixels, pans the map instead of dragging the page. */
const LEAST_TOUCH_DRAG_RADIUS = 4;

/** These report what the user does to the map. Except for `onViewChange`, the app's own calls fire none. */
export interface MapCallbacks {
  /** A click, tap or drag selected a page, or a click on the background (null) cleared the selection. */
  onSelect?(id: number | null): void;
  onHover?(mark: Mark | null, at: Point): void;
  /** A page was double-clicked. A double click anywhere else zooms in. */
  onDoubleClick?(id: number): void;
  /** The camera came to rest, whoever moved it. The view is null while the camera fits the whole map. */
  onViewChange?(view: CameraView | null): void;
}

interface Drag {
  mark: Mark;
  offset: Point;
  simulation: DragSimulation | null;
}

/** Applies the user's gestures to the display. Points are in CSS pixels of the canvas. */
export class Gestures {
  readonly #display: Display;
  readonly #callbacks: MapCallbacks;
  #hovered: Mark | null = null;
  #hoverTimer: ReturnType<typeof setTimeout> | undefined;
  #held: Drag | null = null;

  constructor(display: Display, callbacks: MapCallbacks) {
    this.#display = display;
    this.#callbacks = callbacks;
    display.canvas.style.cursor = "grab";
  }

  get isWaiting(): boolean {
    return this.#hoverTimer !== undefined;
  }

  /** The mark whose edge is nearest to a point, if any is within `reach` pixels. */
  markAt(point: Point, reach: number): Mark | null {
    const { transform } = this.#display.camera;
    const onMap = unproject(point, transform);
    const unit = dotScale(transform.scale);
    let nearest: Mark | null = null;
    let leastGap = reach;
    for (const mark of this.#display.scene?.marks ?? []) {
      const gap = distance(mark, onMap) * transform.scale - mark.r * unit;
      if (gap < leastGap) [nearest, leastGap] = [mark, gap];
    }
    return nearest;
  }

  /** Whether moving after a press on this mark drags it. If not, it pans the map. */
  canDrag(mark: Mark, byTouch: boolean): boolean {
    const radius = mark.r * dotScale(this.#display.camera.transform.scale);
    const isSelected = mark.id === this.#display.selection.selected;
    return mark.id !== null && (!byTouch || isSelected || radius >= LEAST_TOUCH_DRAG_RADIUS);
  }

  hover(mark: Mark | null, point: Point): void {
    if (mark === this.#hovered) return;
    this.resetHover();
    this.#hovered = mark;
    this.#display.canvas.style.cursor = mark ? "pointer" : "grab";
    this.#callbacks.onHover?.(mark, point);
    this.#display.canvas.dataset.settled = "false";
    this.#hoverTimer = setTimeout(() => {
      this.#hoverTimer = undefined;
      this.#display.setSelection({ hovered: mark?.id ?? null });
    }, HOVER_DELAY_MS);
  }

  /** Selects a page, or clears the selection on the background. A click on any other mark does nothing. */
  click(mark: Mark | null): void {
    if (!mark || mark.id !== null) this.#select(mark?.id ?? null);
  }

  doubleClick(mark: Mark | null, point: Point): void {
    if (mark && mark.id !== null) {
      this.#callbacks.onDoubleClick?.(mark.id);
      return;
    }
    this.#display.camera.zoom(DOUBLE_CLICK_ZOOM, point, false);
    this.#display.repaint();
  }

  /** Starts a drag. Unless the mark is to move `alone`, its leaves follow it and other marks give way. */
  grab(mark: Mark, point: Point, alone: boolean): void {
    const display = this.#display;
    display.finishTransition();
    // This ends the camera's fitting. Otherwise the panel that the selection opens would move the map.
    display.camera.shift(0, 0, true);
    const { x, y } = unproject(point, display.camera.transform);
    display.simulation = null;
    this.#held = { mark, offset: { x: mark.x - x, y: mark.y - y }, simulation: null };
    if (!alone) void this.#simulate(this.#held);
    this.#select(mark.id);
  }

  drag(point: Point): void {
    if (!this.#held) return;
    const { mark, offset, simulation } = this.#held;
    const { x, y } = unproject(point, this.#display.camera.transform);
    const to = { x: x + offset.x, y: y + offset.y };
    simulation?.moveTo(to);
    if (simulation) Object.assign(mark.disc, to);
    Object.assign(mark, to);
    this.#display.marksMoved();
  }

  drop(): void {
    this.#held = null;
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

  /** A new layout replaces all marks. This moves a drag over to the same page's new one. */
  reattachDrag(): void {
    const mark = this.#display.scene?.markOf.get(this.#held?.mark.id ?? -1);
    if (this.#held && mark) {
      this.#display.finishTransition();
      const { x, y } = this.#held.mark;
      Object.assign(mark, { x, y });
    }
    this.#held = this.#held && mark ? { ...this.#held, mark, simulation: null } : null;
  }

  resetHover(): void {
    clearTimeout(this.#hoverTimer);
    this.#hoverTimer = undefined;
    this.#hovered = null;
  }

  /** The simulation's code is fetched at the first drag. The mark moves alone until it has come, and the others then catch up. */
  async #simulate(drag: Drag): Promise<void> {
    const display = this.#display;
    const { scene } = display;
    const { mark } = drag;
    const home = { x: mark.x, y: mark.y };
    const { DragSimulation } = await import("../../layout/forces/drag-simulation.ts");
    if (!scene || scene !== display.scene) return;
    const reached = { x: mark.x, y: mark.y };
    Object.assign(mark, home);
    display.simulation = drag.simulation = new DragSimulation(scene.marks, mark, leavesOf(mark));
    drag.simulation.moveTo(reached);
    Object.assign(mark.disc, reached);
    display.marksMoved();
  }

  #select(id: number | null): void {
    this.#display.setSelection({ selected: id });
    this.#callbacks.onSelect?.(id);
  }
}
