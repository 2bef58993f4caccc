import type { Box, Point } from "../../layout/geometry.ts";
import { startOf, unbreakablesIn } from "../../layout/writing.ts";
import type { Mark } from "../scene/scene.ts";

export const LINE_HEIGHT = 1.2;
export const NOTE_FONT: Font = { size: 10.5, weight: 400 };

export interface LabelStyle {
  font: Font;
  /** The width, in pixels, at which the text wraps. */
  widest: number;
  /** Whether it has the palette's fainter text colour. */
  quiet: boolean;
}

/**
 * Text that is anchored to a point of the map. It keeps its size in pixels, so zooming in makes it cover less
 * of the map around its anchor, and a label that was clear of the pages stays clear.
 */
export interface Label {
  mark: Mark;
  anchor: Point;
  /** Which way the text lies from the anchor: -1, 0 or 1 on each axis. */
  side: Point;
  lines: string[];
  /** A last line in smaller type. */
  note?: string;
  width: number;
  height: number;
  style: LabelStyle;
  /** Whether a leader line joins the anchor to the mark. */
  hasLeader: boolean;
}

export function boxOf({ side, width, height }: Pick<Label, "side" | "width" | "height">, anchor: Point): Box {
  const left = anchor.x + ((side.x - 1) * width) / 2;
  const top = anchor.y + ((side.y - 1) * height) / 2;
  return { left, top, right: left + width, bottom: top + height };
}

export const FONT_FAMILY = "Inter, 'Helvetica Neue', 'Segoe UI', Roboto, Arial, sans-serif";
const LONGEST_TEXT = 90;
const FIRST_FOLDER = /^…?\/[^/?]+(?=\/[^?])/;
/** Less than two, since a path seldom breaks in its very middle. */
const MOST_PATH_LINES = 1.6;

export interface Font {
  size: number;
  weight: number;
}

export type Measure = (text: string, font: Font) => number;

/** One or two lines of about equal length, cut with an ellipsis where two are not enough. */
export function wrap(whole: string, font: Font, widest: number, measure: Measure): string[] {
  const text = startOf(withoutFolders(whole, font, widest, measure), LONGEST_TEXT);
  const total = measure(text, font);
  if (total <= widest) return [text];

  let first = "";
  for (const word of unbreakablesIn(text)) {
    const longer = measure((first + word).trimEnd(), font);
    const rest = total - measure(first, font);
    // Stop if the first line is nearer to half the total width without this word, and the rest then fits.
    const isBalanced = longer > rest && rest <= widest;
    if (longer > widest || (isBalanced && first)) break;
    first += word;
  }
  if (first.length < 2) return [cut(text, font, 1.3 * widest, measure)];
  return [first.trimEnd(), cut(text.slice(first.length), font, widest, measure)];
}

/** Paths in one folder differ at their ends, so a long one loses its first folders instead. */
function withoutFolders(text: string, font: Font, widest: number, measure: Measure): string {
  let shown = text;
  while (FIRST_FOLDER.test(shown) && measure(shown, font) > MOST_PATH_LINES * widest)
    shown = shown.replace(FIRST_FOLDER, "…");
  return shown;
}

function cut(text: string, font: Font, widest: number, measure: Measure): string {
  let kept = text;
  let line = text;
  // Letters differ in width, so the share that should fit may still be too wide.
  for (let width = measure(line, font); width > widest && kept; width = measure(line, font)) {
    kept = startOf(kept, Math.floor((kept.length * widest) / width)).trimEnd();
    line = `${kept}…`;
  }
  return line;
}
