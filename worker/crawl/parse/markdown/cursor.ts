// What the rules that are added to markdown-it share.

import type { StateBlock } from "markdown-it";

/** The offset at which a line's own text begins, after its indent and the marks of quotes and lists. */
export function startOf({ bMarks, tShift }: StateBlock, line: number): number {
  return (bMarks[line] ?? 0) + (tShift[line] ?? 0);
}

/** The length of a sticky pattern's match at an offset, or 0. */
export function lengthAt(sticky: RegExp, text: string, at: number): number {
  sticky.lastIndex = at;
  return sticky.test(text) ? sticky.lastIndex - at : 0;
}
