import type { LayoutRunner } from "../layout/runner.ts";
import type { Encoding } from "./legend.ts";

export interface Appearance extends Encoding {
  /** Jump instead of gliding. */
  reducedMotion: boolean;
}

/** CSS pixels from the canvas's top left corner. */
export interface ScreenPoint {
  x: number;
  y: number;
}

/** CSS pixels of the canvas that panels cover. */
export interface Insets {
  top: number;
  right: number;
  bottom: number;
  left: number;
}

/** The point of the map at the canvas's centre, and pixels to a map unit. Rounded, to suit an address. */
export interface View {
  x: number;
  y: number;
  scale: number;
}

/** Something drawn. Only a page is a node of the graph; a group gathers pages that have no page above them. */
export type Spot =
  | { kind: "page"; id: number; url: string; label: string }
  | { kind: "unvisited" | "removed"; url: string; label: string }
  | { kind: "group"; pages: number[]; label: string };

/** Pages that a node stands for although the graph does not hold them. */
export interface HiddenPages {
  count: number;
  faults: number;
}

/** These report what the user does, never what the app itself asked for. */
export interface MapCallbacks {
  /** A click, tap or drag selected a page, or a click on the background (null) cleared the selection. */
  onSelect?(id: number | null): void;
  /** A click on something that is no page. */
  onPick?(spot: Exclude<Spot, { kind: "page" }>): void;
  onHover?(spot: Spot | null, at: ScreenPoint): void;
  onDrag?(id: number, phase: "start" | "end"): void;
  /** On a page. A double click on the background zooms in. */
  onDoubleClick?(id: number): void;
  /** The camera came to rest, whoever moved it. Null while it still fits the whole map by itself. */
  onViewChange?(view: View | null): void;
}

export interface MapOptions extends MapCallbacks {
  /** The map owns it from now on, and closes it in `destroy`. */
  runner: LayoutRunner;
  appearance?: Partial<Appearance>;
}

export interface GraphOptions {
  /** More is coming: lay out only at each 15% of growth. */
  growing?: boolean;
  /** By node id. These nodes are drawn as folded sections. */
  hidden?: ReadonlyMap<number, HiddenPages>;
}
