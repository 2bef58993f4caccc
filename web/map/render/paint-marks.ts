import { type Circle, clamp, mix, polar, TAU } from "../../layout/geometry.ts";
import { dotScale, projectDot } from "../camera/transform.ts";
import type { Mark, Shape } from "../scene/scene.ts";
import { inkFor, LEAST_FAULT_RADIUS, paintShape } from "./paint-shapes.ts";
import { type Picture, shows } from "./picture.ts";
import type { Ink, Pen } from "./renderer.ts";

const DIMMED = 0.22;
/** A lit page is never smaller than this, so that one match among thousands can be seen. */
const LEAST_LIT_RADIUS = 2.2;
const LEAST_COUNT_SIZE = 6;
/** The start and a folded section are a dot inside a ring; this is the dot's share of the radius. */
const CORE = { start: 0.68, folded: 0.84 };

/** Paints either the lit marks or the others, since links run between the two layers. */
export function paintMarks(pen: Pen, picture: Picture, lit: boolean): void {
  const { look, emphasis, lens, frame } = picture;
  if (lit && !emphasis.lit) return;
  const alpha = lit ? 1 : mix(1, DIMMED, picture.dimming);
  const unit = dotScale(lens.scale);
  for (const { shape, colour, marks } of look.batches) {
    const ringed: [Mark, Circle][] = [];
    pen.ink({ ...inkFor(shape, colour, look.palette.background, unit), alpha });
    for (const mark of marks) {
      const circle = { x: mark.x * lens.scale + lens.x, y: mark.y * lens.scale + lens.y, r: mark.r * unit };
      if (!shows(frame, circle.x, circle.y, circle.r + LEAST_FAULT_RADIUS)) continue;
      if ((emphasis.lit?.has(mark) ?? false) !== lit) continue;
      if (lit) circle.r = Math.max(circle.r, LEAST_LIT_RADIUS);
      const core = coreOf(mark, shape);
      if (core < 1 || mark.hidden) ringed.push([mark, circle]);
      const page = mark.id === null ? undefined : { url: mark.key, label: mark.label };
      paintShape(pen, shape, core < 1 ? { ...circle, r: circle.r * core } : circle, page);
    }
    for (const [mark, circle] of ringed) paintRinged(pen, picture, mark, circle, { stroke: colour, alpha });
  }
}

function coreOf({ parent, hidden }: Mark, shape: Shape): number {
  if (shape !== "dot") return 1;
  if (hidden) return CORE.folded;
  return parent ? 1 : CORE.start;
}

function paintRinged(pen: Pen, { look }: Picture, { shape, hidden }: Mark, circle: Circle, ink: Ink): void {
  const { background, quietText, broken } = look.palette;
  const width = clamp(circle.r / 10, 0.5, 1.6);
  pen.ink({ ...ink, width });
  if (shape === "dot") pen.circle({ ...circle, r: Math.max(0, circle.r - width / 2) });
  if (!hidden) return;

  const count = `+${COUNT.format(hidden.count)}`;
  const size = Math.min(0.75, 2.3 / count.length) * circle.r;
  const colour = shape === "dot" ? background : quietText;
  const baseline = { x: circle.x, y: circle.y + 0.36 * size };
  if (size >= LEAST_COUNT_SIZE)
    pen.text(count, baseline, { font: { size, weight: 700 }, colour, align: "middle", alpha: ink.alpha });
  if (hidden.faults === 0) return;

  const badge = { ...polar(circle, -TAU / 8, 0.85 * circle.r), r: clamp(0.4 * circle.r, 4, 9) };
  pen.ink({ fill: background, stroke: broken, alpha: ink.alpha });
  pen.circle(badge);
  pen.ink({ stroke: broken, width: 1.6, alpha: ink.alpha });
  paintShape(pen, "cross", { ...badge, r: 0.65 * badge.r });
}

const COUNT = new Intl.NumberFormat("en", { notation: "compact" });

/** Rings around marks, `gap` pixels off. */
export function paintHalos(pen: Pen, { lens, frame }: Picture, marks: Mark[], gap: number, ink: Ink): void {
  if (marks.length > 0) pen.ink(ink);
  for (const mark of marks) {
    const { x, y, r } = projectDot(mark, lens);
    if (shows(frame, x, y, r + gap)) pen.circle({ x, y, r: Math.max(r, LEAST_LIT_RADIUS) + gap });
  }
}
