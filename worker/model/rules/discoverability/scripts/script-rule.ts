import { isTruncated } from "../../../store/entry.ts";
import { FINE } from "../../observations.ts";
import type { Judge, Rule, RuleContext } from "../../rule.ts";
import { renders } from "../../rule.ts";

type ScriptRuleText = Pick<Rule, "id" | "label" | "title" | "advice" | "points">;

/** A rule about what only a page's scripts tell search engines. Its judge is shown the pages that were rendered. */
export function scriptRule(text: ScriptRuleText, judgeFor: (crawl: RuleContext) => Judge): Rule {
  function judge(crawl: RuleContext): Judge {
    const judgeRendered = judgeFor(crawl);
    return (page) => {
      const { rendered, noBrowser, notFound } = page.content;
      // An app has no other way to mark a missing page than by its scripts.
      if (noBrowser || notFound || isTruncated(page.entry)) return undefined;
      // `auto` passes over a page only if scripts added none of this to others like it.
      return rendered ? judgeRendered(page) : FINE;
    };
  }
  return { ...text, category: "discoverability", needs: "browser", applies: renders, judge };
}
