// When a link that fails is dead. The dashboard's rechecks and a check's cache both go by this.

import type { Verdict } from "./store/verdict.ts";

/** Whether a link worked. Null if its answer proves nothing, as a 403, a timeout or a stand-in does. */
export function proofOf(verdict: Verdict, isStandIn: boolean): boolean | null {
  if (verdict === "broken") return false;
  return verdict === "ok" && !isStandIn ? true : null;
}

export interface LinkJudgement {
  /** In how many turns in a row it has failed. */
  failures: number;
  state: "cleared" | "suspect" | "confirmed";
}

/**
 * One success clears a link, and failures in `turns` turns in a row confirm that it is dead.
 * A turn counts once, however often the link is asked in it. It is a recheck for the dashboard, and a day for a check.
 */
export function judgeLink(failedBefore: number, ok: boolean, turns: number, isNewTurn = true): LinkJudgement {
  if (ok) return { failures: 0, state: "cleared" };
  const failures = isNewTurn ? failedBefore + 1 : failedBefore;
  return { failures, state: failures >= turns ? "confirmed" : "suspect" };
}
