import { THUMBNAIL_SIZE } from "../../../worker/model/content/thumbnail.ts";
import type { GraphNode } from "../../../worker/model/graph/graph.ts";
import { projectDisc, thumbnailShare } from "../transform.ts";
import { isInFrame, type PaintContext } from "./renderer.ts";

/** More than a large screen shows at once. The one that was painted longest ago is dropped. */
const MOST_IMAGES = 1500;
const FRAME_WIDTH = 4;
const DIAGONAL = Math.hypot(THUMBNAIL_SIZE.width, THUMBNAIL_SIZE.height);

/** Paints pages as their screenshots, each framed in its colour, and fetches those that come into view. */
export class Thumbnails {
  readonly #images = new Map<string, HTMLImageElement>();
  readonly #addressOf: (node: GraphNode) => string | undefined;
  readonly #onLoad: () => void;

  constructor(addressOf: (node: GraphNode) => string | undefined, onLoad: () => void) {
    this.#addressOf = addressOf;
    this.#onLoad = onLoad;
  }

  paint(context: PaintContext, lit: boolean): void {
    const { renderer, scene, detail, colours, emphasis, transform, frame } = context;
    const share = thumbnailShare(transform.scale);
    for (const mark of share > 0 ? detail.marks : []) {
      if (!mark.hasThumbnail || mark.hidden || (emphasis.lit?.has(mark) ?? false) !== lit) continue;
      const { x, y, r } = projectDisc(mark, transform);
      const node = scene.graph.nodes[mark.id ?? -1];
      const image = node && isInFrame(frame, x, y, r) ? this.#imageOf(node) : undefined;
      if (!image?.naturalWidth) continue;
      // Its corners touch the circle that the layout keeps free for the page.
      const across = (r * mark.core * THUMBNAIL_SIZE.width) / DIAGONAL;
      const down = (r * mark.core * THUMBNAIL_SIZE.height) / DIAGONAL;
      const stroke = colours.withErrors.has(mark) ? colours.palette.broken : colours.colourOf(mark);
      renderer.setStyle({ stroke, width: FRAME_WIDTH, alpha: share });
      renderer.image?.(image, { left: x - across, top: y - down, right: x + across, bottom: y + down });
    }
  }

  #imageOf(node: GraphNode): HTMLImageElement | undefined {
    const src = this.#addressOf(node);
    if (!src) return undefined;
    const image = this.#images.get(node.url) ?? Object.assign(new Image(), { onload: this.#onLoad, src });
    this.#images.delete(node.url);
    this.#images.set(node.url, image);
    const [oldest = ""] = this.#images.keys();
    if (this.#images.size > MOST_IMAGES) this.#images.delete(oldest);
    return image;
  }
}
