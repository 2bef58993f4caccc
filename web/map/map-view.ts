import type { GraphNode } from "../../worker/model/graph/graph.ts";
import type { AnyGraph } from "../../worker/model/light/light-graph.ts";
import { centreOf, type Point } from "../layout/geometry.ts";
import type { LayoutRunner } from "../layout/runner.ts";
import type { SectionRef } from "../layout/tree/sections.ts";
import { Arrangement } from "./arrangement.ts";
import type { CameraView, Insets } from "./camera.ts";
import { type Appearance, Display } from "./display.ts";
import type { Drag } from "./drag.ts";
import { Gestures, type MapCallbacks } from "./gestures.ts";
import { LayoutScheduler } from "./layout-scheduler.ts";
import { listen } from "./pointer-events.ts";
import type { PaintedChanges, Picture } from "./render/renderer.ts";
import type { SceneOptions } from "./scene/build-scene.ts";
import { NO_SELECTION } from "./scene/emphasis.ts";
import { legendOf } from "./scene/legend.ts";
import { rotateScene, type Scene } from "./scene/scene.ts";
import { rotationToMatch } from "./scene/transition.ts";
import { projectDot } from "./transform.ts";

/** Near enough to read a page's neighbours, and far enough to see its section. */
const FLY_TO_SCALE = 2.2;
/** The camera must be still for this long before its view is reported. */
const VIEW_REST_MS = 150;
/** The factor by which a button or a key zooms. */
export const ZOOM_STEP = 1.5;

/**
 * A site's map on a canvas, and all that the app needs to drive it. Size the canvas with CSS.
 *
 * Calls may come in any order: a selection or camera move that names a page waits until the page is laid out.
 *
 * A canvas has no elements for a browser test to find, so it carries `data-settled="true"` while nothing is
 * moving or being laid out, `data-pages` with the number of pages, and this object as its `map` property.
 */
export class MapView {
  readonly #runner: LayoutRunner;
  readonly #callbacks: MapCallbacks;
  readonly #display: Display;
  readonly #scheduler: LayoutScheduler;
  readonly #gestures: Gestures;
  readonly #listening = new AbortController();
  #arrangement = new Arrangement();
  #onRearranged: ((isRearranged: boolean) => void) | undefined;
  /** Shows a layout that came during a drag. It waits, so that the map does not change under the hand. */
  #showWaiting: (() => void) | null = null;
  /** Pages to fly to once they have a place. */
  #destination: number[] | null = null;
  #reportedView = "null";
  #viewTimer: ReturnType<typeof setTimeout> | undefined;

  /** The map owns `runner` from now on, and closes it in `destroy`. */
  constructor(canvas: HTMLCanvasElement, runner: LayoutRunner, callbacks: MapCallbacks) {
    Object.assign(canvas, { map: this });
    this.#runner = runner;
    this.#callbacks = callbacks;
    this.#display = new Display(
      canvas,
      (isMoving) => this.#afterFrame(isMoving),
      (drag) => this.#afterDrag(drag),
    );
    this.#scheduler = new LayoutScheduler(runner, (...layout) => this.#show(...layout));
    this.#gestures = new Gestures(this.#display, callbacks);
    listen(canvas, this.#gestures, this.#listening.signal);
    this.#display.repaint();
  }

  /**
   * Call it with a new object as often as a crawl grows. Node ids must stay the same until `clear`.
   * While it is `growing`, not every graph gets a layout: see `LayoutScheduler`.
   */
  setGraph(graph: AnyGraph, { growing = false } = {}): void {
    this.#scheduler.submit(graph, growing);
    this.#awaitLayout();
  }

