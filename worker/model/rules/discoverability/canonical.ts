import { faultIf } from "../observations.ts";
import type { Rule } from "../rule.ts";
import { canonicalFault } from "./indexing.ts";

export const canonical: Rule = {
  id: "canonical",
  category: "discoverability",
  severity: "warning",
  label: "Faulty canonical link",
  title: "Canonical links that fail, redirect or disagree",
  advice: "Name one canonical address, which answers 200 itself.",
  needs: "dom",
  points: 15,
  judge:
    (crawl) =>
    ({ entry, content, facts }) =>
      faultIf(canonicalFault(crawl, entry.url, content), facts.lines?.canonical),
};
