import type { Finding } from "../rules/finding.ts";
import { ruleOf } from "../rules/table.ts";
import { counted } from "../text.ts";
import { type CauseGroup, groupByCause } from "./cause-groups.ts";

export interface Cause extends Omit<CauseGroup, "phrase"> {
  headline: string;
}

/** The causes of the findings, each with its headline. */
export function causesOf(findings: Iterable<Finding>, startUrl: string): Cause[] {
  return groupByCause(findings, startUrl).map((group) => {
    const { kind, severity, shape, phrase, ...rest } = group;
    return { kind, severity, shape, headline: headlineOf(group), ...rest };
  });
}

/** What is wrong, in a line: a lone finding's message, or "400 broken URLs under one folder". */
export function headlineOf({ kind, phrase, findings }: CauseGroup): string {
  const [first, second] = findings;
  return first && !second ? first.message : countOf(kind, findings.length) + phrase;
}

function countOf(kind: string, findings: number): string {
  const { label, plural } = ruleOf(kind) ?? { plural: "findings" };
  return plural ? `${findings.toLocaleString("en")} ${plural}` : `${label}, on ${counted(findings, "page")}`;
}
