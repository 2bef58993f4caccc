import type { RuleResult } from "../../../worker/model/grades/grade.ts";
import type { SiteGrades } from "../../../worker/model/reports/audit/site-grades.ts";

/** The checks that fail, by what each costs the score. */
export function failedChecks({ checks, weights }: SiteGrades): RuleResult[] {
  const weighed = ({ cost, category }: RuleResult): number => cost * weights[category];
  return checks.filter(({ failed }) => failed > 0).sort((a, b) => weighed(b) - weighed(a));
}
