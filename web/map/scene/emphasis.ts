import { linksOf } from "../../layout/links.ts";
import type { Mark, Scene } from "./scene.ts";

/** More curves than this hide the map and slow it; the pages they lead to are still lit. */
const MOST_CURVES = 250;

/** What stands out while the rest is dimmed. */
export interface Emphasis {
  /** Null when nothing is dimmed. In the order that they deserve labels. */
  lit: Set<Mark> | null;
  /** The hovered or else the selected page. */
  subject: Mark | null;
  selected: Mark | null;
  /** The shortest click path, from the start to the subject. */
  path: Mark[];
  out: Mark[];
  into: Mark[];
  matches: Mark[];
}

export interface Attention {
  selected: number | null;
  hovered: number | null;
  highlighted: readonly number[] | null;
}

export const NO_ATTENTION: Attention = { selected: null, hovered: null, highlighted: null };

export function emphasise({ graph, markOf }: Scene, { selected, hovered, highlighted }: Attention): Emphasis {
  const id = hovered ?? selected ?? -1;
  const subject = markOf.get(id) ?? null;
  const marksOf = (ids: Iterable<number>): Mark[] => [
    ...new Set([...ids].flatMap((each) => markOf.get(each) ?? [])),
  ];
  const matches = marksOf(highlighted ?? []);
  const rest = { subject, selected: markOf.get(selected ?? -1) ?? null, matches };
  if (!subject) return { ...rest, lit: highlighted && new Set(matches), path: [], out: [], into: [] };

  const clicks = new Set([id]);
  for (const page of clicks) clicks.add(graph.nodes[page]?.parent ?? page);
  const path = marksOf(clicks).reverse();

  // Menus lead everywhere from everywhere. A link to one of their pages counts only as the way there.
  const links = linksOf(graph);
  const isOwn = (target: number): boolean =>
    !links.isNavigation(target) || graph.nodes[target]?.parent === id;
  const out = marksOf(links.from(id).filter(isOwn)).filter((mark) => mark !== subject);
  const into = marksOf(links.isNavigation(id) ? [] : links.into(id)).filter((mark) => mark !== subject);
  const lit = new Set([
    subject,
    ...path,
    ...(rest.selected ? [rest.selected] : []),
    ...matches,
    ...out,
    ...into,
  ]);
  return { ...rest, lit, path, out: out.slice(0, MOST_CURVES), into: into.slice(0, MOST_CURVES) };
}