  /** Forgets the graph, selection, changes, folds, drags, focus and view, and ends a pause. */
  clear(): void {
    this.#scheduler.clear();
    this.#gestures.resetHover();
    this.#gestures.cancelTap();
    this.#display.endDrag();
    this.#arrangement = new Arrangement();
    this.#showWaiting = null;
    this.#onRearranged?.(false);
    this.#destination = null;
    this.#reportedView = "null";
    clearTimeout(this.#viewTimer);
    this.#viewTimer = undefined;
    this.#display.setSelection(NO_SELECTION);
    this.#display.restyle({}, null);
    this.#display.show(null);
    this.#display.camera.fit();
    this.#display.canvas.dataset.pages = "0";
  }

  /** Freezes the picture: graphs that arrive wait for `resume`. The user can still look around. */
  pause(): void {
    this.#scheduler.pause();
  }

  resume(): void {
    this.#scheduler.resume();
    this.#awaitLayout();
  }

  destroy(): void {
    this.clear();
    this.#display.close();
    this.#listening.abort();
    this.#runner.close();
    Reflect.deleteProperty(this.#display.canvas, "map");
  }

  setAppearance(appearance: Partial<Appearance>): void {
    const { sizeBy } = appearance;
    if (sizeBy && sizeBy !== this.#scheduler.options.sizeBy) this.#scheduler.setOptions({ sizeBy });
    this.#display.restyle(appearance);
  }

  /** Draws the page's click path and links, and dims the rest. */
  select(id: number | null): void {
    if (id !== this.#display.selection.selected) this.#display.setSelection({ selected: id });
  }

  /** Shows a page as if the pointer were on it, as when the pointer is on its row in a list. */
  hover(id: number | null): void {
    if (id !== this.#display.selection.hovered) this.#display.setSelection({ hovered: id });
  }

  /** Lights these pages and dims the rest. Null ends that. */
  highlight(highlighted: number[] | null): void {
    this.#display.setSelection({ highlighted });
  }

  setChanges(changes: PaintedChanges | null): void {
    const hasRemoved = changes?.removed.length || this.#display.changes?.removed.length;
    if (hasRemoved && changes !== this.#display.changes)
      this.#scheduler.setOptions({ removed: changes?.removed });
    this.#display.restyle({}, changes);
  }

  /** Draws pages as their screenshots once the map is zoomed in. Only the first call counts. */
  async showThumbnails(addressOf: (node: GraphNode) => string | undefined): Promise<void> {
    const { Thumbnails } = await import("./render/thumbnails.ts");
    if (this.#display.thumbnails) return;
    this.#display.thumbnails = new Thumbnails(addressOf, () => this.#display.repaintAll());
    this.#display.repaintAll();
  }

  /** Draws only this section, or with null the whole site; and of that only one edition, if its id is given. */
  focus(section: SectionRef | null, onlyEdition?: string): void {
    const { options } = this.#scheduler;
    if (section === (options.focus ?? null) && onlyEdition === options.onlyEdition) return;
    this.#scheduler.setOptions({ focus: section, onlyEdition });
    // The old view means nothing on the new layout.
    if (this.#display.scene) this.fit();
  }

  /** Draws each of these sections as one node with a count. Nothing else moves. */
  setFolded(sections: SectionRef[]): void {
    const folded = new Set(sections);
    const before = this.#arrangement.folded;
    if (folded.size === before.size && sections.every((each) => before.has(each))) return;
    this.#display.endDrag();
    this.#display.finishTransition();
    this.#arrangement.folded = folded;
    this.#display.show(this.#arrangement.scene(), { holdStill: true });
  }

  /** Puts all that was dragged back where the layout has it. */
  resetLayout(): void {
    this.#display.endDrag();
    this.#arrangement.unpin();
    this.#scheduler.setOptions({});
    this.fit();
  }

  /** Tells one listener whether there is anything for `resetLayout` to undo. */
  watchRearranged(listener: (isRearranged: boolean) => void): void {
    this.#onRearranged = listener;
    listener(this.#arrangement.hasPins);
  }

  /** Says how much of the canvas is covered. `fit` and `flyTo` aim at the rest. */
  setInsets(insets: Insets): void {
    this.#display.camera.setInsets(insets);
    this.#display.marksMoved();
  }

  /** Shows everything, and keeps doing so as the map grows, until the camera is moved. */
  fit(): void {
    this.setView(null);
  }

  flyTo(ids: number | number[]): void {
    this.#destination = [ids].flat();
    if (!this.#scheduler.isBusy) this.#fly();
  }

  zoomBy(factor: number): void {
    const { camera } = this.#display;
    camera.zoom(factor, centreOf(camera.uncovered), false);
    this.#display.repaint();
  }

  /** Moves the camera by CSS pixels: a positive `dx` shows what lies to the right. */
  panBy(dx: number, dy: number): void {
    this.#display.camera.shift(-dx, -dy, false);
    this.#display.repaint();
  }

  /** Null while the camera fits the whole map by itself. */
  getView(): CameraView | null {
    return this.#display.camera.getView();
  }

  setView(view: CameraView | null): void {
    this.#destination = null;
    this.#display.camera.setView(view);
    this.#display.repaint();
  }

  /** Where a page is on the canvas, or null if it is not drawn. Browser tests aim their clicks with this. */
  positionOf(id: number): (Point & { radius: number }) | null {
    const mark = this.#display.scene?.markOf.get(id);
    if (mark?.id !== id) return null;
    const { x, y, r } = projectDot(mark, this.#display.camera.transform);
    return { x, y, radius: r * mark.core };
  }

  /** What is on screen, with a legend. */
  async toPng(): Promise<Blob> {
    const { pictureToPng } = await import("./export/png.ts");
    const picture = this.#stillPicture();
    const { appearance, changes } = this.#display;
    const { graph, onlyEdition } = picture.scene;
    return pictureToPng(picture, legendOf(graph, appearance, changes, onlyEdition));
  }

  /** The whole map as it is drawn now, with a legend. */
  async toSvg(): Promise<string> {
    const { sceneToSvg } = await import("./export/svg.ts");
    const { appearance, selection, changes } = this.#display;
    return sceneToSvg(this.#stillPicture().scene, appearance, selection, changes);
  }

  #stillPicture(): Picture {
    this.#display.finishTransition();
    const picture = this.#display.picture();
    if (!picture) throw new Error("There is no map to export yet.");
    return picture;
  }

  /** Asking for a frame marks the canvas as not settled until the layout has been shown. */
  #awaitLayout(): void {
    if (this.#scheduler.isBusy) this.#display.repaint();
  }

  #show(scene: Scene, growing: boolean, options: SceneOptions): void {
    const { scene: shown, camera, drag } = this.#display;
    this.#showWaiting = drag ? () => this.#show(scene, growing, options) : null;
    if (drag) return;
    // A finished graph is always shown at the same angle, unless the user has begun to arrange it.
    const matches = shown && (growing || this.#arrangement.hasPins);
    rotateScene(scene, matches ? rotationToMatch(scene, shown) : camera.rotation);
    this.#arrangement.adopt(scene, options);
    this.#display.show(this.#arrangement.scene());
    this.#onRearranged?.(this.#arrangement.hasPins);
    this.#display.canvas.dataset.pages = String(scene.graph.nodes.length);
    this.#fly();
    if (!growing && !this.#scheduler.isBehind) this.#destination = null;
  }

  #fly(): void {
    const area = this.#destination && this.#display.extentOfPages(this.#destination);
    if (!area) return;
    // If another layout follows, the pages will move again, so the destination is kept for that one.
    if (!this.#scheduler.isBehind) this.#destination = null;
    const { camera } = this.#display;
    camera.show(area, Math.max(FLY_TO_SCALE, camera.target.scale));
    this.#display.repaint();
  }

  #afterDrag(drag: Drag): void {
    this.#arrangement.record(drag);
    this.#onRearranged?.(true);
  }

  #afterFrame(isMoving: boolean): void {
    if (!this.#display.drag) this.#showWaiting?.();
    const view = JSON.stringify(this.getView());
    if (view !== this.#reportedView) {
      this.#reportedView = view;
      clearTimeout(this.#viewTimer);
      this.#viewTimer = setTimeout(() => this.#reportView(), VIEW_REST_MS);
    }
    const isWaiting = this.#scheduler.isBusy || this.#gestures.isWaiting || this.#viewTimer !== undefined;
    this.#display.canvas.dataset.settled = String(!isMoving && !isWaiting);
  }

  #reportView(): void {
    this.#viewTimer = undefined;
    this.#callbacks.onViewChange?.(this.getView());
    this.#display.repaint();
  }
}
