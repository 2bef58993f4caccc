import { groupBy } from "../lists.ts";
import type { FieldName } from "./fields.ts";
import { isFailure, pageOf } from "./hit.ts";
import type { GroupSummary, Hit, Totals } from "./schema.ts";
import { type Sort, summarise, totalsOf, usualSort } from "./summary.ts";

/** How many hits there were of one path, with the result that they have in common. */
type PathCount<Shared extends keyof Hit = never> = Pick<Hit, "path" | Shared> & { hits: number };

/** Each list after `groups` has the most frequent first. */
export interface WalkReport extends Totals {
  groupBy: FieldName;
  sort: Sort;
  groups: GroupSummary[];
  /** `from` lists the pages that link to the path. */
  failures: (PathCount<"result_cd" | "result_msg"> & { from: string[] })[];
  flaky: (PathCount & { errors: number })[];
  redirects: PathCount<"redirect">[];
  invalid: PathCount<"result_msg">[];
}

type Group = [Hit, ...Hit[]];

export function walkReportOf(hits: Hit[], field: FieldName, sort: Sort = usualSort(field)): WalkReport {
  return {
    ...totalsOf(hits),
    groupBy: field,
    sort,
    groups: summarise(hits, field, sort),
    failures: failuresOf(hits),
    flaky: flakyOf(hits),
    redirects: redirectsOf(hits),
    invalid: invalidPagesOf(hits),
  };
}

function failuresOf(hits: Hit[]): WalkReport["failures"] {
  return grouped(hits.filter(isFailure), ({ path, result_cd }) => `${result_cd} ${path}`).map((group) => {
    const [{ path, result_cd, result_msg }] = group;
    const from = [...new Set(group.map(({ prevpath }) => prevpath))].filter(Boolean).sort();
    return { path, result_cd, result_msg, hits: group.length, from };
  });
}

/**
 * The pages that failed only sometimes. A request that always gets a 4xx is left out: it is a
 * broken link, and does not make the same page with another query unreliable.
 */
function flakyOf(hits: Hit[]): WalkReport["flaky"] {
  const isClientError = ({ result_cd }: Hit): boolean => result_cd >= 400 && result_cd < 500;
  const requests = grouped(hits, ({ path, form }) => `${path} ${form}`);
  const counted = requests.filter((group) => !group.every(isClientError)).flat();
  return grouped(counted, pageOf)
    .map((group) => ({ path: pageOf(group[0]), hits: group.length, errors: group.filter(isFailure).length }))
    .filter((page) => page.errors > 0 && page.errors < page.hits)
    .sort((a, b) => b.errors - a.errors);
}

function redirectsOf(hits: Hit[]): WalkReport["redirects"] {
  const redirected = hits.filter(({ redirect }) => redirect !== "");
  const groups = grouped(redirected, ({ path, redirect }) => `${path} ${redirect}`);
  return groups.map((group) => ({ path: group[0].path, redirect: group[0].redirect, hits: group.length }));
}

function invalidPagesOf(hits: Hit[]): WalkReport["invalid"] {
  const invalid = hits.filter(({ html_valid }) => html_valid === 0);
  const groups = grouped(invalid, pageOf);
  return groups.map((group) => ({
    path: group[0].path,
    result_msg: group[0].result_msg,
    hits: group.length,
  }));
}

/** The hits that share a key, the largest group first. */
function grouped(hits: Hit[], keyOf: (hit: Hit) => string): Group[] {
  const groups = [...groupBy(hits, keyOf).values()] as Group[];
  return groups.sort((a, b) => b.length - a.length || (a[0].path < b[0].path ? -1 : 1));
}
