import { sectionsOf } from "../../layout/tree/sections.ts";
import { ZOOM_STEP } from "../../map/map-view.ts";
import { SIZINGS } from "../../map/scene/encodings.ts";
import type { Exploration } from "../state/exploration.svelte.ts";
import { NO_HIGHLIGHTS, PANELS, type Panel } from "../state/view-state.svelte.ts";

const PAN_PX = 120;

interface Shortcut {
  /** As `KeyboardEvent.key` names them. `run` is told which of them was pressed. */
  keys: string[];
  does: string;
  run(exploration: Exploration, which: number): void;
}

const nextKey = (table: object, key: string): string => {
  const keys = Object.keys(table);
  return keys[(keys.indexOf(key) + 1) % keys.length] ?? key;
};

function focusField(id: string): void {
  const field = document.getElementById(id);
  if (!(field instanceof HTMLInputElement)) return;
  field.focus();
  field.select();
}

/** Steps through the matching pages, or, if nothing is highlighted, through the selected page's siblings. */
function step(exploration: Exploration, by: number): void {
  const { matches, selected, graph } = exploration;
  const { parent, children } = sectionsOf(graph);
  const above = selected ? parent(selected.id) : null;
  const ids = matches ?? (above === null ? exploration.listed.map(({ id }) => id) : children(above));
  const at = ids.indexOf(selected?.id ?? -1);
  const next = ids.at(at < 0 ? Math.min(by, 0) : (at + by) % ids.length);
  if (next !== undefined) exploration.reveal(next);
}

function changeLevel(exploration: Exploration, up: boolean): void {
  const { selected, graph } = exploration;
  const { parent, children } = sectionsOf(graph);
  const next = selected ? (up ? parent(selected.id) : children(selected.id)[0]) : graph.nodes[0]?.id;
  if (typeof next === "number") exploration.reveal(next);
}

/** Clears one thing at each press: the selection, then the highlights, the focus and the edition. */
function clear(exploration: Exploration): void {
  if (exploration.selected) exploration.select(null);
  else if (exploration.matches) exploration.highlight(NO_HIGHLIGHTS);
  else if (exploration.focused !== null) exploration.focus(null);
  else if (exploration.edition) exploration.showEdition("");
}

export const SHORTCUTS: Shortcut[] = [
  { keys: ["/"], does: "Search the pages", run: () => focusField("search") },
  { keys: ["g"], does: "Go to another site", run: () => focusField("address") },
  { keys: ["n", "p"], does: "Next or previous page", run: (on, which) => step(on, which === 0 ? 1 : -1) },
  { keys: ["u", "d"], does: "Up or down a section", run: (on, which) => changeLevel(on, which === 0) },
  {
    keys: ["o"],
    does: "Focus on the page’s section",
    run: (on) => on.focus(on.selected?.id === on.focused ? null : (on.selected?.id ?? null)),
  },
  { keys: ["x"], does: "Fold or unfold it", run: (on) => on.selected && on.toggleFold(on.selected.id) },
  { keys: ["Escape"], does: "Clear the selection, marks, focus", run: clear },
  {
    keys: ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"],
    does: "Pan",
    run: ({ map }, which) => map?.panBy([-PAN_PX, PAN_PX][which] ?? 0, [-PAN_PX, PAN_PX][which - 2] ?? 0),
  },
  {
    keys: ["+", "-"],
    does: "Zoom",
    run: ({ map }, which) => map?.zoomBy(which === 0 ? ZOOM_STEP : 1 / ZOOM_STEP),
  },
  { keys: ["f"], does: "Fit the whole map", run: ({ map }) => map?.fit() },
  {
    keys: ["c"],
    does: "Next colouring",
    run: ({ view, colourings, colour }) => view.change({ colour: nextKey(colourings, colour) }),
  },
  { keys: ["s"], does: "Next sizing", run: ({ view }) => view.change({ size: nextKey(SIZINGS, view.size) }) },
  { keys: ["t"], does: "Show or hide the table", run: ({ view }) => view.toggleTable() },
  {
    keys: ["1", "2", "3", "4"],
    does: Object.values(PANELS).join(", "),
    run: (on, which) => on.openPanel(Object.keys(PANELS)[which] as Panel),
  },
];

/** A selector for the elements that need this key themselves, and in which it is therefore no shortcut. */
function keyConsumers(key: string): string {
  const typing = "input:not([type=checkbox]), textarea, dialog";
  if (key.startsWith("Arrow")) return `${typing}, select, aside, table`;
  return /^\w$/.test(key) ? `${typing}, select` : typing;
}

/** The key that a press means as a shortcut; nothing if it belongs to a field, a dialog or the browser. */
export function shortcutKey(event: KeyboardEvent): string | undefined {
  const { key, target } = event;
  const withAltGr = event.getModifierState("AltGraph");
  if (event.defaultPrevented || (!withAltGr && (event.ctrlKey || event.metaKey || event.altKey)))
    return undefined;
  if (target instanceof Element && target.closest(keyConsumers(key))) return undefined;
  // Plus shares a key with equals on many keyboards.
  return key === "=" ? "+" : key;
}
