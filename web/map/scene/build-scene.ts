import type { Graph } from "../../../worker/model/graph/graph.ts";
import { pathName } from "../../../worker/model/sections/names.ts";
import { folderPathOf } from "../../../worker/model/url/folder-path.ts";
import { errorCountsOf } from "../../layout/holders.ts";
import { type Branch, mapTreeOf, pagesIn } from "../../layout/tree/map-tree.ts";
import { sectionsOf } from "../../layout/tree/sections.ts";
import { radiusOf, type SizeBy } from "./encodings.ts";
import type { Changes } from "./legend.ts";
import type { HiddenPages, Mark, Scene, Shape } from "./scene.ts";

const RADIUS = { group: 2, ring: 2.8, manyRings: 9, removed: 4.5, fault: 6, leastStart: 7, leastFold: 13 };
/** Room for the ring that marks the start. */
const START_RING = 3;

type PageBranch = Branch & { kind: "page" };

export interface SceneOptions {
  sizeBy: SizeBy;
  /** The page whose section alone is drawn. */
  focus?: number | null;
  /** The pages whose sections are each drawn as one mark. */
  folded?: ReadonlySet<number>;
  /** By node id, the pages that the server left out of the graph. */
  hidden?: ReadonlyMap<number, HiddenPages>;
  removed?: Changes["removed"];
}

/** Decides which marks are drawn. They have no positions until `applyPlacement` gives them a layout's. */
export function buildScene(graph: Graph, options: SceneOptions): Scene {
  const scene: Scene = { graph, marks: [], markOf: new Map() };
  const whole = mapTreeOf(graph);
  const top = (whole && sectionOf(whole, options.focus ?? null)) ?? whole;
  if (top) addBranch(scene, options, top, null);
  addRemovedPages(scene, options.removed ?? [], top === whole);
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
    detached: false,
  };
  parent?.children.push(mark);
  scene.marks.push(mark);
  return mark;
}

/** Adds the marks for a branch, and returns how many of its pages the server left out of the graph. */
function addBranch(scene: Scene, options: SceneOptions, branch: Branch, parent: Mark | null): number {
  if (branch.kind === "unvisited") {
    const { url, count } = branch;
    const label = count > 1 ? `${count.toLocaleString("en")} more not visited` : pathName(url);
    const mark = addMark(scene, parent, url, "ring", label, count > 1 ? RADIUS.manyRings : RADIUS.ring);
    if (count > 1) mark.hidden = { count, faults: 0 };
    return 0;
  }
  const mark =
    branch.kind === "page"
      ? addPage(scene, options, branch, parent)
      : addMark(scene, parent, `${parent?.key} ${branch.path}`, "junction", branch.path, RADIUS.group);
  mark.detached = branch.kind === "group" && branch.detached === true;
  const isFolded = mark.id !== null && options.folded?.has(mark.id);
  let beyond = options.hidden?.get(mark.id ?? -1)?.count ?? 0;
  for (const child of isFolded ? [] : branch.children) beyond += addBranch(scene, options, child, mark);
  // On a job's folded map, a node with a `part` stands for a batch of siblings. It is no section, so it
  // counts as one page, and its label does not displace those of real sections.
  mark.size = branch.kind === "page" && "part" in branch.node ? 1 : branch.size + beyond;
  return beyond;
}

function addPage(scene: Scene, options: SceneOptions, branch: PageBranch, parent: Mark | null): Mark {
  const { graph } = scene;
  const { id, url, verdict } = branch.node;
  const shape = verdict === "broken" ? "cross" : verdict === "unverified" ? "diamond" : "dot";
  const radius = shape === "dot" ? radiusOf(branch.node, graph, options.sizeBy) : RADIUS.fault;
  const mark = addMark(scene, parent, url, shape, sectionsOf(graph).names[id] ?? "", radius);
  mark.id = id;

  const held = options.folded?.has(id) ? pagesIn(branch) : [id];
  const hidden = { count: held.length - 1, faults: 0 };
  for (const page of held) {
    scene.markOf.set(page, mark);
    hidden.count += options.hidden?.get(page)?.count ?? 0;
    hidden.faults += options.hidden?.get(page)?.faults ?? 0;
    const isFaulty = graph.nodes[page]?.verdict === "broken" || errorCountsOf(graph).has(page);
    if (page !== id && isFaulty) hidden.faults++;
  }
  if (hidden.count > 0) {
    mark.hidden = hidden;
    mark.r = RADIUS.leastFold + 2 * Math.cbrt(hidden.count);
  } else if (!parent) {
    mark.r = Math.max(mark.r, RADIUS.leastStart) + START_RING;
  }
  return mark;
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
