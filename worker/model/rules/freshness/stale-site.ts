import type { Observation, Rule } from "../rule.ts";
import { ageOf } from "./age.ts";

export const staleSite: Rule = {
  id: "stale-site",
  category: "freshness",
  label: "No page changed for a long time",
  title: "No page changed for a long time",
  advice: "Find out whether the site still has an owner. Update it, archive it or retire it.",

  points: 40,
  threshold: "siteAgeDays",
  siteWide: true,
  judge(crawl) {
    let youngest: Observation | undefined;
    crawl.learn(({ entry, content }) => {
      const age = content.title !== undefined && ageOf(crawl, entry, content);
      if (age && age.value < (youngest?.value ?? Infinity)) youngest = age;
    });
    return () => youngest;
  },
};
