import { counted } from "../../../worker/model/text.ts";
import {
  type Box,
  bearing,
  boxAround,
  boxesOverlap,
  type Circle,
  centreOf,
  type Point,
  polar,
  TAU,
} from "../../layout/geometry.ts";
import type { Emphasis } from "../scene/emphasis.ts";
import { type Detail, detailOf, type Footprint, type Overview } from "../scene/overview.ts";
import { type Mark, Satellite, type Scene } from "../scene/scene.ts";
import {
  project,
  projectBody,
  projectDisc,
  projectDot,
  type Transform,
  unproject,
  unprojectBox,
} from "../transform.ts";
import { boxOf, type Label, type LabelStyle, LINE_HEIGHT, type Measure, NOTE_FONT, wrap } from "./label.ts";
import { COMPACT_STYLE, chooseLabels, type Effort, STYLES } from "./label-choice.ts";
import { LabelSpace } from "./label-space.ts";

const DIRECTIONS = 16;
const GAP = 5;
/** Below this scale a large map has too many pages in view to test labels against each, so they keep off whole discs. */
const LEAST_SCALE_AMONG_PAGES = 0.9;
/** From afar, lit pages are labelled only if there are no more than this. */
const FEW_LIT = 40;

/**
 * Labels the marks that lie in `region`, greedily and the most important first. A label that would cover a
 * page or another label is left out.
 */
export function placeLabels(
  scene: Scene,
  emphasis: Emphasis,
  transform: Transform,
  region: Box,
  measure: Measure,
  overview?: Overview,
): Label[] {
  const detail = detailOf(scene, overview, unprojectBox(region, transform), transform.scale);
  const isFar = detail.nearness < 0.5;
  const byDiscs = overview !== undefined && transform.scale < LEAST_SCALE_AMONG_PAGES;
  const marks = isFar
    ? []
    : byDiscs
      ? detail.hubs
      : detail.marks.filter((mark) => !(mark instanceof Satellite));
  const space = new LabelSpace(marks, transform, region, byDiscs);
  const isCrowded = isFar && (emphasis.lit?.size ?? 0) > FEW_LIT;
  const named = isCrowded
    ? { ...emphasis, lit: new Set(emphasis.active ? [emphasis.active] : []) }
    : emphasis;
  const isInRegion = (mark: Mark): boolean => {
    const dot = projectDot(mark, transform);
    return boxesOverlap(region, boxAround(dot, Math.max(dot.r, mark.disc.r * transform.scale)));
  };
  function textOf(mark: Mark, style: LabelStyle): Text {
    const lines = wrap(mark.label, style.font, style.widest, measure);
    const width = Math.max(...lines.map((line) => measure(line, style.font)));
    return { mark, style, lines, width, height: lines.length * style.font.size * LINE_HEIGHT };
  }
  const labels = chooseLabels(scene, marks, named, transform.scale, isInRegion).flatMap(
    ({ mark, style, effort }) => {
      const label = place(textOf(mark, style), effort, transform, space);
      if (label || effort.leaders.length === 0) return label ?? [];
      return place(textOf(mark, COMPACT_STYLE), effort, transform, space) ?? [];
    },
  );
  return isFar ? [...labels, ...labelFootprints(detail, transform, space, measure)] : labels;
}

type Text = Omit<Label, "anchor" | "side" | "hasLeader">;

/**
 * Takes the first free place: beside the mark or its disc and off all stems; then, as far as `effort` allows,
 * over a stem; and then further out, on a leader line.
 */
