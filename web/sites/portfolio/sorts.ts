import type { SiteSort } from "../../../worker/model/catalogue/site.ts";
import { parameter } from "../../services/query.ts";

/** The address's `sort` is a field's name, with a minus in front for descending order. */
const WORST_FIRST = "normalised";

export const RANKINGS: { label: string; sort: SiteSort }[] = [
  { label: "Worst first", sort: WORST_FIRST },
  { label: "Biggest falls", sort: "change" },
  { label: "A to Z", sort: "name" },
];

export function presentSort(): string {
  return parameter("sort") ?? WORST_FIRST;
}
