import { escapeXml } from "../../../worker/model/exports/xml.ts";
import type { AnyGraph } from "../../../worker/model/light/light-graph.ts";
import { type Box, type Circle, inflated, type Point } from "../../layout/geometry.ts";
import { layOut } from "../../layout/layout.ts";
import { FONT_FAMILY, type Measure } from "../labels/label.ts";
import { placeLabels } from "../labels/labels.ts";
import { coloursOf } from "../render/colours.ts";
import { fillBox, paint } from "../render/paint.ts";
import {
  HALO_WIDTH,
  type PaintedChanges,
  type Renderer,
  type ShapeOwner,
  type ShapeStyle,
  type TextStyle,
} from "../render/renderer.ts";
import { buildScene } from "../scene/build-scene.ts";
import { emphasise, NO_SELECTION, type SelectionState } from "../scene/emphasis.ts";
import { DEFAULT_ENCODING, type Encoding, legendOf } from "../scene/legend.ts";
import { applyPlacement, boundsOfMarks, layoutInputOf, type Scene } from "../scene/scene.ts";
import { transformFitting } from "../transform.ts";
import { captionOf, paintCaption, titleOf } from "./caption.ts";

const SHEET = { width: 1600, height: 1000 };
/** A large site gets a larger sheet, so that every page and link is drawn at a size that can be read. */
const LEAST_SCALE = 0.65;
const LABEL_ROOM = 220;
const EDGE = 8;

/** A graph's map, from the same layout, labels and painter as the screen. Needs no DOM. */
export function graphToSvg(graph: AnyGraph): string {
  const scene = buildScene(graph, DEFAULT_ENCODING);
  applyPlacement(scene, layOut(layoutInputOf(scene)));
  return sceneToSvg(scene, DEFAULT_ENCODING, NO_SELECTION, null);
}

export function sceneToSvg(
  scene: Scene,
  encoding: Encoding,
  selection: SelectionState,
  changes: PaintedChanges | null,
  sheet?: typeof SHEET,
): string {
  const extent = boundsOfMarks(scene.marks);
  const { width, height } = sheet ?? sheetFor(extent);
  const frame = { left: 0, top: 0, right: width, bottom: height };
  const transform = transformFitting(extent, frame);

  const renderer = new SvgRenderer();
  const colours = coloursOf(scene, encoding, changes);
  const emphasis = emphasise(scene, selection);
  const labels = placeLabels(scene, emphasis, transform, inflated(frame, -EDGE), renderer.measure);
  const title = titleOf(scene);
  const caption = captionOf(
    title,
    legendOf(scene.graph, encoding, changes, scene.onlyEdition),
    width,
    renderer.measure,
  );
  const bottom = height + caption.height;
  fillBox(renderer, { ...frame, bottom }, colours.palette.background);
  const dimming = emphasis.lit ? 1 : 0;
  paint(renderer, { scene, colours, changes, emphasis, labels, transform, frame, dimming, labelAlpha: 1 });
  paintCaption(renderer, caption, height, colours.palette);
  return renderer.document(title, width, bottom);
}

function sheetFor({ left, top, right, bottom }: Box): typeof SHEET {
  return {
    width: Math.ceil(Math.max(SHEET.width, (right - left) * LEAST_SCALE + LABEL_ROOM)),
    height: Math.ceil(Math.max(SHEET.height, (bottom - top) * LEAST_SCALE + LABEL_ROOM / 2)),
  };
}

/**
 * The font that will show the SVG cannot be measured here, so the widths of letters are estimated, in ems.
 * Each is a little over what the widest of the fonts in `FONT_FAMILY` needs.
 */
