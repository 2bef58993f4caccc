import { isElement, keyword, type PageElement, type PageTree } from "../../../model/markup/elements.ts";
import { TAB_STRIP } from "../../../model/vocabulary/class-names.ts";
import { labelOf, weigh } from "./weigh.ts";

/** Elements are known by their offsets, which their copies share. */
export interface Tabs {
  /** The tabs that have a panel. */
  moved: Set<number>;
  /** By panel, the text of its tab. */
  labels: Map<number, string>;
}

/** The id of the element that a control opens. */
export function targetOf({ attributes }: PageElement): string | undefined {
  const selector =
    attributes.get("data-bs-target") ?? attributes.get("data-target") ?? attributes.get("href");
  return attributes.get("aria-controls") ?? (selector?.startsWith("#") ? selector.slice(1) : undefined);
}

/** Pairs each tab with its panel: by the id that one gives of the other, or else by their order. */
export function tabsOf({ elements }: PageTree): Tabs {
  const tabs: Tabs = { moved: new Set(), labels: new Map() };
  const strips = elements.filter(isStrip);
  if (strips.length === 0) return tabs;
  const byId = new Map(elements.map((element) => [element.attributes.get("id") ?? "", element]));
  const byLabel = new Map(
    elements.map((element) => [element.attributes.get("aria-labelledby") ?? "", element]),
  );
  const holders = new Set(strips.flatMap(({ parent }) => [parent ?? [], parent?.parent ?? []].flat()));
  const after = new Map(
    [...holders].flatMap((holder) => partsOf(holder).map((part, at, all) => [part, all[at + 1]])),
  );

  for (const strip of strips) {
    const items = partsOf(strip);
    if (items.some((item) => weigh(item).headings > 0 || labelOf(item) === "")) continue;
    const named = items.map((item) => {
      const [control = item] = partsOf(item).filter(({ tag }) => tag === "a" || tag === "button");
      const [target, id] = [
        targetOf(item) || targetOf(control),
        item.attributes.get("id") || control.attributes.get("id"),
      ];
      return (target ? byId.get(target) : undefined) ?? (id ? byLabel.get(id) : undefined);
    });
    const panels = named.some(Boolean) ? named : panelsAfter(strip, items.length, after);
    for (const [at, item] of items.entries()) {
      const panel = panels[at];
      if (!panel) continue;
      tabs.moved.add(item.offset);
      tabs.labels.set(panel.offset, labelOf(item));
    }
  }
  return tabs;
}

function isStrip(element: PageElement): boolean {
  const { attributes } = element;
  if (attributes.get("role") === "tablist") return true;
  if (!TAB_STRIP.test(attributes.get("class") ?? "")) return false;
  return partsOf(element).every(({ tag }) => /^(li|a|button|label)$/.test(tag));
}

/** Radio buttons are how tabs work without scripts. */
const partsOf = ({ children }: PageElement): PageElement[] =>
  children.filter(isElement).filter(({ tag }) => !/^(input|script|style|template)$/.test(tag));

/** They follow the strip or a wrapper around it, by themselves or in a wrapper of their own. */
function panelsAfter(
  strip: PageElement,
  count: number,
  after: Map<PageElement, PageElement | undefined>,
): PageElement[] {
  const first = after.get(strip) ?? (strip.parent && after.get(strip.parent));
  const following: PageElement[] = [];
  for (let next = first; next && following.length < count; next = after.get(next)) following.push(next);
  const arePanels = (parts: PageElement[]): boolean =>
    parts.length === count &&
    parts.every(
      (part) => keyword(part, "role") === "tabpanel" || /tab|pane|language-/i.test(keyword(part, "class")),
    );
  return [following, first ? partsOf(first) : []].find(arePanels) ?? [];
}
