import { withoutQuery } from "../../model/walk/hit.ts";
import { addsNoWords, isDated } from "../frontier/traps.ts";

/** One step to more of the same leads from a list to its items. The second leads into a corner. */
export const CORNER_STEPS = 2;

/** A link or a form on a page. */
export interface Exit {
  url: string;
  /** The body, if it is a POST. */
  form?: string;
}

export interface Move extends Exit {
  /** The page that the exit is on; undefined for the start. */
  from?: string;
  /** Steps in a row that led to more of the same. */
  run: number;
}

/** The move by an exit of the page at `url`, which `arrival` led to. All that lies behind a corner belongs to it. */
export function moveOn(arrival: Move, url: string, exit: Exit): Move {
  const move = { ...exit, from: url, run: arrival.run };
  if (arrival.run >= CORNER_STEPS || arrival.from === undefined) return move;
  if (narrows(exit.url, url)) return { ...move, run: CORNER_STEPS };
  if (!addsNoWords(exit.url, url)) return { ...move, run: 0 };
  return { ...move, run: isDated(exit.url) ? CORNER_STEPS : arrival.run + 1 };
}

/** The same page with one more parameter, as a facet adds it. */
function narrows(next: string, url: string): boolean {
  const parametersIn = (text: string): number => text.split(/[?&]/).length;
  return withoutQuery(next) === withoutQuery(url) && parametersIn(next) > parametersIn(url);
}
