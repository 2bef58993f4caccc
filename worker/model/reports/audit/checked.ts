import type { GraphHeader } from "../../graph/graph.ts";
import { CATEGORIES, type Category } from "../../rules/category.ts";

/** The categories of which a crawl did not run every rule. */
export function uncheckedCategories({ options }: Pick<GraphHeader, "options">): Category[] {
  return CATEGORIES.filter((category) => !options.rules?.includes(category));
}

/** The value of `rules` that checks every category, and whatever else these options ask for, such as spelling. */
export function everyRule({ rules = [] }: GraphHeader["options"] = {}): string {
  return [...new Set([...CATEGORIES, ...rules])].join(",");
}

/** Nothing for a crawl that can be graded. */
export function whyNotGraded(header: Pick<GraphHeader, "options" | "stop">): string | undefined {
  if (uncheckedCategories(header).length > 0)
    return `That crawl did not run the rules of an audit. Set rules to ${everyRule()}.`;
  if (header.stop === "outage") return "The site went down during the crawl, so no grade is given.";
  return header.stop === "running" ? "The crawl has not ended, so it has no grades yet." : undefined;
}

const nameOf = (name: string): string => (name === "discoverability" ? `${name} (SEO)` : name);

const listed = (names: string[]): string => new Intl.ListFormat("en-GB").format(names);

/** As in "Checked: links. Not checked: performance and freshness." */
export function describeChecked({ options }: Pick<GraphHeader, "options">): string {
  const left = uncheckedCategories({ options });
  const checked = options.rules?.map(nameOf) ?? ["links", "copies", "canonicals", "sitemaps"];
  if (left.length === 0) return `Checked: ${listed(checked)}.`;
  // Some rules of a category may have run, by default or by their own names.
  if (options.rules && !options.rules.every((name) => CATEGORIES.includes(name as Category)))
    return `Checked: ${listed(checked)}. No other rule was run.`;
  const unchecked = options.rules
    ? left.map(nameOf)
    : ["accessibility", "the rest of SEO", "performance", "freshness"];
  return `Checked: ${listed(checked)}. Not checked: ${listed(unchecked)}.`;
}
