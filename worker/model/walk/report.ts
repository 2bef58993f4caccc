import type { FieldName } from "./fields.ts";
import { type Hit, isFailure, withoutQuery } from "./hit.ts";
import { type GroupSummary, type Sort, summarise, type Totals, totalsOf, usualSort } from "./summary.ts";

/** One way in which a path failed. */
interface Failure {
  path: string;
  result_cd: number;
  result_msg: string;
  hits: number;
  /** The pages that link to it. */
  from: string[];
}

interface Flaky {
  path: string;
  hits: number;
  errors: number;
}

interface Redirection {
  path: string;
  redirect: string;
  hits: number;
}

interface InvalidPage {
  path: string;
  result_msg: string;
  hits: number;
}

/** Each list after `groups` has the most frequent first. */
export interface WalkReport extends Totals {
  groupBy: FieldName;
  sort: Sort;
  groups: GroupSummary[];
  failures: Failure[];
  flaky: Flaky[];
  redirects: Redirection[];
  invalid: InvalidPage[];
}

export function walkReportOf(hits: Hit[], groupBy: FieldName, sort: Sort = usualSort(groupBy)): WalkReport {
  return {
    ...totalsOf(hits),
    groupBy,
    sort,
    groups: summarise(hits, groupBy, sort),
    failures: failuresOf(hits),
    flaky: flakyOf(hits),
    redirects: redirectionsOf(hits),
    invalid: invalidPagesOf(hits),
  };
}

function failuresOf(hits: Hit[]): Failure[] {
  const kinds = alike(hits.filter(isFailure), ({ path, result_cd }) => `${result_cd} ${path}`);
  return kinds.map((hits) => {
    const [{ path, result_cd, result_msg }] = hits;
    const from = [...new Set(hits.map(({ prevpath }) => prevpath))].filter(Boolean).sort();
    return { path, result_cd, result_msg, hits: hits.length, from };
  });
}

/** By page. A request that always gets a 4xx is a broken link, and says nothing of the page's other queries. */
function flakyOf(hits: Hit[]): Flaky[] {
  const isTurnedDown = ({ result_cd }: Hit): boolean => result_cd >= 400 && result_cd < 500;
  const requests = alike(hits, ({ path, form }) => `${path} ${form}`);
  const telling = requests.filter((hits) => !hits.every(isTurnedDown)).flat();
  return alike(telling, ({ path }) => withoutQuery(path))
    .map((hits) => ({
      path: withoutQuery(hits[0].path),
      hits: hits.length,
      errors: hits.filter(isFailure).length,
    }))
    .filter(({ hits, errors }) => errors > 0 && errors < hits)
    .sort((a, b) => b.errors - a.errors);
}

function redirectionsOf(hits: Hit[]): Redirection[] {
  const redirected = hits.filter(({ redirect }) => redirect !== "");
  const kinds = alike(redirected, ({ path, redirect }) => `${path} ${redirect}`);
  return kinds.map((hits) => ({ path: hits[0].path, redirect: hits[0].redirect, hits: hits.length }));
}

function invalidPagesOf(hits: Hit[]): InvalidPage[] {
  const invalid = hits.filter(({ html_valid }) => html_valid === 0);
  return alike(invalid, ({ path }) => withoutQuery(path)).map((hits) => {
    const [{ path, result_msg }] = hits;
    return { path, result_msg, hits: hits.length };
  });
}

function alike(hits: Hit[], keyOf: (hit: Hit) => string): [Hit, ...Hit[]][] {
  const kinds = new Map<string, [Hit, ...Hit[]]>();
  for (const hit of hits) {
    const kind = kinds.get(keyOf(hit));
    if (kind) kind.push(hit);
    else kinds.set(keyOf(hit), [hit]);
  }
  return [...kinds.values()].sort((a, b) => b.length - a.length || (a[0].path < b[0].path ? -1 : 1));
}
