import { judgeLink } from "../link-state.ts";
import { DAY_MS } from "../time.ts";
import type { LinkState } from "./finding.ts";

const LONGEST_HISTORY = 60;
/** A link is flaky if it has worked and then failed again within this time. */
const MEMORY_MS = 30 * DAY_MS;

export type LinkCheck = [at: number, ok: boolean, message: string];

export interface RecheckRules {
  times: number;
  overMs: number;
}

/** What is known of a link that failed. */
export interface Watch {
  state: LinkState;
  history: LinkCheck[];
  /** How many rechecks in a row have failed. */
  failures: number;
  /** How many more rechecks there will be, even if they all succeed. */
  left: number;
  dueAt: number | null;
}

/** A scan found the link broken. That begins a series of rechecks, unless one is under way or has confirmed it. */
export function sawFailing(watch: Watch | undefined, check: LinkCheck, rules: RecheckRules): Watch {
  const history = remember(watch, check);
  if (watch?.state === "confirmed") return { ...watch, history };
  const state = hasRelapsed(history) ? "flaky" : "suspect";
  if (watch?.dueAt) return { ...watch, state, history };
  return { state, history, failures: 0, left: rules.times, dueAt: nextAfter(check, rules) };
}

/** Records a recheck. The series goes on after a success, since that is the only way to see that a link is flaky. */
export function rechecked(watch: Watch, check: LinkCheck, rules: RecheckRules): Watch {
  const [, ok] = check;
  const history = remember(watch, check);
  const { failures, state: judged } = judgeLink(watch.failures, ok, rules.times);
  if (judged === "confirmed") return { state: judged, history, failures, left: 0, dueAt: null };

  const left = Math.max(0, watch.left - 1);
  const state = hasRelapsed(history) ? "flaky" : judged;
  return { state, history, failures, left, dueAt: left > 0 || !ok ? nextAfter(check, rules) : null };
}

/** A recheck that could not verify the link uses up its turn, and neither confirms nor clears it. */
export function recheckedInVain(watch: Watch, at: number, rules: RecheckRules): Watch {
  const left = Math.max(0, watch.left - 1);
  return { ...watch, left, dueAt: left > 0 ? at + recheckIntervalMs(rules) : null };
}

/** A scan no longer found it broken. */
export function sawMended(watch: Watch, at: number): Watch {
  const history = remember(watch, [at, true, "It works, or is no longer linked"]);
  return { state: hasRelapsed(history) ? "flaky" : "cleared", history, failures: 0, left: 0, dueAt: null };
}

export function recheckIntervalMs({ times, overMs }: RecheckRules): number {
  return Math.ceil(overMs / times);
}

function nextAfter([at]: LinkCheck, rules: RecheckRules): number {
  return at + recheckIntervalMs(rules);
}

function remember(watch: Watch | undefined, check: LinkCheck): LinkCheck[] {
  return [...(watch?.history ?? []), check].slice(-LONGEST_HISTORY);
}

function hasRelapsed(history: LinkCheck[]): boolean {
  const [now = 0] = history.at(-1) ?? [];
  return history.some(([at, ok], place) => {
    const [workedAt = 0, worked] = history[place - 1] ?? [];
    return !ok && worked && now - Math.min(at, workedAt) < MEMORY_MS;
  });
}
