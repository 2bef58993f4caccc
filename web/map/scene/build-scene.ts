import type { AnyGraph } from "../../../worker/model/light/light-graph.ts";
import { pathName } from "../../../worker/model/sections/names.ts";
import { folderPathOf } from "../../../worker/model/url/folder-path.ts";
import { clamp } from "../../layout/geometry.ts";
import { isFaulty } from "../../layout/holders.ts";
import {
  type Branch,
  mapTreeOf,
  type PageBranch,
  pagesIn,
  QUIET_WEIGHT,
  withOnlyEdition,
} from "../../layout/tree/map-tree.ts";
import type { SectionRef } from "../../layout/tree/sections.ts";
import { quietRadiusOf, radiusOf, type SizeBy } from "./encodings.ts";
import type { Changes } from "./legend.ts";
import { type Mark, putInOrbit, type Scene, type Shape } from "./scene.ts";

const RADIUS = {
  group: 2,
  heading: 4,
  ring: 2.8,
  manyRings: 9,
  removed: 4.5,
  fault: 6,
  leastStart: 7,
  leastFold: 13,
};
/** A page of another edition has this share of its usual radius. */
const ELSEWHERE = { share: 0.4, least: 2, most: 3 };
/** Room for the ring that marks the start. */
const START_RING = 3;

export interface SceneOptions {
  sizeBy: SizeBy;
  /** The section that alone is drawn. */
  focus?: SectionRef | null;
  /** The id of the edition that alone is drawn. */
  onlyEdition?: string;
  /** The sections that are each drawn as one mark. */
  folded?: ReadonlySet<SectionRef>;
  removed?: Changes["removed"];
}

interface BranchOptions extends SceneOptions {
  /** The edition in full view, which is that of the map's top. */
  edition: string | undefined;
}

/** Decides which marks are drawn. They have no positions until `applyPlacement` gives them a layout's. */
export function buildScene(graph: AnyGraph, options: SceneOptions): Scene {
  const { onlyEdition } = options;
  const scene: Scene = { graph, marks: [], markOf: new Map(), onlyEdition };
  const whole = mapTreeOf(graph);
  let top = (whole && sectionOf(whole, options.focus ?? null)) ?? whole;
  if (top && onlyEdition !== undefined) top = withOnlyEdition(top, onlyEdition || undefined);
  if (top) addBranch(scene, { ...options, edition: top.edition }, top, null);
  addRemovedPages(scene, options.removed ?? [], top === whole);
  return scene;
}

function refOf(branch: Branch): SectionRef | null {
  return branch.kind === "page" ? branch.node.id : branch.kind === "heading" ? branch.key : null;
}

function sectionOf(branch: Branch, ref: SectionRef | null): Branch | undefined {
  if (ref === null || refOf(branch) === ref) return branch;
  for (const child of branch.children) {
    const found = sectionOf(child, ref);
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
    section: null,
    shape,
    label,
    parent,
    children: [],
    satellites: [],
    core: 1,
    size: 0,
    weight: 0,
    isQuiet: false,
    disc,
    hidden: null,
    detached: false,
  };
  parent?.children.push(mark);
  scene.marks.push(mark);
  return mark;
}

function addBranch(scene: Scene, options: BranchOptions, branch: Branch, parent: Mark | null): void {
  if (branch.kind === "unvisited") {
    const { url, count, name } = branch;
    const mark = addMark(scene, parent, url, "ring", name, count > 1 ? RADIUS.manyRings : RADIUS.ring);
    if (count > 1) mark.hidden = { count, faults: 0 };
    return;
  }
  const mark =
    branch.kind === "page" ? addPage(scene, options, branch, parent) : addJunction(scene, branch, parent);
  mark.section = refOf(branch);
  mark.isFront = branch.isFront;
  if (parent) quieten(mark, branch, branch.edition !== options.edition, scene.graph);
  const isFolded = mark.section !== null && options.folded?.has(mark.section) === true;
  if (isFolded) standFor(scene, mark, pagesIn(branch));
  if (branch.kind === "page" && !isFolded) putInOrbit(mark, branch.satellites);
  for (const satellite of mark.satellites) scene.markOf.set(satellite.id ?? -1, satellite);

  for (const child of isFolded ? [] : branch.children) addBranch(scene, options, child, mark);
  mark.size = branch.size;
  mark.weight = branch.edition === options.edition ? branch.weight : QUIET_WEIGHT * branch.weight;
}

/** Another edition shows only its name, its shape and what is broken in it. */
function quieten(mark: Mark, branch: Branch, isOtherEdition: boolean, graph: AnyGraph): void {
  if (branch.isFront) return;
  mark.isElsewhere = isOtherEdition && !branch.isQuiet && mark.shape !== "cross";
  mark.isQuiet = branch.isQuiet || mark.isElsewhere;
  if (!mark.isQuiet) return;
  if (mark.shape === "junction") mark.r = RADIUS.group;
  else if (branch.isQuiet) mark.r = quietRadiusOf(mark.r, graph);
  else mark.r = clamp(ELSEWHERE.share * mark.r, ELSEWHERE.least, ELSEWHERE.most);
}

function addJunction(scene: Scene, branch: Branch, parent: Mark | null): Mark {
  if (branch.kind !== "heading")
    return addMark(scene, parent, `${parent?.key} ${branch.name}`, "junction", branch.name, RADIUS.group);
  const mark = addMark(scene, parent, branch.key, "junction", branch.name, RADIUS.heading);
  mark.detached = branch.detached;
  return mark;
}

function addPage(scene: Scene, options: SceneOptions, branch: PageBranch, parent: Mark | null): Mark {
  const { id, url, verdict } = branch.node;
  const shape = verdict === "broken" ? "cross" : verdict === "unverified" ? "diamond" : "dot";
  const radius = shape === "dot" ? radiusOf(branch.node, scene.graph, options.sizeBy) : RADIUS.fault;
  const mark = addMark(scene, parent, url, shape, branch.name, radius);
  if (!parent) mark.r = Math.max(radius, RADIUS.leastStart) + START_RING;
  mark.id = id;
  if (branch.node.rendered && scene.graph.graph.options.thumbnails) mark.hasThumbnail = true;
  scene.markOf.set(id, mark);
  return mark;
}

/** Makes one mark stand for these pages. */
function standFor(scene: Scene, mark: Mark, pages: number[]): void {
  const hidden = { count: 0, faults: 0 };
  for (const page of pages) {
    scene.markOf.set(page, mark);
    hidden.count += Number(page !== mark.id);
    if (page !== mark.id && isFaulty(scene.graph, page)) hidden.faults++;
  }
  if (hidden.count === 0) return;
  mark.hidden = hidden;
  mark.r = RADIUS.leastFold + 2 * Math.cbrt(hidden.count);
}

/**
 * A removed page hangs from its directory's index page, or else beside the other pages of its directory.
 * Failing both, it hangs from the start page, but only if the whole map is shown.
 */
function addRemovedPages(scene: Scene, removed: Changes["removed"], isWhole: boolean): void {
  if (removed.length === 0) return;
  const homes = new Map<string, Mark>();
  const pages = scene.marks.filter(({ id }) => id !== null).reverse();
  for (const mark of pages) homes.set(folderPathOf(mark.key).directory, mark.parent ?? mark);
  for (const mark of pages) homes.set(folderPathOf(mark.key).own, mark);
  for (const { url, title } of removed) {
    const home = homes.get(folderPathOf(url).directory) ?? (isWhole ? scene.marks[0] : undefined);
    if (home) addMark(scene, home, url, "dashed-ring", title || pathName(url), RADIUS.removed);
  }
}
