import type { Graph } from "../../worker/model/graph.ts";
import type { Changes } from "./legend.ts";
import type { Appearance, GraphOptions, Insets, MapOptions, ScreenPoint, View } from "./map-types.ts";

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

  constructor(canvas: HTMLCanvasElement, options: MapOptions) {
    this.#canvas = Object.assign(canvas, { map: this });
    this.#options = options;
  }

  /** Call it with a new object as often as a crawl grows. Node ids must stay the same until `clear`. */
  setGraph(graph: Graph, _options: GraphOptions = {}): void {
    this.#canvas.dataset.pages = String(graph.nodes.length);
    this.#canvas.dataset.settled = "true";
  }

  /** Forgets the graph, its marks, folds, focus and view, and ends a pause. */
  clear(): void {}

  /** Freezes the picture: graphs that arrive wait for `resume`. The user can still look around. */
  pause(): void {}

  resume(): void {}

  destroy(): void {
    this.#options.runner.close();
  }

  setAppearance(_appearance: Partial<Appearance>): void {}

  /** Draws the page's click path and links, and dims the rest. */
  select(_id: number | null): void {}

  /** The same for a moment, as when the pointer is on a row of a list. */
  hover(_id: number | null): void {}

  /** Lights these pages and dims the rest; null for none. */
  highlight(_ids: Iterable<number> | null): void {}

  setChanges(_changes: Changes | null): void {}

  /** Draws only this page's section; null for the whole site. */
  focus(_id: number | null): void {}

  /** Draws each of these pages' sections as one node with a count. */
  setFolded(_ids: Iterable<number>): void {}

  /** `fit` and `flyTo` aim at what the panels leave free. */
  setInsets(_insets: Partial<Insets>): void {}

  /** Shows everything, and keeps doing so as the map grows, until the camera is moved. */
  fit(): void {}

  flyTo(_ids: number | Iterable<number>): void {}

  zoomBy(_factor: number): void {}

  /** Moves the camera by CSS pixels: a positive `dx` shows what lies to the right. */
  panBy(_dx: number, _dy: number): void {}

  /** Null while the camera fits the whole map by itself. */
  getView(): View | null {
    return null;
  }

  setView(_view: View | null): void {}

  /** Null for a page that is not drawn. */
  positionOf(_id: number): (ScreenPoint & { radius: number }) | null {
    return null;
  }

  /** What is on screen, with a legend. */
  toPng(): Promise<Blob> {
    return new Promise((resolve) => this.#canvas.toBlob((blob) => resolve(blob ?? new Blob())));
  }

  /** The whole map as it is drawn now, with a legend. */
  async toSvg(): Promise<string> {
    return '<svg xmlns="http://www.w3.org/2000/svg"/>';
  }
}
