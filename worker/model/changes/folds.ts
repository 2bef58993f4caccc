// One hint may stand for many faults. A fault is neither mended nor new for being told in the other way.

import type { Finding } from "../rules/finding.ts";
import { ruleOf } from "../rules/table.ts";

type Named = Pick<Finding, "kind" | "url">;

/** Gives the test of whether one of these findings stands for a fault, among others. `key` makes URLs comparable. */
export function foldTest(
  findings: Iterable<Finding>,
  key = (url: string): string => url,
): (fault: Named) => boolean {
  const folded = new Set<string>();
  for (const finding of findings) {
    for (const { kind, url } of unfolded(finding)) folded.add(`${kind} ${key(url)}`);
  }
  return ({ kind, url }) => folded.size > 0 && folded.has(`${kind} ${key(url)}`);
}

/** The faults that a finding stands for, as they are called when each is told alone. None if it is not folded. */
export function unfolded({ kind, urls }: Finding): Named[] {
  return urls?.map((url) => ({ kind: ruleOf(kind)?.relieves ?? kind, url })) ?? [];
}
