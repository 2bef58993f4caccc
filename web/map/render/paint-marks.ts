import { groupBy } from "../../../worker/model/lists.ts";
import { type Circle, clamp, inflated, lerp, polar, TAU } from "../../layout/geometry.ts";
import type { Mark, Shape } from "../scene/scene.ts";
import { dotScale, project, projectDot, unprojectBox } from "../transform.ts";
import { isInFrame, type PaintContext, type Renderer, type ShapeOwner, type ShapeStyle } from "./renderer.ts";

const DIMMED = 0.22;
const QUIET = { alpha: 0.55, unit: 0.4 };
/** An error in a template is on most pages. Its rings are faint, or they would hide the colours of the whole map. */
const COMMON_ERRORS = { share: 0.3, least: 30 };
/** Such rings, if smaller than this in pixels, would run together into a blot. */
const LEAST_COMMON_RING = 2.5;
/** A lit page is never smaller than this, so that one match among thousands can be seen. */
const LEAST_LIT_RADIUS = 2.2;
/** In pixels. */
const THINNING_CELL = 7;
const LEAST_COUNT_SIZE = 6;
/**
 * The start page and a folded section are drawn as a dot inside a ring. This is the dot's share of the
 * radius.
 */
const CORE = { start: 0.68, folded: 0.84 };
const COUNT = new Intl.NumberFormat("en", { notation: "compact" });

/** Paints either the lit marks or the others. They are two layers, because links are painted between them. */
export function paintMarks(context: PaintContext, lit: boolean): void {
  const { emphasis, detail } = context;
  const isDim = (mark: Mark): boolean => !emphasis.lit?.has(mark);
  if (lit) {
    if (emphasis.lit) paintLayer(context, shownOf(context, emphasis.lit), true, 1);
    return;
  }
  paintLayer(context, emphasis.lit ? detail.marks.filter(isDim) : detail.marks, false, detail.nearness);
  paintLayer(context, detail.landmarks.filter(isDim), false, 1 - detail.nearness);
}

/** Those of these marks that are worth painting. From afar, that is one in each cell of a grid. */
export function shownOf({ detail, transform, frame }: PaintContext, marks: ReadonlySet<Mark>): Mark[] {
  if (marks.size === 0) return [];
  if (detail.nearness > 0) return detail.marks.filter((mark) => marks.has(mark));
  const area = unprojectBox(inflated(frame, THINNING_CELL), transform);
  const cell = THINNING_CELL / transform.scale;
  const byCell = new Map<number, Mark>();
  for (const mark of marks) {
    if (!isInFrame(area, mark.x, mark.y, 0)) continue;
    const key = (Math.floor(mark.x / cell) << 15) + Math.floor(mark.y / cell);
    if (!byCell.has(key)) byCell.set(key, mark);
  }
  return [...byCell.values()];
}

function paintLayer(context: PaintContext, layer: Mark[], lit: boolean, opacity: number): void {
  const { renderer, colours, transform, frame } = context;
  const unit = dotScale(transform.scale);
  for (const { shape, colour, isQuiet, marks } of colours.batchesOf(layer)) {
    const alpha = opacity * alphaOf(context, isQuiet, lit);
    const isSmall = isQuiet && !lit;
    const ringed: [Mark, Circle][] = [];
    renderer.setStyle({
      ...styleFor(shape, colour, colours.palette.background, isSmall ? QUIET.unit * unit : unit),
      alpha,
    });
    for (const mark of marks) {
      const { x, y } = project(mark, transform);
      const circle = { x, y, r: mark.r * mark.core * unit };
      if (!isInFrame(frame, x, y, circle.r + LEAST_FAULT_RADIUS)) continue;
      if (lit || (!mark.parent && context.detail.nearness < 1))
        circle.r = Math.max(circle.r, LEAST_LIT_RADIUS);
      if (!isSmall && (shape === "cross" || shape === "diamond"))
        circle.r = Math.max(circle.r, LEAST_FAULT_RADIUS);
      const core = coreOf(mark, shape);
      if (core < 1 || mark.hidden) ringed.push([mark, circle]);
      const page = mark.id === null ? undefined : { url: mark.key, label: mark.label };
      paintShape(renderer, shape, core < 1 ? { ...circle, r: circle.r * core } : circle, page);
    }
    for (const [mark, circle] of ringed) paintRinged(context, mark, circle, { stroke: colour, alpha });
  }
  paintErrorRings(context, layer, lit, opacity);
}

function alphaOf({ dimming }: PaintContext, isQuiet: boolean, lit: boolean): number {
  return lit ? 1 : lerp(isQuiet ? QUIET.alpha : 1, DIMMED, dimming);
}

