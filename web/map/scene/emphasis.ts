import { isInMenus } from "../../../worker/model/sections/site.ts";
import { oncePerGraph, sourceOf } from "../../layout/source.ts";
import { type Mark, marksFor, type Scene } from "./scene.ts";

/** More curves than this would hide the map and slow it down. The pages that they lead to are still lit. */
const MOST_CURVES = 250;

/** What stands out while the rest is dimmed. */
export interface Emphasis {
  /**
   * The marks that are not dimmed, in the order in which they get labels. It is null if nothing is dimmed.
   */
  lit: Set<Mark> | null;
  /** The hovered or else the selected page. */
  active: Mark | null;
  selected: Mark | null;
  /** The shortest click path from the start to the active page. */
  path: Mark[];
  /** The pages that the active page links to. */
  out: Mark[];
  /** The pages that link to the active page. */
  into: Mark[];
  /** The highlighted pages, such as the results of a search. */
  matches: Mark[];
}

export interface SelectionState {
  selected: number | null;
  hovered: number | null;
  highlighted: readonly number[] | null;
}

export const NO_SELECTION: SelectionState = { selected: null, hovered: null, highlighted: null };

const countWorking = oncePerGraph(({ nodes }) => nodes.filter(({ verdict }) => verdict === "ok").length);

export function emphasise(scene: Scene, { selected, hovered, highlighted }: SelectionState): Emphasis {
  const { graph, markOf } = scene;
  const id = hovered ?? selected ?? -1;
  const active = markOf.get(id) ?? null;
  const matches = marksFor(scene, highlighted ?? []);
  const rest = { active, selected: markOf.get(selected ?? -1) ?? null, matches };
  if (!active) return { ...rest, lit: highlighted && new Set(matches), path: [], out: [], into: [] };

  // A Set's loop also visits what is added during it, so this follows the parents up to the start.
  const clicks = new Set([id]);
  for (const page of clicks) clicks.add(graph.nodes[page]?.parent ?? page);
  const path = marksFor(scene, clicks).reverse();

  // Nearly every page links to the pages in the site's menus, so such links are left out. The exception is
  // the link that lies on such a page's shortest click path.
  const source = sourceOf(graph);
  const links = source.linksOf(id);
  const isNavigation = (page: number): boolean => isInMenus(source.countInto(page), countWorking(graph));
  const isOwn = (target: number): boolean => !isNavigation(target) || graph.nodes[target]?.parent === id;
  const others = (ids: Iterable<number>): Mark[] => marksFor(scene, ids).filter((mark) => mark !== active);
  const out = others(links?.from.filter(isOwn) ?? []);
  const into = others(isNavigation(id) ? [] : (links?.into ?? []));
  const lit = new Set([active, ...path, rest.selected ?? active, ...matches, ...out, ...into]);
  return { ...rest, lit, path, out: out.slice(0, MOST_CURVES), into: into.slice(0, MOST_CURVES) };
}
