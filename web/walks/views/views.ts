import { describeFlaws } from "../../../worker/model/flaws.ts";
import { problemOf } from "../../../worker/model/problem.ts";
import { foldCase } from "../../../worker/model/searches/text-search.ts";
import { FIELDS } from "../../../worker/model/walk/fields.ts";
import { matcherOf, OPERATORS, parseFilter } from "../../../worker/model/walk/filter.ts";
import { usualSort } from "../../../worker/model/walk/summary.ts";
import type { WalkView } from "../../../worker/model/walk/view.ts";

export interface NamedView extends WalkView {
  /** Only a saved view has one. */
  id?: string;
  name: string;
}

export const BUILT_IN: NamedView[] = [
  { name: "Slowest pages", where: [], groupBy: "page" },
  { name: "Slowest sections", where: [], groupBy: "prefix" },
  { name: "Failures", where: ["failed=1"], groupBy: "path", sort: "hits" },
  { name: "Pages that link to failures", where: ["failed=1"], groupBy: "prevpath", sort: "hits" },
  { name: "Redirects", where: ["redirect!="], groupBy: "path", sort: "hits" },
  { name: "Invalid HTML", where: ["html_valid=0"], groupBy: "page", sort: "hits" },
];

export function builtInNamed(name: string): NamedView | undefined {
  const plain = foldCase(name.trim().replace(/\s+/g, " "));
  return BUILT_IN.find((view) => foldCase(view.name) === plain);
}

/** The API knows no built-in views, so a program may have saved a namesake of one. */
export function labelOf({ id, name }: NamedView): string {
  return id && builtInNamed(name) ? `${name} (saved)` : name;
}

/** Only what makes a view, of something that holds one. */
export function partsOf({ where, groupBy, sort, reverse }: WalkView): WalkView {
  return { where, groupBy, sort, reverse: reverse || undefined };
}

export function isSameView(a: WalkView, b: WalkView): boolean {
  const keyOf = ({ where, groupBy, sort, reverse = false }: WalkView): string =>
    JSON.stringify([where.toSorted(), groupBy, sort ?? usualSort(groupBy), reverse]);
  return keyOf(a) === keyOf(b);
}

/** Why the server would refuse a filter, or undefined if it is valid. */
export function filterError(filter: string): string | undefined {
  try {
    matcherOf([filter]);
    return undefined;
  } catch (error) {
    const { flaws, detail } = problemOf(error);
    return flaws ? describeFlaws(flaws, () => `“${FIELDS[parseFilter(filter).field].label}”`) : detail;
  }
}

/** A filter in words. An invalid one, which someone typed into the address bar, is shown as it is. */
export function describeHitFilter(filter: string): string {
  if (filterError(filter)) return filter;
  const { field, operator, value } = parseFilter(filter);
  return `${FIELDS[field].label} ${OPERATORS[operator].label} ${value || "empty"}`;
}