const WIDTHS: [letters: RegExp, ems: number][] = [
  [/[\p{Mn}\p{Cf}]/u, 0],
  [/[ijlI.,:;'|! ]/, 0.28],
  [/[frt()[\]/\-1]/, 0.4],
  [/[mwMW%@…—]/, 0.95],
  [/[A-Z]/, 0.7],
  [/[^\u0100-\u{10ffff}]/u, 0.6],
  [/[\u0100-\u2dff]/, 0.68],
];
const FULL_WIDTH = 1.1;

/** SVG anchors a text by where its reading starts and ends. */
const ANCHORS = {
  ltr: { left: "start", center: "middle", right: "end" },
  rtl: { left: "end", center: "middle", right: "start" },
};

type Attributes = Record<string, string | number | undefined>;

class SvgRenderer implements Renderer {
  readonly #parts: string[] = ["<g>"];
  readonly #ems = new Map<string, number>();

  measure: Measure = (text, { size, weight }) => {
    let total = 0;
    for (const letter of text) {
      const ems =
        this.#ems.get(letter) ?? WIDTHS.find(([letters]) => letters.test(letter))?.[1] ?? FULL_WIDTH;
      this.#ems.set(letter, ems);
      total += ems;
    }
    return total * size * (weight > 500 ? 1.04 : 1);
  };

  setStyle({ fill = "none", stroke, width, alpha, dash }: ShapeStyle): void {
    const opacity = { "fill-opacity": alpha, "stroke-opacity": alpha };
    const dashes = dash && { "stroke-dasharray": dash.join(" "), "stroke-linecap": "butt" };
    this.#parts.push(`</g><g${attributes({ fill, stroke, "stroke-width": width, ...opacity, ...dashes })}>`);
  }

  /** Only a page is a `circle`, and only a line of the tree a `line`, so that scripts can read the map. */
  circle({ x, y, r }: Circle, page?: ShapeOwner): void {
    if (page) this.#add("circle", { cx: x, cy: y, r }, page);
    else this.#add("ellipse", { cx: x, cy: y, rx: r, ry: r });
  }

  link(from: Point, to: Point): void {
    this.#add("line", { x1: from.x, y1: from.y, x2: to.x, y2: to.y });
  }

  path(runs: Point[][], page?: ShapeOwner): void {
    this.#add("path", { d: runs.map((run) => `M${run.map(pair).join("L")}`).join("") }, page);
  }

  curve(from: Point, control: Point, to: Point): void {
    this.#add("path", { d: `M${pair(from)}Q${pair(control)} ${pair(to)}` });
  }

  text(text: string, { x, y }: Point, { font, colour, align, direction, halo, alpha }: TextStyle): void {
    this.setStyle({ fill: colour, stroke: halo, width: halo ? HALO_WIDTH : undefined, alpha });
    const style = {
      "font-size": font.size,
      "font-weight": font.weight,
      "text-anchor": ANCHORS[direction ?? "ltr"][align],
      direction: direction === "rtl" ? direction : undefined,
    };
    this.#parts.push(
      `<text${attributes({ x, y, ...style, "paint-order": "stroke" })}>${escapeXml(text)}</text>`,
    );
  }

  document(title: string, width: number, height: number): string {
    const root = attributes({
      xmlns: "http://www.w3.org/2000/svg",
      viewBox: `0 0 ${width} ${height}`,
      width,
      height,
      role: "img",
      "font-family": FONT_FAMILY,
      "stroke-linecap": "round",
      "stroke-linejoin": "round",
    });
    return `<svg${root}>\n<title>${escapeXml(title)}</title>\n${this.#parts.join("\n")}\n</g>\n</svg>\n`;
  }

  #add(name: string, geometry: Attributes, page?: ShapeOwner): void {
    const start = `<${name}${attributes({ "data-url": page?.url, ...geometry })}`;
    this.#parts.push(page ? `${start}><title>${escapeXml(page.label)}</title></${name}>` : `${start}/>`);
  }
}

function rounded(value: number): number {
  return Math.round(value * 100) / 100;
}

function pair({ x, y }: Point): string {
  return `${rounded(x)} ${rounded(y)}`;
}

function attributes(values: Attributes): string {
  let text = "";
  for (const [name, value] of Object.entries(values)) {
    if (value !== undefined)
      text += ` ${name}="${typeof value === "number" ? rounded(value) : escapeXml(value)}"`;
  }
  return text;
}
