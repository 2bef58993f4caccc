import { faultIf } from "../observations.ts";
import type { Rule } from "../rule.ts";
import { canonicalFault } from "./indexing.ts";

export const canonical: Rule = {
  id: "canonical",
  category: "discoverability",
  label: "Faulty canonical link",
  title: "Canonical links that fail, redirect or disagree",
  advice: "Name one canonical address, which answers 200 itself.",
  needs: "dom",
  comparesPages: true,
  points: 15,
  judge: (crawl) => (page) =>
    faultIf(canonicalFault(crawl, page.entry.url, page.content), page.facts.lines?.canonical),
};
