import {
  type Box,
  bearing,
  boxesMeet,
  distance,
  grown,
  mix,
  type Point,
  polar,
  TAU,
} from "../../layout/geometry.ts";
import { project, projectDot } from "../camera/transform.ts";
import { boxOf, LINE_HEIGHT } from "../labels/labels.ts";
import type { Mark } from "../scene/scene.ts";
import { paintHalos, paintMarks } from "./paint-marks.ts";
import { paintTree } from "./paint-tree.ts";
import type { Picture } from "./picture.ts";
import type { Pen } from "./renderer.ts";

/** Links bow to their left by this share of their length, so that a pair of them stays apart. */
const BOW = 0.14;
const DIMMED_LABEL = 0.3;
/** Outlines, glows and badges reach this many pixels beyond the shapes that they belong to. */
const BLEED = 40;
const BASELINE = 0.78;
const FEW_MATCHES = 60;
const ARROW = { length: 7, spread: 0.5, leastLink: 36 };

/** The whole picture, back to front. */
export function paint(pen: Pen, wanted: Picture): void {
  const picture = { ...wanted, frame: grown(wanted.frame, BLEED) };
  const { look, emphasis, dimming } = picture;
  const { palette } = look;
  fillBox(pen, grown(wanted.frame, 1), palette.background);
  paintTree(pen, picture);
  paintMarks(pen, picture, false);
  paintHalos(pen, picture, look.added, 1.5, { stroke: palette.added, width: 1.6 });
  paintHalos(pen, picture, look.changed, 1.5, { stroke: palette.changed, width: 1.6, dash: [3, 2] });
  paintLinks(pen, picture);
  if (emphasis.matches.length <= FEW_MATCHES) {
    paintHalos(pen, picture, emphasis.matches, 6, { fill: palette.path, alpha: 0.2 * dimming });
  }
  paintMarks(pen, picture, true);
  const ringed = [emphasis.selected, emphasis.subject].filter((mark) => mark !== null);
  paintHalos(pen, picture, ringed, 2.5, { stroke: palette.path, width: 1.8 });
  if (picture.labelAlpha > 0) paintLabels(pen, picture);
}

export function fillBox(pen: Pen, { left, top, right, bottom }: Box, fill: string): void {
  pen.ink({ fill });
  pen.path([
    [
      { x: left, y: top },
      { x: right, y: top },
      { x: right, y: bottom },
      { x: left, y: bottom },
    ],
  ]);
}

function paintLinks(pen: Pen, { emphasis, look, lens, dimming }: Picture): void {
  const { subject, out, into, path } = emphasis;
  if (!subject) return;
  function bow(source: Mark, target: Mark): void {
    const from = project(source, lens);
    const to = project(target, lens);
    const middle = { x: mix(from.x, to.x, 0.5), y: mix(from.y, to.y, 0.5) };
    pen.curve(from, polar(middle, bearing(from, to) - TAU / 4, BOW * distance(from, to)), to);
  }
  // The more links, the fainter each.
  const alpha = dimming * Math.min(0.7, 3.6 / Math.sqrt(out.length + into.length + 1));
  pen.ink({ stroke: look.palette.link, alpha });
  for (const target of out) bow(subject, target);
  pen.ink({ stroke: look.palette.link, alpha, dash: [4, 4] });
  for (const source of into) bow(source, subject);

  const steps = path.map((mark) => project(mark, lens));
  pen.ink({ stroke: look.palette.path, width: 2.2, alpha: dimming });
  pen.path(
    [steps, ...steps.slice(1).map((to, at) => arrow(steps[at] ?? to, to))].filter(({ length }) => length > 1),
  );
}

function arrow(from: Point, to: Point): Point[] {
  if (distance(from, to) < ARROW.leastLink) return [];
  const tip = { x: mix(from.x, to.x, 0.55), y: mix(from.y, to.y, 0.55) };
  const back = bearing(to, from);
  return [polar(tip, back - ARROW.spread, ARROW.length), tip, polar(tip, back + ARROW.spread, ARROW.length)];
}

function paintLabels(pen: Pen, { labels, lens, frame, look, emphasis, dimming, labelAlpha }: Picture): void {
  const { text, quietText, background } = look.palette;
  for (const label of labels) {
    const { mark, side, style, lines } = label;
    const anchor = project(label.anchor, lens);
    const box = boxOf(label, anchor);
    if (!label.led && !boxesMeet(box, frame)) continue;
    const alpha = labelAlpha * (emphasis.lit?.has(mark) ? 1 : mix(1, DIMMED_LABEL, dimming));
    if (label.led) {
      const dot = projectDot(mark, lens);
      pen.ink({ stroke: text, width: 0.8, alpha: 0.7 * alpha });
      pen.path([[polar(dot, bearing(dot, anchor), dot.r + 1), anchor]]);
    }
    const align = side.x === 0 ? "middle" : side.x > 0 ? "start" : "end";
    const colour = style.quiet ? quietText : text;
    lines.forEach((line, row) => {
      const y = box.top + (row + BASELINE) * style.font.size * LINE_HEIGHT;
      pen.text(line, { x: anchor.x, y }, { font: style.font, colour, align, halo: background, alpha });
    });
  }
}
