import type { Graph } from "../../../worker/model/graph/graph.ts";
import { folderPathOf } from "../../../worker/model/url/folder-path.ts";
import { type Circle, turned } from "../../layout/geometry.ts";
import type { Placement, Plan } from "../../layout/layout.ts";
import { type Branch, outlineOf, pagesIn } from "../../layout/tree/map-tree.ts";
import { radiusOf, type SizeBy, type Sizing, sizingOf } from "./encodings.ts";
import type { Changes } from "./legend.ts";
import { pageNames, pathName, withCommas } from "./names.ts";

const RADIUS = { group: 2, ring: 2.8, manyRings: 9, ghost: 4.5, fault: 6, leastStart: 7, leastFold: 13 };
/** Room for the ring that marks the start. */
const START_RING = 3;

export type Shape = "dot" | "cross" | "diamond" | "ring" | "ghost" | "junction";

/** One thing on the map, in map units. */
export interface Mark extends Circle {
  /** The same from one layout to the next, even as an unvisited page becomes a visited one. */
  key: string;
  /** The node, if it is one. */
  id: number | null;
  shape: Shape;
  label: string;
  parent: Mark | null;
  children: Mark[];
  /** How many fetched pages it holds, itself included. */
  size: number;
  /** Behind its childless children; radius 0 where it has none. */
  disc: Circle;
  /** The pages that it stands for, in a folded section or among those not visited. */
  hidden: HiddenPages | null;
  /** No link leads here, so no line does. */
  adrift: boolean;
}

export interface Scene {
  graph: Graph;
  /** Each after its parent. */
  marks: Mark[];
  /** By node id: the page's own mark, or that of the folded section it is in. */
  markOf: Map<number, Mark>;
}

export interface Staging {
  sizeBy: SizeBy | Sizing;
  focus?: number | null;
  folded?: ReadonlySet<number>;
  hidden?: ReadonlyMap<number, HiddenPages>;
  removed?: Changes["removed"];
}

/** What to draw, not yet where. */
export function stage(graph: Graph, staging: Staging): Scene {
  const scene: Scene = { graph, marks: [], markOf: new Map() };
  const whole = outlineOf(graph);
  const top = (whole && sectionOf(whole, staging.focus ?? null)) ?? whole;
  if (top) addBranch(scene, staging, top, null);
  addGhosts(scene, staging.removed ?? [], top === whole);
  return scene;
}

function sectionOf(branch: Branch, id: number | null): Branch | undefined {
  if (id === null || (branch.kind === "page" && branch.node.id === id)) return branch;
  for (const child of branch.children) {
    const found = sectionOf(child, id);
    if (found) return found;
  }
  return undefined;
}

function addMark(
  scene: Scene,
  parent: Mark | null,
  key: string,
  shape: Shape,
  label: string,
  r: number,
): Mark {
  const disc = { x: 0, y: 0, r: 0 };
  const mark: Mark = {
    x: 0,
    y: 0,
    r,
    key,
    id: null,
    shape,
    label,
    parent,
    children: [],
    size: 0,
    disc,
    hidden: null,
    adrift: false,
  };
  parent?.children.push(mark);
  scene.marks.push(mark);
  return mark;
}

/** Returns how many pages the branch stands for beyond those in the graph. */
function addBranch(scene: Scene, staging: Staging, branch: Branch, parent: Mark | null): number {
  if (branch.kind === "unvisited") {
    const { url, count } = branch;
    const label = count > 1 ? `${withCommas(count)} more not visited` : pathName(url);
    const mark = addMark(scene, parent, url, "ring", label, count > 1 ? RADIUS.manyRings : RADIUS.ring);
    if (count > 1) mark.hidden = { count, faults: 0 };
    return 0;
  }
  const mark =
    branch.kind === "page"
      ? addPage(scene, staging, branch, parent)
      : addMark(scene, parent, `${parent?.key} ${branch.path}`, "junction", branch.path, RADIUS.group);
  mark.adrift = branch.kind === "group" ? branch.adrift === true : false;
  const isFolded = mark.id !== null && staging.folded?.has(mark.id);
  let beyond = staging.hidden?.get(mark.id ?? -1)?.count ?? 0;
  for (const child of isFolded ? [] : branch.children) beyond += addBranch(scene, staging, child, mark);
  // A part is no section, and its name must not crowd out theirs.
  mark.size = branch.kind === "page" && "part" in branch.node ? 1 : branch.size + beyond;
  return beyond;
}

function addPage(
  scene: Scene,
  staging: Staging,
  branch: Branch & { kind: "page" },
  parent: Mark | null,
): Mark {
  const { graph } = scene;
  const { id, url, verdict } = branch.node;
  const shape = verdict === "broken" ? "cross" : verdict === "unverified" ? "diamond" : "dot";
  const radius = radiusOf(sizingOf(staging.sizeBy).measure(branch.node, graph), staging.sizeBy);
  const mark = addMark(
    scene,
    parent,
    url,
    shape,
    pageNames(graph)(id),
    shape === "dot" ? radius : RADIUS.fault,
  );
  mark.id = id;

  const held = staging.folded?.has(id) ? pagesIn(branch) : [id];
  const hidden = { count: held.length - 1, faults: 0 };
  for (const page of held) {
    scene.markOf.set(page, mark);
    hidden.count += staging.hidden?.get(page)?.count ?? 0;
    hidden.faults += staging.hidden?.get(page)?.faults ?? 0;
    if (page !== id && graph.nodes[page]?.verdict === "broken") hidden.faults++;
  }
  if (hidden.count > 0) {
    mark.hidden = hidden;
    mark.r = RADIUS.leastFold + 2 * Math.cbrt(hidden.count);
  } else if (!parent) {
    mark.r = Math.max(mark.r, RADIUS.leastStart) + START_RING;
  }
  return mark;
}

/** A removed page goes beside the pages of its directory, or else, on the whole map, beside the start. */
function addGhosts(scene: Scene, removed: Changes["removed"], isWhole: boolean): void {
  if (removed.length === 0) return;
  const homes = new Map<string, Mark>();
  const pages = scene.marks.filter(({ id }) => id !== null).reverse();
  for (const mark of pages) homes.set(folderPathOf(mark.key).directory, mark.parent ?? mark);
  for (const mark of pages) homes.set(folderPathOf(mark.key).own, mark);
  for (const { url, title } of removed) {
    const home = homes.get(folderPathOf(url).directory) ?? (isWhole ? scene.marks[0] : undefined);
    if (home) addMark(scene, home, url, "ghost", title || pathName(url), RADIUS.ghost);
  }
}

export function planOf({ marks }: Scene): Plan {
  const places = new Map<Mark | null, number>(marks.map((mark, at) => [mark, at]));
  return {
    parents: Int32Array.from(marks, ({ parent }) => places.get(parent) ?? -1),
    radii: Float64Array.from(marks, ({ r }) => r),
    named: Uint8Array.from(marks, ({ id }) => Number(id !== null)),
  };
}

export function applyPlacement({ marks }: Scene, { xs, ys, discs }: Placement): void {
  marks.forEach((mark, at) => {
    mark.x = xs[at] ?? 0;
    mark.y = ys[at] ?? 0;
    mark.disc = { x: mark.x, y: mark.y, r: discs[at] ?? 0 };
  });
}

export function turnScene({ marks }: Scene, angle: number): void {
  for (const mark of marks) {
    Object.assign(mark, turned(mark, angle));
    Object.assign(mark.disc, turned(mark.disc, angle));
  }
}

/** Pages that a node stands for although the graph does not hold them. */
export interface HiddenPages {
  count: number;
  faults: number;
}
