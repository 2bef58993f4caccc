import { groupBy } from "../../../worker/model/lists.ts";
import {
  bearing,
  boxBetween,
  boxesOverlap,
  centreOf,
  clamp,
  distance,
  inflated,
  lerp,
  type Point,
  pointBetween,
  polar,
  TAU,
} from "../../layout/geometry.ts";
import type { Footprint } from "../scene/overview.ts";
import { type Mark, Satellite } from "../scene/scene.ts";
import { dotScale, project, projectDisc } from "../transform.ts";
import { isInFrame, type PaintContext } from "./renderer.ts";

const ALPHA = { glow: 0.03, disc: 0.075, farDisc: 0.55, rim: 0.2, spoke: 0.3, stem: 0.5, taper: 0.32 };
const DIMMED = 0.45;
/**
 * Below this scale spokes are left out: they would be only a haze, and take as long to paint as the pages.
 */
const LEAST_SPOKE_SCALE = 0.4;
const LEAST_DISC_RADIUS = 0.5;
const LEAST_RIMMED_RADIUS = 10;
const GLOW = 7;
const LEAST_TAPER_WIDTH = 0.8;

/** What lies behind the pages: discs, stems between sections, and spokes to single pages. */
export function paintTree(context: PaintContext): void {
  const strength = lerp(1, DIMMED, context.dimming);
  paintDiscs(context, strength);
  paintStems(context, strength);
  if (context.transform.scale >= LEAST_SPOKE_SCALE && !context.isDraft) paintSpokes(context, strength);
}

function paintDiscs(
  { renderer, colours, transform, frame, detail, isDraft }: PaintContext,
  strength: number,
): void {
  // When zoomed far out, pages are too small to show their colour, so their disc is painted more strongly.
  const farness = clamp(1 - transform.scale / LEAST_SPOKE_SCALE, 0, 1);
  for (const [colour, hubs] of groupBy(detail.hubs, colours.discColourOf)) {
    const discs = hubs
      .map(({ disc }) => projectDisc(disc, transform))
      .filter(({ x, y, r }) => r >= LEAST_DISC_RADIUS && isInFrame(frame, x, y, r));
    const large = isDraft ? [] : discs.filter(({ r }) => r >= LEAST_RIMMED_RADIUS);
    renderer.setStyle({ fill: colour, alpha: ALPHA.glow * strength });
    for (const disc of large) renderer.circle({ ...disc, r: disc.r + GLOW * dotScale(transform.scale) });
    renderer.setStyle({ fill: colour, alpha: lerp(ALPHA.disc, ALPHA.farDisc, farness) * strength });
    // Near enough to see the pages, a draft can do without the faint discs behind them.
    if (!isDraft || farness > 0) for (const disc of discs) renderer.circle(disc);
    renderer.setStyle({ stroke: colour, width: 0.75, alpha: ALPHA.rim * strength });
    for (const disc of large) renderer.circle(disc);
  }
}

interface Connector {
  mark: Mark;
  from: Point;
  to: Point;
}

function connectorsInView({ transform, frame }: PaintContext, marks: Mark[]): Connector[] {
  const connectors: Connector[] = [];
  for (const mark of marks) {
    if (!mark.parent || mark.detached) continue;
    const from = project(mark.parent, transform);
    const to = project(mark, transform);
    if (boxesOverlap(inflated(boxBetween(from, to), 1), frame)) connectors.push({ mark, from, to });
  }
  return connectors;
}

