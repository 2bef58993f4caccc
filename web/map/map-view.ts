import type { Graph } from "../../worker/model/graph/graph.ts";
import { centreOf, type Point } from "../layout/geometry.ts";
import type { LayoutRunner } from "../layout/runner.ts";
import type { CameraView, Insets } from "./camera/camera.ts";
import { projectDot } from "./camera/transform.ts";
import { type Appearance, Display } from "./display.ts";
import { Gestures, type MapCallbacks } from "./input/gestures.ts";
import { listen } from "./input/pointer-events.ts";
import { LayoutScheduler } from "./layout-scheduler.ts";
import type { Picture } from "./render/picture.ts";
import { NO_SELECTION } from "./scene/emphasis.ts";
import { type Changes, legendOf } from "./scene/legend.ts";
import type { HiddenPages, Scene } from "./scene/scene.ts";

/** Near enough to read a page's neighbours, and far enough to see its section. */
const FLY_TO_SCALE = 2.2;
const VIEW_REST_MS = 150;

interface MapOptions extends MapCallbacks {
  /** The map owns it from now on, and closes it in `destroy`. */
  runner: LayoutRunner;
}

interface GraphOptions {
  /** More is coming: lay out only at each 15% of growth. */
  growing?: boolean;
  /** By node id. These nodes are drawn as folded sections. */
  hidden?: ReadonlyMap<number, HiddenPages>;
}

/**
 * A site's map on a canvas. Size the canvas with CSS; the map follows.
 *
 * Calls may come in any order: marks and camera moves that name pages wait for their layout.
 * For browser tests, the canvas has `data-settled="true"` while nothing is moving or being laid out,
 * `data-pages` with the number of pages laid out, and this object as its `map` property.
 */
export class MapView {
  readonly #canvas: HTMLCanvasElement;
  readonly #options: MapOptions;
  readonly #display: Display;
  readonly #scheduler: LayoutScheduler;
  readonly #gestures: Gestures;
  readonly #listening = new AbortController();
  #hidden: ReadonlyMap<number, HiddenPages> | undefined;
  #focus: number | null = null;
  #folded = new Set<number>();
  /** Pages to fly to once they have a place. */
  #destination: number[] | null = null;
  #reportedView = "null";
  #viewTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(canvas: HTMLCanvasElement, options: MapOptions) {
    this.#canvas = Object.assign(canvas, { map: this });
    this.#options = options;
    this.#display = new Display(canvas, (isMoving) => this.#afterFrame(isMoving));
    this.#scheduler = new LayoutScheduler(options.runner, (scene, growing) => this.#show(scene, growing));
    this.#gestures = new Gestures(this.#display, canvas, options);
    listen(canvas, this.#gestures, this.#listening.signal);
    this.#display.repaint();
  }

