import { distance } from "../geometry.ts";
import type { Body } from "./body.ts";

/**
 * A spring in each stem, which moves the whole subtree at the stem's end: a body is pulled by its own stem
 * and by every stem above it. d3's link force moves only a link's two ends, and takes far more ticks to bring
 * a large subtree in. `bodies` must list parents before their children.
 */
export function forceStem(bodies: Body[], strength: number): (alpha: number) => void {
  const pulls = bodies.map(() => ({ x: 0, y: 0 }));
  return (alpha) => {
    for (const body of bodies) {
      const { parent, index } = body;
      const pull = pulls[index];
      const inherited = parent && pulls[parent.index];
      if (!pull || !inherited || body.fx !== null) continue;
      const share = strength * alpha * (1 - body.rest / distance(body, parent));
      pull.x = inherited.x + (parent.x - body.x) * share;
      pull.y = inherited.y + (parent.y - body.y) * share;
      body.vx += pull.x;
      body.vy += pull.y;
    }
  };
}
