import { fingerprint } from "../../../fingerprint.ts";
import { faultIf } from "../../observations.ts";
import type { Judge, PageAt, Rule, RuleContext } from "../../rule.ts";
import { forSearch, isForSearch, listOf, namedPage, withoutIndex } from "../indexing.ts";
import { localeOf } from "../translations.ts";

/** Fails the pages that share a text, unless they are one page to a search engine, one list, or translations. */
function sharedTextJudge(crawl: RuleContext, name: "title" | "description"): Judge {
  const owners = new Map<number, number>();
  const shared = new Set<number>();
  const keyOf = (page: PageAt): number => fingerprint(`${localeOf(crawl, page)} ${page.content[name]}`);
  crawl.learn((page) => {
    if (!page.content[name] || !isForSearch(crawl, page)) return;
    const key = keyOf(page);
    const { url } = (namedPage(crawl, page.entry) ?? page).entry;
    const owner = fingerprint(listOf(withoutIndex(url)));
    if (!owners.has(key)) owners.set(key, owner);
    else if (owners.get(key) !== owner) shared.add(key);
  });
  return forSearch(crawl, (page) => {
    const text = page.content[name];
    return faultIf(text && shared.has(keyOf(page)) && `"${text}"`, page.facts.lines?.[name]);
  });
}

export const duplicateTitle: Rule = {
  id: "duplicate-title",
  category: "discoverability",
  label: "Title shared with another page",
  title: "Titles shared by several pages",
  advice: "Give each page a title of its own, or name one of them as canonical.",
  needs: "dom",
  comparesPages: true,
  dependsOn: "pages",
  points: 12,
  judge: (crawl) => sharedTextJudge(crawl, "title"),
};

export const duplicateDescription: Rule = {
  id: "duplicate-description",
  category: "discoverability",
  label: "Description shared with another page",
  title: "Descriptions shared by several pages",
  advice: "Describe each page in words of its own.",
  needs: "dom",
  comparesPages: true,
  dependsOn: "pages",
  points: 6,
  judge: (crawl) => sharedTextJudge(crawl, "description"),
};
