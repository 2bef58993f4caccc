import type { CrawlIndex } from "../store/crawl-index.ts";
import type { Work } from "../work.ts";
import type { Rule } from "./rule.ts";
import { applyRules, type RuleRun, type RuleSettings } from "./run.ts";
import { selectRules } from "./table.ts";

/** The rules that the settings give, or else those that the crawl's options name. */
export function chosenRules({ start }: CrawlIndex, settings: RuleSettings): Rule[] {
  return settings.rules ?? selectRules(start.options.rules);
}

export function runRules(index: CrawlIndex, settings: RuleSettings = {}): Work<RuleRun> {
  return applyRules(index, chosenRules(index, settings), settings);
}
