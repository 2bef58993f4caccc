import {
  bearing,
  boxBetween,
  boxesMeet,
  clamp,
  grown,
  mix,
  type Point,
  polar,
  TAU,
} from "../../layout/geometry.ts";
import { dotScale, project, projectDisc } from "../camera/transform.ts";
import type { Mark } from "../scene/scene.ts";
import { type Picture, shows } from "./picture.ts";
import type { Pen } from "./renderer.ts";

const ALPHA = { glow: 0.03, disc: 0.075, farDisc: 0.55, rim: 0.2, spoke: 0.3, stem: 0.5, taper: 0.32 };
const DIMMED = 0.45;
/** Smaller than this, spokes are only a haze between the pages, and cost as much as they do. */
const LEAST_SPOKE_SCALE = 0.4;
const LEAST_DISC_RADIUS = 1;
const LEAST_RIMMED_RADIUS = 10;
const GLOW = 7;
const LEAST_TAPER_WIDTH = 0.8;

/** What lies behind the pages: discs, stems between sections, and spokes to single pages. */
export function paintTree(pen: Pen, picture: Picture): void {
  const strength = mix(1, DIMMED, picture.dimming);
  paintDiscs(pen, picture, strength);
  paintStems(pen, picture, strength);
  if (picture.lens.scale >= LEAST_SPOKE_SCALE) paintSpokes(pen, picture, strength);
}

function paintDiscs(pen: Pen, { look, lens, frame }: Picture, strength: number): void {
  // From afar the pages are specks, and their disc has to carry the colour.
  const farness = clamp(1 - lens.scale / LEAST_SPOKE_SCALE, 0, 1);
  for (const [colour, hubs] of look.tints) {
    const discs = hubs
      .map(({ disc }) => projectDisc(disc, lens))
      .filter(({ x, y, r }) => r >= LEAST_DISC_RADIUS && shows(frame, x, y, r));
    const large = discs.filter(({ r }) => r >= LEAST_RIMMED_RADIUS);
    pen.ink({ fill: colour, alpha: ALPHA.glow * strength });
    for (const disc of large) pen.circle({ ...disc, r: disc.r + GLOW * dotScale(lens.scale) });
    pen.ink({ fill: colour, alpha: mix(ALPHA.disc, ALPHA.farDisc, farness) * strength });
    for (const disc of discs) pen.circle(disc);
    pen.ink({ stroke: colour, width: 0.75, alpha: ALPHA.rim * strength });
    for (const disc of large) pen.circle(disc);
  }
}

interface Join {
  mark: Mark;
  from: Point;
  to: Point;
}

function joinsInView({ scene, lens, frame }: Picture, toHubs: boolean): Join[] {
  const joins: Join[] = [];
  for (const mark of scene.marks) {
    if (!mark.parent || mark.adrift || mark.children.length > 0 !== toHubs) continue;
    const from = project(mark.parent, lens);
    const to = project(mark, lens);
    if (boxesMeet(grown(boxBetween(from, to), 1), frame)) joins.push({ mark, from, to });
  }
  return joins;
}

/** A stem is as thick as its section is large, and thins towards it. */
function paintStems(pen: Pen, picture: Picture, strength: number): void {
  const stems = joinsInView(picture, true);
  const colour = picture.look.palette.stem;
  const unit = dotScale(picture.lens.scale);
  pen.ink({ fill: colour, alpha: ALPHA.taper * strength });
  for (const { mark, from, to } of stems) {
    const half = clamp(0.55 * Math.cbrt(mark.size) * unit, 0, 4);
    if (half < LEAST_TAPER_WIDTH) continue;
    const across = bearing(from, to) + TAU / 4;
    pen.path([
      [
        polar(from, across, half),
        polar(to, across, half / 4),
        polar(to, across, -half / 4),
        polar(from, across, -half),
      ],
    ]);
  }
  pen.ink({ stroke: colour, width: clamp(1.4 * unit, 0.6, 1), alpha: ALPHA.stem * strength });
  for (const { from, to } of stems) pen.link(from, to);
}

function paintSpokes(pen: Pen, picture: Picture, strength: number): void {
  const width = clamp(0.6 * picture.lens.scale, 0.3, 1);
  pen.ink({ stroke: picture.look.palette.stem, width, alpha: ALPHA.spoke * strength });
  for (const { from, to } of joinsInView(picture, false)) pen.link(from, to);
}