function place(text: Text, effort: Effort, transform: Transform, space: LabelSpace): Label | undefined {
  const { mark } = text;
  const dot = projectBody(mark, transform);
  const home = mark.children.length > 0 ? mark : mark.parent;
  const outward = mark.parent ? bearing(mark.parent, mark) : TAU / 4;

  /** Tries each direction around a circle. Avoiding stems includes other discs, and both include pages. */
  function around(
    circle: Circle,
    hasLeader: boolean,
    avoids: "stems" | "discs" | "pages",
  ): Label | undefined {
    for (const angle of directionsFrom(outward)) {
      const anchor = polar(circle, angle, circle.r + GAP);
      const side = { x: signOf(Math.cos(angle)), y: signOf(Math.sin(angle)) };
      const box = boxOf({ side, width: text.width, height: text.height }, anchor);
      if (!space.isFree(box)) continue;
      if (avoids !== "pages" && space.isOnOtherDisc(box, home)) continue;
      if (avoids === "stems" && space.isOnStem(box)) continue;
      if (hasLeader && !space.isLeaderFree(dot, anchor)) continue;
      if (hasLeader) space.takeLeader(dot, anchor);
      space.take(box);
      return { ...text, anchor: unproject(anchor, transform), side, hasLeader };
    }
    return undefined;
  }

  const rim = mark.disc.r > 0 ? projectDisc(mark.disc, transform) : null;
  const near = rim ? [dot, rim] : [dot];
  for (const avoids of effort.overStems ? (["stems", "discs"] as const) : (["stems"] as const)) {
    for (const circle of near) {
      const label = around(circle, false, avoids);
      if (label) return label;
    }
  }
  for (const reach of effort.leaders) {
    const label = around({ ...dot, r: (rim ?? dot).r + reach }, true, "pages");
    if (label) return label;
  }
  return undefined;
}

/** All the directions, starting with the one nearest to `angle` and alternating to each side of it. */
function directionsFrom(angle: number): number[] {
  const step = TAU / DIRECTIONS;
  const first = Math.round(angle / step);
  return Array.from(
    { length: DIRECTIONS },
    (_, turn) => (first + Math.ceil(turn / 2) * (turn % 2 ? 1 : -1)) * step,
  );
}

/** Nearly zero counts as zero, so that text straight above or below its anchor is centred. */
function signOf(value: number): number {
  return Math.abs(value) < 0.1 ? 0 : Math.sign(value);
}

/** A narrower shape, in pixels, would be hidden by its label. */
const LEAST_WIDTH = 44;
const MOST_TRIED = 150;
const BELOW_HUB = 6;

/** Labels sections as they look from afar: a shape in its middle, and one that has opened below its hub. */
function labelFootprints(detail: Detail, transform: Transform, space: LabelSpace, measure: Measure): Label[] {
  const opened = new Set(detail.opened);
  const shapes = detail.shapes
    .filter(
      ({ footprint, alpha }) =>
        alpha >= 0.5 && (footprint.right - footprint.left) * transform.scale >= LEAST_WIDTH,
    )
    .map(({ footprint }) => footprint);
  const footprints = [...opened, ...shapes].sort((a, b) => b.hub.weight - a.hub.weight).slice(0, MOST_TRIED);

  return footprints.flatMap((footprint): Label | [] => {
    const mark = footprint.hub;
    const isOpen = opened.has(footprint);
    const style = mark.isQuiet
      ? STYLES.quietSection
      : mark.parent
        ? STYLES[isOpen ? "major" : "section"]
        : STYLES.start;
    const lines = wrap(mark.label, style.font, style.widest, measure);
    const note = noteOn(footprint);
    const width = Math.max(measure(note, NOTE_FONT), ...lines.map((line) => measure(line, style.font)));
    const height = (lines.length * style.font.size + NOTE_FONT.size) * LINE_HEIGHT;
    const { x, y } = project(isOpen ? mark : centreOf(footprint), transform);
    const anchor: Point = { x, y: isOpen ? y + BELOW_HUB : y };
    const side = { x: 0, y: Number(isOpen) };
    const box = boxOf({ side, width, height }, anchor);
    if (!space.isFree(box)) return [];
    space.take(box);
    return {
      mark,
      anchor: unproject(anchor, transform),
      side,
      lines,
      note,
      width,
      height,
      style,
      hasLeader: false,
    };
  });
}

/** The share is never rounded to none or to all. */
function noteOn({ hub: { size }, faults }: Footprint): string {
  const pages = counted(size, "page");
  if (faults === 0) return pages;
  const percent = Math.floor((100 * faults) / size);
  return `${pages} · ${percent || "<1"}% faulty`;
}
