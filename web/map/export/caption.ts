import { counted, withCommas } from "../../../worker/model/text.ts";
import { editionsOf, pagesInEdition } from "../../layout/editions.ts";
import type { Point } from "../../layout/geometry.ts";
import { mapTreeOf } from "../../layout/tree/map-tree.ts";
import { directionOf } from "../../layout/writing.ts";
import { type Font, type Measure, wrap } from "../labels/label.ts";
import { paintShape, styleFor } from "../render/paint-marks.ts";
import type { Renderer } from "../render/renderer.ts";
import type { Palette } from "../scene/encodings.ts";
import type { Legend, LegendEntry } from "../scene/legend.ts";
import type { Scene } from "../scene/scene.ts";

const MARGIN = 20;
const ROW_HEIGHT = 22;
const SWATCH = { radius: 5, room: 16 };
const FAINT = { alpha: 0.55, r: 2.5 };
const SPACING = 16;
const LONGEST_ENTRY = 200;
const TITLE: Font = { size: 12, weight: 600 };
const ENTRY: Font = { size: 12, weight: 400 };

interface CaptionItem {
  text: string;
  font: Font;
  /** Its swatch is drawn before the text. */
  entry?: LegendEntry;
}

/** The strip under an exported picture. */
interface Caption {
  items: (CaptionItem & Point)[];
  height: number;
}

/** Lays out the title and the legend from left to right, in as many rows as they need. */
export function captionOf(title: string, legend: Legend, width: number, measure: Measure): Caption {
  const itemFor = (entry: LegendEntry): CaptionItem => ({
    text: wrap(entry.label, ENTRY, LONGEST_ENTRY, measure).join(" "),
    font: ENTRY,
    entry,
  });
  const parts: CaptionItem[] = [
    { text: title, font: TITLE },
    { text: `${legend.colours.title}:`, font: ENTRY },
    ...legend.colours.entries.map(itemFor),
    ...legend.shapes.map(itemFor),
    { text: `Size: ${legend.sizeTitle.toLowerCase()}`, font: ENTRY },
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

export function paintCaption(renderer: Renderer, { items }: Caption, top: number, palette: Palette): void {
  for (const { text, font, entry, x, y } of items) {
    if (entry) {
      const swatch = { x: x + SWATCH.radius, y: top + y, r: SWATCH.radius };
      const { alpha, r } = entry.isFaint ? FAINT : { alpha: undefined, r: swatch.r };
      renderer.setStyle({ ...styleFor(entry.shape, entry.colour, palette.background, 1.1), alpha });
      paintShape(renderer, entry.shape, { ...swatch, r });
      renderer.setStyle({ fill: palette.quietText });
      if (entry.isHalo) renderer.circle({ ...swatch, r: SWATCH.radius / 2 });
    }
    const at = { x: x + (entry ? SWATCH.room : 0), y: top + y + 0.36 * font.size };
    const colour = font === TITLE ? palette.text : palette.quietText;
    renderer.text(text, at, { font, colour, align: "left", direction: entry && directionOf(text) });
  }
}

/** A picture may hold only one section or edition, and its title must not pass it off as the site. */
export function titleOf({ graph, marks: [top], onlyEdition }: Scene): string {
  const address = graph.graph.url.replace(/^https?:\/\/|\/$/g, "");
  const edition = editionsOf(graph).find(({ id }) => id === onlyEdition);
  const site = edition ? `${address} · Only the edition “${edition.name}”` : address;
  const pages = counted(graph.nodes.length, "page");
  const root = mapTreeOf(graph);
  if (top && root?.kind === "page" && top.id !== root.node.id)
    return `${site} · Only the section “${top.label}” · ${withCommas(top.size)} of ${pages}`;
  if (edition) return `${site} · ${withCommas(pagesInEdition(graph, edition).length)} of ${pages}`;
  return `${site} · ${pages}`;
}
