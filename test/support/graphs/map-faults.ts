// Judges a layout by plain geometry, sharing no code with the layout itself.
import { layOut } from "../../../web/layout/layout.ts";
import { buildScene, type SceneOptions } from "../../../web/map/scene/build-scene.ts";
import type { SizeBy } from "../../../web/map/scene/encodings.ts";
import { applyPlacement, layoutInputOf, type Mark, type Scene } from "../../../web/map/scene/scene.ts";
import type { Graph } from "../../../worker/model/graph/graph.ts";

export function laidOut(graph: Graph, options: Partial<SceneOptions> = {}): Scene {
  const scene = buildScene(graph, { sizeBy: "bytes" satisfies SizeBy, ...options });
  applyPlacement(scene, layOut(layoutInputOf(scene)));
  return scene;
}

/** Counts the pairs that pass `test`, among those whose spans of x meet. */
function countPairs<T>(items: T[], span: (item: T) => number[], test: (a: T, b: T) => boolean): number {
  const sorted = items.map((item) => ({ item, span: span(item) })).sort((a, b) => a.span[0] - b.span[0]);
  let count = 0;
  sorted.forEach(({ item, span }, at) => {
    for (let next = at + 1; next < sorted.length && sorted[next].span[0] <= span[1]; next++) {
      if (test(item, sorted[next].item)) count++;
    }
  });
  return count;
}

export function overlaps({ marks }: Pick<Scene, "marks">): number {
  return countPairs(
    marks,
    ({ x, r }) => [x - r, x + r],
    (a, b) => !(Math.hypot(a.x - b.x, a.y - b.y) >= a.r + b.r),
  );
}

/** Among all the lines of the tree: stems between sections, and spokes to single pages. */
export function crossings({ marks }: Scene): number {
  const side = (a: Mark, b: Mark, c: Mark): number => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  const straddles = (a: Mark, b: Mark): boolean => side(a.parent, a, b.parent) * side(a.parent, a, b) < 0;
  return countPairs(
    marks.filter(({ parent }) => parent),
    ({ x, parent }) => [Math.min(x, parent.x), Math.max(x, parent.x)],
    (a, b) => straddles(a, b) && straddles(b, a),
  );
}
