import {
  type Box,
  bearing,
  boxesOverlap,
  distance,
  inflated,
  lerp,
  type Point,
  pointBetween,
  polar,
  TAU,
} from "../../layout/geometry.ts";
import { directionOf } from "../../layout/writing.ts";
import { boxOf, LINE_HEIGHT, NOTE_FONT } from "../labels/label.ts";
import { detailOf } from "../scene/overview.ts";
import type { Mark } from "../scene/scene.ts";
import { project, projectDot, unprojectBox } from "../transform.ts";
import { paintHalos, paintMarks, shownOf } from "./paint-marks.ts";
import { paintFootprints, paintTree } from "./paint-tree.ts";
import type { PaintContext, Picture, Renderer } from "./renderer.ts";

/** Links curve to their left by this share of their length, so that links in both directions stay apart. */
const BOW = 0.14;
const DIMMED_LABEL = 0.3;
/** Outlines, glows and badges reach this many pixels beyond the shapes that they belong to. */
const BLEED = 40;
const BASELINE = 0.78;
const FEW_MATCHES = 60;
/** With more marks than this in view, a moving map is painted as a draft, to keep up with the hand. */
const MOST_MARKS_IN_FULL = 500;
const ARROW = { length: 7, spread: 0.5, leastLink: 36 };

/** Paints the whole picture, from back to front. */
export function paint(renderer: Renderer, picture: Picture): void {
  const { scene, overview, transform } = picture;
  const frame = inflated(picture.frame, BLEED);
  const detail = detailOf(scene, overview, unprojectBox(frame, transform), transform.scale);
  const isDraft =
    picture.isDraft && detail.marks.length + detail.hubs.length + detail.specks.length > MOST_MARKS_IN_FULL;
  const context = { ...picture, renderer, frame, detail, isDraft };
  renderer.isDraft = isDraft;
  const { colours, emphasis, dimming } = context;
  const { palette } = colours;
  fillBox(renderer, inflated(picture.frame, 1), palette.background);
  paintFootprints(context);
  paintTree(context);
  paintMarks(context, false);
  context.thumbnails?.paint(context, false);
  paintHalos(context, shownOf(context, colours.added), 1.5, { stroke: palette.added, width: 1.6 });
  paintHalos(context, shownOf(context, colours.changed), 1.5, {
    stroke: palette.changed,
    width: 1.6,
    dash: [3, 2],
  });
  context.changes?.paintMoves?.(context);
  paintLinks(context);
  if (emphasis.matches.length <= FEW_MATCHES) {
    paintHalos(context, emphasis.matches, 6, { fill: palette.path, alpha: 0.2 * dimming });
  }
  paintMarks(context, true);
  context.thumbnails?.paint(context, true);
  const ringed = [emphasis.selected, emphasis.active].filter((mark) => mark !== null);
  paintHalos(context, ringed, 2.5, { stroke: palette.path, width: 1.8 });
  if (context.labelAlpha > 0) paintLabels(context);
}

export function fillBox(renderer: Renderer, { left, top, right, bottom }: Box, fill: string): void {
  renderer.setStyle({ fill });
  renderer.path([
    [
      { x: left, y: top },
      { x: right, y: top },
      { x: right, y: bottom },
      { x: left, y: bottom },
    ],
  ]);
}

function paintLinks({ renderer, emphasis, colours, transform, dimming }: PaintContext): void {
  const { active, out, into, path } = emphasis;
  if (!active) return;
  function paintCurve(source: Mark, target: Mark): void {
    const from = project(source, transform);
    const to = project(target, transform);
    const middle = pointBetween(from, to, 0.5);
    renderer.curve(from, polar(middle, bearing(from, to) - TAU / 4, BOW * distance(from, to)), to);
  }
  // The more links there are, the fainter each one is drawn.
  const alpha = dimming * Math.min(0.7, 3.6 / Math.sqrt(out.length + into.length + 1));
  renderer.setStyle({ stroke: colours.palette.link, alpha });
  for (const target of out) paintCurve(active, target);
  renderer.setStyle({ stroke: colours.palette.link, alpha, dash: [4, 4] });
  for (const source of into) paintCurve(source, active);

  const steps = path.map((mark) => project(mark, transform));
  renderer.setStyle({ stroke: colours.palette.path, width: 2.2, alpha: dimming });
  renderer.path(
    [steps, ...steps.slice(1).map((to, at) => arrow(steps[at] ?? to, to))].filter(({ length }) => length > 1),
  );
}

function arrow(from: Point, to: Point): Point[] {
  if (distance(from, to) < ARROW.leastLink) return [];
  const tip = pointBetween(from, to, 0.55);
  const back = bearing(to, from);
  return [polar(tip, back - ARROW.spread, ARROW.length), tip, polar(tip, back + ARROW.spread, ARROW.length)];
}

function paintLabels(context: PaintContext): void {
  const { renderer, labels, transform, frame, colours, emphasis, dimming, labelAlpha } = context;
  const { text, quietText, background } = colours.palette;
  for (const label of labels) {
    const { mark, side, style, lines } = label;
    const anchor = project(label.anchor, transform);
    const box = boxOf(label, anchor);
    if (!label.hasLeader && !boxesOverlap(box, frame)) continue;
    const alpha = labelAlpha * (emphasis.lit?.has(mark) ? 1 : lerp(1, DIMMED_LABEL, dimming));
    if (label.hasLeader) {
      const dot = projectDot(mark, transform);
      renderer.setStyle({ stroke: text, width: 0.8, alpha: 0.7 * alpha });
      renderer.path([[polar(dot, bearing(dot, anchor), dot.r + 1), anchor]]);
    }
    const align = side.x === 0 ? "center" : side.x > 0 ? "left" : "right";
    const direction = directionOf(mark.label);
    const colour = style.quiet ? quietText : text;
    lines.forEach((line, row) => {
      const y = box.top + (row + BASELINE) * style.font.size * LINE_HEIGHT;
      renderer.text(
        line,
        { x: anchor.x, y },
        { font: style.font, colour, align, direction, halo: background, alpha },
      );
    });
    const foot = { x: anchor.x, y: box.bottom - (1 - BASELINE) * NOTE_FONT.size * LINE_HEIGHT };
    if (label.note)
      renderer.text(label.note, foot, { font: NOTE_FONT, colour: quietText, align, halo: background, alpha });
  }
}
