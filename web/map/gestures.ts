import { boxAround, distance, type Point } from "../layout/geometry.ts";
import type { SectionRef } from "../layout/tree/sections.ts";
import type { CameraView } from "./camera.ts";
import type { Display } from "./display.ts";
import { Drag } from "./drag.ts";
import { detailOf } from "./scene/overview.ts";
import { type Mark, Satellite } from "./scene/scene.ts";
import { dotScale, projectDot, unproject } from "./transform.ts";

const DOUBLE_CLICK_ZOOM = 2;
/** Hovering dims the map only after this delay, so that a pointer that just crosses it causes no flicker. */
const HOVER_DELAY_MS = 90;
/** A finger on a page that is smaller than this, in pixels, pans the map instead of dragging the page. */
const LEAST_TOUCH_DRAG_RADIUS = 4;
/** A tap is reported only after this long without a second one, which the opening sheet would catch. */
const DOUBLE_TAP_MS = 300;

/** These report what the user does to the map. Except for `onViewChange`, the app's own calls fire none. */
export interface MapCallbacks {
  /** A click, tap or drag selected a page, or a click on the background (null) cleared the selection. */
  onSelect?(id: number | null): void;
  /** A heading was clicked or tapped. Null says that something else was. */
  onSelectHeading?(key: string | null): void;
  onHover?(mark: Mark | null, at: Point): void;
  /** A page or a heading was double-clicked or double-tapped. A double click anywhere else zooms in. */
  onDoubleClick?(section: SectionRef): void;
  /** The camera came to rest, whoever moved it. The view is null while the camera fits the whole map. */
  onViewChange?(view: CameraView | null): void;
}

/** Applies the user's gestures to the display. Points are in CSS pixels of the canvas. */
export class Gestures {
  readonly #display: Display;
  readonly #callbacks: MapCallbacks;
  #hovered: Mark | null = null;
  #hoverTimer: ReturnType<typeof setTimeout> | undefined;
  #tapTimer: ReturnType<typeof setTimeout> | undefined;
  /** The page that was selected before the drag. */
  #selectedBefore: number | null = null;

  constructor(display: Display, callbacks: MapCallbacks) {
    this.#display = display;
    this.#callbacks = callbacks;
    display.canvas.style.cursor = "grab";
  }

  get isWaiting(): boolean {
    return this.#hoverTimer !== undefined || this.#tapTimer !== undefined;
  }

  /** The mark whose edge is nearest to a point, if any is within `reach` pixels. */
  markAt(point: Point, reach: number): Mark | null {
    const { transform } = this.#display.camera;
    const onMap = unproject(point, transform);
    let nearest: Mark | null = null;
    let leastGap = reach;
    // From afar pages are not drawn, so a press among them must pan the map.
    const { scene, overview } = this.#display;
    if (!scene) return null;
    const detail = detailOf(scene, overview, boxAround(onMap, reach / transform.scale), transform.scale);
    for (const mark of detail.nearness < 0.5 ? detail.landmarks : detail.marks) {
      const gap = distance(mark, onMap) * transform.scale - projectDot(mark, transform).r * mark.core;
      if (gap < leastGap) [nearest, leastGap] = [mark, gap];
    }
    return nearest;
  }

  /** Whether moving after a press on this mark drags it. If not, it pans the map. */
  canDrag(mark: Mark, byTouch: boolean): boolean {
    const { scale } = this.#display.camera.transform;
    // A section is as easy to aim at as its disc, however small the page at its centre is.
    const radius = Math.max(mark.r * dotScale(scale), mark.disc.r * scale);
    const isSelected = mark.id !== null && mark.id === this.#display.selection.selected;
    const isEasyToHit =
      isSelected || radius >= LEAST_TOUCH_DRAG_RADIUS || (mark.children.length > 0 && mark.disc.r === 0);
    return (
      (mark.section !== null || mark.id !== null || mark.children.length > 0) && (!byTouch || isEasyToHit)
    );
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

  /** Selects a page or a heading, or clears the selection on the background. A click on any other mark does nothing. */
  click(mark: Mark | null): void {
    this.#callbacks.onSelectHeading?.(typeof mark?.section === "string" ? mark.section : null);
    if (!mark || mark.id !== null) this.#select(mark);
  }

  /** A click that waits to see whether it is half of a double tap. */
  tap(mark: Mark | null): void {
    this.cancelTap();
    this.#display.setSelection({ hovered: mark?.id ?? null });
    this.#tapTimer = setTimeout(() => {
      this.cancelTap();
      this.click(mark);
    }, DOUBLE_TAP_MS);
  }

  /** Returns whether a tap was waiting. */
  cancelTap(): boolean {
    if (this.#tapTimer === undefined) return false;
    clearTimeout(this.#tapTimer);
    this.#tapTimer = undefined;
    this.#display.setSelection({ hovered: null });
    return true;
  }

  doubleClick(mark: Mark | null, point: Point): void {
    if (mark && mark.section !== null) {
      this.#callbacks.onDoubleClick?.(mark.section);
      return;
    }
    this.#display.camera.zoom(DOUBLE_CLICK_ZOOM, point, false);
    this.#display.repaint();
  }

  /** Starts a drag. Unless the mark is to move `alone`, its branch follows it and other marks give way. */
  grab(pressed: Mark, point: Point, alone: boolean): void {
    const display = this.#display;
    display.holdStill();
    // A new layout may have replaced the marks since the press.
    const body = pressed instanceof Satellite ? pressed.parent : pressed;
    const mark =
      display.scene?.marks.find((each) => each === body) ??
      display.scene?.marks.find((each) => each.key === body.key);
    if (!display.scene || !mark) return;
    this.resetHover();
    this.cancelTap();
    this.#selectedBefore = display.selection.selected;
    display.startDrag(new Drag(display.scene, mark, unproject(point, display.camera.transform), alone));
    display.canvas.style.cursor = "grabbing";
  }

  drag(point: Point): void {
    const { drag, camera } = this.#display;
    if (drag?.isHeld) drag.moveTo(unproject(point, camera.transform));
    this.#display.repaint();
  }

  /** The page is selected only now, so that no panel opens over it while it is in the hand. */
  drop(): void {
    const { drag, canvas } = this.#display;
    if (!drag?.isHeld) return;
    drag.isHeld = false;
    canvas.style.cursor = "grab";
    this.#display.setSelection({ selected: this.#selectedBefore });
    this.click(drag.mark);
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

  resetHover(): void {
    clearTimeout(this.#hoverTimer);
    this.#hoverTimer = undefined;
    this.#hovered = null;
  }

  #select(mark: Mark | null): void {
    const display = this.#display;
    const id = mark?.id ?? null;
    display.setSelection({ selected: id });
    display.picked = mark;
    // A panel that this opens has resized the canvas by the end of the next frame.
    requestAnimationFrame(() => setTimeout(() => (display.picked = null)));
    this.#callbacks.onSelect?.(id);
  }
}
