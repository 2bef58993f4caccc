import type { Graph } from "../../../worker/model/graph/graph.ts";
import type { Point } from "../../layout/geometry.ts";
import type { Font, Measure } from "../labels/font.ts";
import { wrap } from "../labels/wrap.ts";
import { inkFor, paintShape } from "../render/paint-shapes.ts";
import type { Pen } from "../render/renderer.ts";
import type { Legend, LegendEntry, LegendShape } from "../scene/legend.ts";
import { withCommas } from "../scene/names.ts";
import type { Shape } from "../scene/scene.ts";
import type { Palette } from "../scene/theme.ts";

const MARGIN = 20;
const ROW_HEIGHT = 22;
const SWATCH = { radius: 5, room: 16 };
const SPACING = 16;
const LONGEST_ENTRY = 200;
const TITLE: Font = { size: 12, weight: 600 };
const ENTRY: Font = { size: 12, weight: 400 };
const SHAPES: Record<LegendShape, Shape> = {
  dot: "dot",
  cross: "cross",
  diamond: "diamond",
  ring: "ring",
  halo: "ring",
  "dashed-ring": "ghost",
  "dashed-halo": "ghost",
};

/** The strip under an exported picture. */
interface Caption {
  items: (Point & { text: string; font: Font; entry?: LegendEntry })[];
  height: number;
}

export function captionOf(title: string, legend: Legend, width: number, measure: Measure): Caption {
  const keyed = (entry: LegendEntry) => ({
    text: wrap(entry.label, ENTRY, LONGEST_ENTRY, measure).join(" "),
    font: ENTRY,
    entry,
  });
  const parts: Omit<Caption["items"][number], keyof Point>[] = [
    { text: title, font: TITLE },
    { text: `${legend.colours.title}:`, font: ENTRY },
    ...legend.colours.entries.map(keyed),
    ...legend.shapes.map(keyed),
    { text: `Size: ${legend.sizes.title.toLowerCase()}`, font: ENTRY },
  ];
  let next = { x: MARGIN, y: ROW_HEIGHT / 2 };
  const items = parts.map((part) => {
    const room = measure(part.text, part.font) + (part.entry ? SWATCH.room : 0);
    const fits = next.x === MARGIN || next.x + room <= width - MARGIN;
    const at = fits ? next : { x: MARGIN, y: next.y + ROW_HEIGHT };
    next = { x: at.x + room + SPACING, y: at.y };
    return { ...part, ...at };
  });
  return { items, height: next.y + ROW_HEIGHT };
}

export function paintCaption(pen: Pen, { items }: Caption, top: number, palette: Palette): void {
  for (const { text, font, entry, x, y } of items) {
    if (entry) {
      const shape = SHAPES[entry.shape];
      const swatch = { x: x + SWATCH.radius, y: top + y, r: SWATCH.radius };
      pen.ink(inkFor(shape, entry.colour, palette.background, 1.1));
      paintShape(pen, shape, swatch);
      pen.ink({ fill: palette.quietText });
      if (entry.shape.endsWith("halo")) pen.circle({ ...swatch, r: SWATCH.radius / 2 });
    }
    const at = { x: x + (entry ? SWATCH.room : 0), y: top + y + 0.36 * font.size };
    pen.text(text, at, { font, colour: font === TITLE ? palette.text : palette.quietText, align: "start" });
  }
}

export function titleOf({ graph, nodes }: Graph): string {
  const site = graph.url.replace(/^https?:\/\/|\/$/g, "");
  return `${site} · ${withCommas(nodes.length)} ${nodes.length === 1 ? "page" : "pages"}`;
}