function paintErrorRings(context: PaintContext, layer: Mark[], lit: boolean, opacity: number): void {
  const { renderer, colours, transform, frame } = context;
  const unit = dotScale(transform.scale);
  const marks = colours.withErrors.size > 0 ? layer.filter((mark) => colours.withErrors.has(mark)) : [];
  const isCommon =
    colours.withErrors.size > Math.max(COMMON_ERRORS.least, COMMON_ERRORS.share * context.scene.marks.length);
  const isFaint = (mark: Mark): boolean => !lit && (isCommon || (mark.isQuiet && !mark.isElsewhere));
  for (const [isQuiet, alike] of groupBy(marks, isFaint)) {
    if (isQuiet && context.isDraft) continue;
    const width = isQuiet ? Math.min(2 * QUIET.unit * unit, 1.2) : clamp(1.6 * unit, 0.8, 2);
    renderer.setStyle({
      stroke: colours.palette.broken,
      width,
      alpha: opacity * alphaOf(context, isQuiet, lit),
    });
    for (const mark of alike) {
      const { x, y } = project(mark, transform);
      const r = Math.max(mark.r * mark.core * unit, isQuiet ? 0 : LEAST_LIT_RADIUS) + 0.8 * width;
      const isLost = isCommon && !lit && r < LEAST_COMMON_RING;
      if (!isLost && isInFrame(frame, x, y, r)) renderer.circle({ x, y, r });
    }
  }
}

function coreOf({ parent, hidden }: Mark, shape: Shape): number {
  if (shape !== "dot") return 1;
  if (hidden) return CORE.folded;
  return parent ? 1 : CORE.start;
}

/** Paints a mark's outer ring, its count of hidden pages, and a badge if any of those is broken. */
function paintRinged(
  { renderer, colours }: PaintContext,
  { shape, hidden }: Mark,
  circle: Circle,
  style: ShapeStyle,
): void {
  const { background, quietText, broken } = colours.palette;
  const { alpha } = style;
  const width = clamp(circle.r / 10, 0.5, 1.6);
  renderer.setStyle({ ...style, width });
  if (shape === "dot") renderer.circle({ ...circle, r: Math.max(0, circle.r - width / 2) });
  if (!hidden) return;

  const count = `+${COUNT.format(hidden.count)}`;
  const size = Math.min(0.75, 2.3 / count.length) * circle.r;
  const colour = shape === "dot" || shape === "junction" ? background : quietText;
  const baseline = { x: circle.x, y: circle.y + 0.36 * size };
  if (size >= LEAST_COUNT_SIZE)
    renderer.text(count, baseline, { font: { size, weight: 700 }, colour, align: "center", alpha });
  if (hidden.faults === 0) return;

  const badge = { ...polar(circle, -TAU / 8, 0.85 * circle.r), r: clamp(0.4 * circle.r, 4, 9) };
  renderer.setStyle({ fill: background, stroke: broken, alpha });
  renderer.circle(badge);
  renderer.setStyle({ stroke: broken, width: 1.6, alpha });
  paintShape(renderer, "cross", { ...badge, r: 0.65 * badge.r });
}

/** Paints a circle around each mark, `gap` pixels outside it. */
export function paintHalos(
  { renderer, transform, frame }: PaintContext,
  marks: Mark[],
  gap: number,
  style: ShapeStyle,
): void {
  if (marks.length > 0) renderer.setStyle(style);
  for (const mark of marks) {
    const { x, y, r } = projectDot(mark, transform);
    if (isInFrame(frame, x, y, r + gap)) renderer.circle({ x, y, r: Math.max(r, LEAST_LIT_RADIUS) + gap });
  }
}

/** A broken or unverified page, unless it is a quiet one, is never drawn smaller than this, however far out the camera is. */
const LEAST_FAULT_RADIUS = 3;
const CROSS_REACH = 0.62;

/** `unit` is the scale of pages' radii, as `dotScale` gives it. */
export function styleFor(shape: Shape, colour: string, background: string, unit: number): ShapeStyle {
  switch (shape) {
    case "cross":
      return { stroke: colour, width: clamp(2.2 * unit, 1, 5) };
    case "ring":
      return { stroke: colour, fill: background, width: clamp(unit, 0.5, 2) };
    case "dashed-ring":
      return { stroke: colour, width: clamp(1.2 * unit, 1, 2), dash: [2.5, 2] };
    default:
      return { fill: colour };
  }
}

export function paintShape(renderer: Renderer, shape: Shape, circle: Circle, page?: ShapeOwner): void {
  if (shape !== "cross" && shape !== "diamond") {
    renderer.circle(circle, page);
    return;
  }
  const { r } = circle;
  const reach = shape === "cross" ? r * CROSS_REACH : r;
  const at = (dx: number, dy: number): Circle => ({ x: circle.x + dx * reach, y: circle.y + dy * reach, r });
  const diagonal = (dx: number): Circle[] => [at(-dx, -1), at(dx, 1)];
  if (shape === "diamond") renderer.path([[at(0, -1), at(1, 0), at(0, 1), at(-1, 0)]], page);
  else renderer.path([diagonal(1), diagonal(-1)], page);
}
