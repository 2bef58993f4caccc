/** An open element, and how many of its name are open inside it, itself included. */
export interface Nesting {
  tag: string;
  depth: number;
}

/** Nothing once the element itself has closed. */
export function afterClosing(open: Nesting, tag: string): Nesting | undefined {
  return tag === open.tag && --open.depth === 0 ? undefined : open;
}