/** The larger a section is, the thicker its stem. A stem tapers from the parent towards the section. */
function paintStems(context: PaintContext, strength: number): void {
  const { renderer, colours, transform } = context;
  const stems = connectorsInView(context, context.detail.stems);
  const colour = colours.palette.stem;
  const unit = dotScale(transform.scale);
  renderer.setStyle({ fill: colour, alpha: ALPHA.taper * strength });
  for (const { mark, from, to } of stems) {
    const half = clamp(0.55 * Math.cbrt(mark.weight) * unit, 0, 4);
    if (half < LEAST_TAPER_WIDTH || context.isDraft) continue;
    const across = bearing(from, to) + TAU / 4;
    renderer.path([
      [
        polar(from, across, half),
        polar(to, across, half / 4),
        polar(to, across, -half / 4),
        polar(from, across, -half),
      ],
    ]);
  }
  renderer.setStyle({ stroke: colour, width: clamp(1.4 * unit, 0.6, 1), alpha: ALPHA.stem * strength });
  for (const { from, to } of stems) renderer.link(from, to);
}

function paintSpokes(context: PaintContext, strength: number): void {
  const { renderer, colours, transform } = context;
  const width = clamp(0.6 * transform.scale, 0.3, 1);
  renderer.setStyle({ stroke: colours.palette.stem, width, alpha: ALPHA.spoke * strength });
  // The spokes of hundreds of quiet pages would fill their disc, and make it the brightest thing on the map.
  const leaves = context.detail.marks.filter(
    (mark) =>
      mark.children.length === 0 && !(mark instanceof Satellite) && !(mark.isQuiet && mark.parent?.isQuiet),
  );
  for (const { from, to } of connectorsInView(context, leaves)) renderer.link(from, to);
}

const FAR_ALPHA = { fill: 0.11, rim: 0.4, speck: 0.6 };
const FAR_DIMMED = 0.4;
/** In pixels. */
const MARGIN = 3;
const FAULTS = { width: 2, leastLength: 4 };
/** A speck's radius, as a share of its section's width. Most of a section is the space between its discs. */
const SPECK_SHARE = 0.3;

/** Paints the sections of a large map as they look from afar. A shape's rim is red for its share of faulty pages. */
export function paintFootprints({
  renderer,
  overview,
  detail,
  colours,
  transform,
  dimming,
}: PaintContext): void {
  if (!overview) return;
  const strength = (1 - detail.nearness) * lerp(1, FAR_DIMMED, dimming);
  const colourOf = (footprint: Footprint): string =>
    colours.discColourOf((footprint.typical ?? footprint).hub);
  for (const { footprint, alpha } of detail.shapes) {
    const corners = overview.outlineOf(footprint, MARGIN / transform.scale);
    const outline = [...corners, ...corners.slice(0, 1)].map((corner) => project(corner, transform));
    renderer.setStyle({ fill: colourOf(footprint), alpha: FAR_ALPHA.fill * alpha * strength });
    renderer.path([outline]);
    renderer.setStyle({ stroke: colourOf(footprint), alpha: FAR_ALPHA.rim * alpha * strength });
    renderer.path([outline]);
    if (footprint.faults === 0) continue;
    renderer.setStyle({ stroke: colours.palette.broken, width: FAULTS.width, alpha: alpha * strength });
    renderer.path([firstPartOf(outline, footprint.faults / footprint.hub.size)]);
  }

  for (const [colour, specks] of groupBy(detail.specks, colourOf)) {
    renderer.setStyle({ fill: colour, alpha: FAR_ALPHA.speck * strength });
    for (const speck of specks) {
      const { x, y } = project(centreOf(speck), transform);
      const r = SPECK_SHARE * (speck.right - speck.left) * transform.scale;
      renderer.circle({ x, y, r });
    }
  }
}

/** A share of a polyline's length, but always enough to be seen. */
function firstPartOf(points: Point[], share: number): Point[] {
  const lengths = points.map((point, at) => distance(points[at - 1] ?? point, point));
  let left = Math.max(FAULTS.leastLength, share * lengths.reduce((sum, length) => sum + length));
  const part: Point[] = [];
  for (const [at, point] of points.entries()) {
    const length = lengths[at] ?? 0;
    if (length > left) return [...part, pointBetween(points[at - 1] ?? point, point, left / length)];
    part.push(point);
    left -= length;
  }
  return part;
}
