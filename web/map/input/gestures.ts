import { DragSimulation } from "../../layout/forces/drag-simulation.ts";
import { distance, type Point } from "../../layout/geometry.ts";
import type { CameraView } from "../camera/camera.ts";
import { dotScale, unproject } from "../camera/transform.ts";
import type { Display } from "../display.ts";
import type { HoverTarget } from "../scene/hover-target.ts";
import { hoverTargetOf } from "../scene/hover-target.ts";
import { leavesOf, type Mark } from "../scene/scene.ts";

const DOUBLE_CLICK_ZOOM = 2;
/** A pointer that only crosses the map should not make it flash. */
const HOVER_DELAY_MS = 90;
/** A finger on pages smaller than this, in pixels, means to move the map. */
const LEAST_TOUCH_DRAG_RADIUS = 4;

/** These report what the user does, never what the app itself asked for. */
export interface MapCallbacks {
  /** A click, tap or drag selected a page, or a click on the background (null) cleared the selection. */
  onSelect?(id: number | null): void;
  onHover?(target: HoverTarget | null, at: Point): void;
  /** On a page. A double click on the background zooms in. */
  onDoubleClick?(id: number): void;
  /** The camera came to rest, whoever moved it. Null while it still fits the whole map by itself. */
  onViewChange?(view: CameraView | null): void;
}

/** What the user's gestures do to the display. */
export class Gestures {
  readonly #display: Display;
  readonly #canvas: HTMLCanvasElement;
  readonly #callbacks: MapCallbacks;
  #hovered: Mark | null = null;
  #hoverTimer: ReturnType<typeof setTimeout> | undefined;
  #held: { mark: Mark; offset: Point; simulation: DragSimulation | null } | null = null;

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

  canDrag(mark: Mark, byTouch: boolean): boolean {
    const radius = mark.r * dotScale(this.#display.camera.transform.scale);
    const isSelected = mark.id === this.#display.selection.selected;
    return mark.id !== null && (!byTouch || isSelected || radius >= LEAST_TOUCH_DRAG_RADIUS);
  }

  hover(mark: Mark | null, point: Point): void {
    if (mark === this.#hovered) return;
    this.resetHover();
    this.#hovered = mark;
    this.#canvas.style.cursor = mark ? "pointer" : "grab";
    this.#callbacks.onHover?.(mark && hoverTargetOf(mark), point);
    this.#canvas.dataset.settled = "false";
    this.#hoverTimer = setTimeout(() => {
      this.#hoverTimer = undefined;
      this.#display.setSelection({ hovered: mark?.id ?? null });
    }, HOVER_DELAY_MS);
  }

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

  grab(mark: Mark, point: Point, alone: boolean): void {
    const display = this.#display;
    display.finishTransition();
    // The report that a selection opens must not move the map under the gestures.
    display.camera.shift(0, 0, true);
    const { x, y } = unproject(point, display.camera.transform);
    display.simulation = alone ? null : new DragSimulation(display.scene?.marks ?? [], mark, leavesOf(mark));
    this.#held = { mark, offset: { x: mark.x - x, y: mark.y - y }, simulation: display.simulation };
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

  /** After a new layout, holds the same page's new mark, so that a drag outlives the crawl's growth. */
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

  #select(id: number | null): void {
    this.#display.setSelection({ selected: id });
    this.#callbacks.onSelect?.(id);
  }
}
