// Takes nodes out of a tree. Only the elements that change are copied, and a copy's `parent` is still the page's.

import { isElement, isHeading, type PageElement, type PageNode } from "../../../model/markup/elements.ts";
import { isFormula } from "./formulas.ts";
import { isMain, UNSPELLED } from "./weigh.ts";

/** Where an element stands. */
export interface Place {
  root: PageElement;
  holder: PageElement;
  /** The elements on either side of it. */
  previous: PageElement | undefined;
  next: PageElement | undefined;
  /** Whether an element with this tag is around it. Any heading counts as `h1`, and any main part as `main`. */
  isIn(tag: string): boolean;
  /** Whether a link, a tab or a button of the page opens an element. */
  isOpened(element: PageElement): boolean;
}

export type Test = (element: PageElement, place: Place) => boolean;

/** The wanted nodes, with the elements around them. */
export function shownIn(element: PageElement, isWanted: (node: PageNode) => boolean): PageElement {
  if (UNSPELLED.has(element.tag)) return element;
  const children: PageNode[] = [];
  for (const child of element.children) {
    const inner = isElement(child) ? shownIn(child, isWanted) : child;
    const holdsWanted = isElement(inner) && !UNSPELLED.has(inner.tag) && inner.children.length > 0;
    if (isWanted(inner) || holdsWanted) children.push(inner);
  }
  return withChildren(element, children);
}

/** An element without those in it that pass a test. Code and formulas are left whole. */
export function pruned(root: PageElement, isUnwanted: Test, isOpened: Place["isOpened"]): PageElement {
  const depths = new Map<string, number>();
  const isIn = (tag: string): boolean => Boolean(depths.get(tag));

  function prune(holder: PageElement): PageElement {
    if (holder.tag === "pre" || UNSPELLED.has(holder.tag) || !holder.children.some(isElement)) return holder;
    const tag = isMain(holder) ? "main" : isHeading(holder) ? "h1" : holder.tag;
    const depth = depths.get(tag) ?? 0;
    depths.set(tag, depth + 1);
    const inner = holder.children.filter(isElement);
    const kept: PageNode[] = [];
    let at = -1;
    for (const child of holder.children) {
      if (isElement(child)) at++;
      if (!isElement(child) || isFormula(child)) kept.push(child);
      // Without one of its cells, a row would put the others under the wrong headers.
      else if (
        holder.tag === "tr" ||
        !isUnwanted(child, { root, holder, previous: inner[at - 1], next: inner[at + 1], isIn, isOpened })
      )
        kept.push(prune(child));
    }
    depths.set(tag, depth);
    return withChildren(holder, kept);
  }
  return prune(root);
}

function withChildren(element: PageElement, children: PageNode[]): PageElement {
  const isSame =
    children.length === element.children.length &&
    children.every((child, at) => child === element.children[at]);
  return isSame ? element : { ...element, children };
}
