// The arrows from where pages were to where they are. Only a comparison loads this.

import { bearing, clamp, distance, type Point, pointBetween, polar, TAU } from "../../layout/geometry.ts";
import type { Mark, Scene } from "../scene/scene.ts";
import { dotScale, projectDot } from "../transform.ts";
import { isInFrame, type PaintContext } from "./renderer.ts";

export interface MoveOnMap {
  /** The key of the mark at its old address, and the id of its successor. */
  from: string;
  to: number;
  isLikely: boolean;
}

interface Arrow {
  from: Mark;
  to: Mark;
  isLikely: boolean;
}

/** An arrow curves by this share of its length, which tells it from the lines of the tree. */
const BOW = 0.22;
const HEAD = { length: 8, spread: 0.42 };
/** In pixels, between an arrow and its marks. */
const GAP = 3;
const DIMMED = 0.2;
/** More arrows than this are left out while the map moves. */
const MOST_IN_DRAFT = 200;

export function movesPainter(moves: MoveOnMap[]): (context: PaintContext) => void {
  const arrowsByScene = new WeakMap<Scene, Arrow[]>();
  return (context) => {
    const { scene, renderer, colours, emphasis, dimming, isDraft } = context;
    const arrows = arrowsByScene.get(scene) ?? arrowsIn(scene, moves);
    arrowsByScene.set(scene, arrows);
    // The more arrows there are, the fainter each one is drawn.
    const usual = Math.min(0.9, 4 / Math.sqrt(arrows.length));
    const width = clamp(1.4 * dotScale(context.transform.scale), 0.8, 1.6);
    for (const arrow of arrows) {
      const isActive = arrow.to === emphasis.active || arrow.from === emphasis.active;
      if (isDraft && !isActive && arrows.length > MOST_IN_DRAFT) continue;
      const style = {
        stroke: colours.palette.unverified,
        width: isActive ? 2.2 : width,
        alpha: isActive ? 1 : usual * (1 - (1 - DIMMED) * dimming),
      };
      const course = courseOf(context, arrow);
      if (!course) continue;
      const [start, bend, tip] = course;
      renderer.setStyle({ ...style, dash: arrow.isLikely ? [5, 4] : undefined });
      renderer.curve(start, bend, tip);
      const barb = (side: number): Point => polar(tip, bearing(tip, bend) + side * HEAD.spread, HEAD.length);
      renderer.setStyle(style);
      renderer.path([[barb(-1), tip, barb(1)]]);
    }
  };
}

function arrowsIn({ marks, markOf }: Scene, moves: MoveOnMap[]): Arrow[] {
  const byKey = new Map(marks.map((mark) => [mark.key, mark]));
  return moves.flatMap(({ isLikely, ...move }) => {
    const [from, to] = [byKey.get(move.from), markOf.get(move.to)];
    return from && to ? { from, to, isLikely } : [];
  });
}

/** Nothing if the arrow lies out of the frame, or has no room between its marks. */
function courseOf({ transform, frame }: PaintContext, arrow: Arrow): [Point, Point, Point] | undefined {
  const [from, to] = [projectDot(arrow.from, transform), projectDot(arrow.to, transform)];
  const length = distance(from, to);
  const middle = pointBetween(from, to, 0.5);
  if (length < from.r + to.r + 2 * GAP || !isInFrame(frame, middle.x, middle.y, length / 2)) return undefined;
  const bend = polar(middle, bearing(from, to) - TAU / 4, BOW * length);
  return [polar(from, bearing(from, bend), from.r + GAP), bend, polar(to, bearing(to, bend), to.r + GAP)];
}