  /** Call it with a new object as often as a crawl grows. Node ids must stay the same until `clear`. */
  setGraph(graph: Graph, { growing = false, hidden }: GraphOptions = {}): void {
    if (hidden !== this.#hidden) this.#scheduler.setOptions({ hidden });
    this.#hidden = hidden;
    this.#scheduler.submit(graph, growing);
    this.#awaitLayout();
  }

  /** Forgets the graph, its marks, folds, focus and view, and ends a pause. */
  clear(): void {
    this.#scheduler.clear();
    this.#gestures.resetHover();
    this.#hidden = undefined;
    this.#focus = this.#destination = null;
    this.#folded = new Set();
    this.#reportedView = "null";
    clearTimeout(this.#viewTimer);
    this.#viewTimer = undefined;
    this.#display.setSelection(NO_SELECTION);
    this.#display.restyle({}, null);
    this.#display.show(null);
    this.#display.camera.fit();
    this.#canvas.dataset.pages = "0";
  }

  /** Freezes the picture: graphs that arrive wait for `resume`. The user can still colours around. */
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
    this.#options.runner.close();
    Reflect.deleteProperty(this.#canvas, "map");
  }

  setAppearance(appearance: Partial<Appearance>): void {
    const { sizeBy } = appearance;
    if (sizeBy && sizeBy !== this.#display.appearance.sizeBy) this.#scheduler.setOptions({ sizeBy });
    this.#display.restyle(appearance);
  }

  /** Draws the page's click path and links, and dims the rest. */
  select(id: number | null): void {
    if (id !== this.#display.selection.selected) this.#display.setSelection({ selected: id });
  }

  /** The same for a moment, as when the pointer is on a row of a list. */
  hover(id: number | null): void {
    if (id !== this.#display.selection.hovered) this.#display.setSelection({ hovered: id });
  }

  /** Lights these pages and dims the rest; null for none. */
  highlight(ids: Iterable<number> | null): void {
    this.#display.setSelection({ highlighted: ids && [...ids] });
  }

  setChanges(changes: Changes | null): void {
    const hasRemoved = changes?.removed.length || this.#display.changes?.removed.length;
    if (hasRemoved && changes !== this.#display.changes)
      this.#scheduler.setOptions({ removed: changes?.removed });
    this.#display.restyle({}, changes);
  }

  /** Draws only this page's section; null for the whole site. */
  focus(id: number | null): void {
    if (id === this.#focus) return;
    this.#focus = id;
    this.#scheduler.setOptions({ focus: id });
    // The old view means nothing on the new layout.
    if (this.#display.scene) this.fit();
  }

  /** Draws each of these pages' sections as one node with a count. */
  setFolded(ids: Iterable<number>): void {
    const folded = new Set(ids);
    if (folded.size === this.#folded.size && [...folded].every((id) => this.#folded.has(id))) return;
    this.#folded = folded;
    this.#scheduler.setOptions({ folded });
    this.#awaitLayout();
  }

  /** `fit` and `flyTo` aim at what the panels leave free. */
  setInsets(insets: Insets): void {
    this.#display.camera.setInsets(insets);
    this.#display.marksMoved();
  }

  /** Shows everything, and keeps doing so as the map grows, until the camera is moved. */
  fit(): void {
    this.setView(null);
  }

  flyTo(ids: number | Iterable<number>): void {
    this.#destination = typeof ids === "number" ? [ids] : [...ids];
    if (!this.#scheduler.isBusy) this.#fly();
  }

  zoomBy(factor: number): void {
    const { camera } = this.#display;
    camera.zoom(factor, centreOf(camera.uncovered), false);
    this.#display.repaint();
  }

  /** Moves the camera by CSS pixels: a positive `dx` isInFrame what lies to the right. */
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

  /** Null for a page that is not drawn. */
  positionOf(id: number): (Point & { radius: number }) | null {
    const mark = this.#display.scene?.markOf.get(id);
    if (mark?.id !== id) return null;
    const { x, y, r } = projectDot(mark, this.#display.camera.transform);
    return { x, y, radius: r };
  }

  /** What is on screen, with a legend. */
  async toPng(): Promise<Blob> {
    const { pictureToPng } = await import("./export/png.ts");
    const picture = this.#stillPicture();
    const { appearance, changes } = this.#display;
    return pictureToPng(picture, legendOf(picture.scene.graph, appearance, changes));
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

  #awaitLayout(): void {
    if (this.#scheduler.isBusy) this.#display.repaint();
  }

  #show(scene: Scene, growing: boolean): void {
    this.#display.show(scene, growing);
    this.#gestures.reattachDrag();
    this.#canvas.dataset.pages = String(scene.graph.nodes.length);
    this.#fly();
    if (!growing && !this.#scheduler.isBehind) this.#destination = null;
  }

  #fly(): void {
    const area = this.#destination && this.#display.extentOfPages(this.#destination);
    if (!area) return;
    if (!this.#scheduler.isBehind) this.#destination = null;
    const { camera } = this.#display;
    camera.show(area, Math.max(FLY_TO_SCALE, camera.target.scale));
    this.#display.repaint();
  }

  #afterFrame(isMoving: boolean): void {
    const view = JSON.stringify(this.getView());
    if (view !== this.#reportedView) {
      this.#reportedView = view;
      clearTimeout(this.#viewTimer);
      this.#viewTimer = setTimeout(() => this.#reportView(), VIEW_REST_MS);
    }
    const isWaiting = this.#scheduler.isBusy || this.#gestures.isWaiting || this.#viewTimer !== undefined;
    this.#canvas.dataset.settled = String(!isMoving && !isWaiting);
  }

  #reportView(): void {
    this.#viewTimer = undefined;
    this.#options.onViewChange?.(this.getView());
    this.#display.repaint();
  }
}
