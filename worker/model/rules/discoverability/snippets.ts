// What search results show of a page.

import { fingerprint } from "../../fingerprint.ts";
import type { Id } from "../../store/entry.ts";
import { FINE, faultIf, type Judge, type PageAt, type RuleContext, type RuleSpec } from "../rule.ts";
import {
  forSearch,
  isForSearch,
  listOf,
  namedPage,
  searchMarkupRule,
  standsAlone,
  withoutIndex,
} from "./indexing.ts";

export const title: RuleSpec = {
  id: "title",
  label: "Page without a title",
  title: "Pages without a title",
  advice: "Give the page a title element that says what it is about.",
  points: 30,
  judge: (crawl) => (page) =>
    standsAlone(crawl, page) ? faultIf(!page.content.title && "No title") : undefined,
};

export const description: RuleSpec = {
  id: "description",
  label: "Page without a description",
  title: "Pages without a description",
  advice: "Sum the page up in a meta description, which search results show.",
  needs: "dom",
  points: 15,
  judge: (crawl) => forSearch(crawl, ({ content }) => faultIf(!content.description && "No description")),
};

const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;

/** Search results have room for a width, of which an East Asian character takes two and an accent none. */
function widthOf(text: string): number {
  return [...text.replace(/\p{Mn}/gu, "")].length + (text.match(WIDE)?.length ?? 0);
}

/** Fails a text that is there, but narrower or wider than the bounds. */
function lengthJudge(
  crawl: RuleContext,
  name: "title" | "description",
  { least, most }: { least: number; most: number },
): Judge {
  return forSearch(crawl, ({ content, facts }) => {
    const text = content[name];
    if (!text) return FINE;
    const width = widthOf(text);
    const fault = width > most ? `Over ${most}` : width < least && `Under ${least}`;
    return faultIf(fault && `${fault} characters: "${text}"`, facts.lines?.[name]);
  });
}

export const titleLength: RuleSpec = {
  id: "title-length",
  label: "Title too long or too short",
  title: "Titles too long or too short for search results",
  advice: "Say what the page is about in some 60 characters, with the telling words first.",
  needs: "dom",
  points: 3,
  judge: (crawl) => lengthJudge(crawl, "title", { least: 10, most: 65 }),
};

export const descriptionLength: RuleSpec = {
  id: "description-length",
  label: "Description too long or too short",
  title: "Descriptions too long or too short for search results",
  advice: "Sum the page up in one or two sentences, of 160 characters at most.",
  needs: "dom",
  points: 2,
  judge: (crawl) => lengthJudge(crawl, "description", { least: 50, most: 160 }),
};

/** Fails the pages that share a text, unless they are one page to a search engine, one list, or in different editions. */
function sharedTextJudge(crawl: RuleContext, name: "title" | "description"): Judge {
  const firsts = new Map<number, { owner: number; id: Id }>();
  const shared = new Set<number>();
  const keyOf = (page: PageAt): number =>
    fingerprint(`${crawl.editions.audienceOf(page.node)} ${page.content[name]}`);
  crawl.learn((page) => {
    if (!page.content[name] || !isForSearch(crawl, page)) return;
    const key = keyOf(page);
    const { url } = (namedPage(crawl, page) ?? page).entry;
    const owner = fingerprint(listOf(withoutIndex(url)));
    if (!firsts.has(key)) firsts.set(key, { owner, id: page.entry.id });
    else if (firsts.get(key)?.owner !== owner) shared.add(key);
  });
  return forSearch(crawl, (page) => {
    const text = page.content[name];
    const first = text && shared.has(keyOf(page)) && firsts.get(keyOf(page));
    if (!first) return FINE;
    return { ...faultIf(`"${text}"`, page.facts.lines?.[name]), group: crawl.data.entry(first.id).url };
  });
}

export const duplicateTitle: RuleSpec = {
  id: "duplicate-title",
  label: "Title shared with another page",
  title: "Titles shared by several pages",
  advice: "Give each page a title of its own, or name one of them as canonical.",
  needs: "dom",
  dependsOn: "pages",
  points: 12,
  judge: (crawl) => sharedTextJudge(crawl, "title"),
};

export const duplicateDescription: RuleSpec = {
  id: "duplicate-description",
  label: "Description shared with another page",
  title: "Descriptions shared by several pages",
  advice: "Describe each page in words of its own.",
  needs: "dom",
  dependsOn: "pages",
  points: 6,
  judge: (crawl) => sharedTextJudge(crawl, "description"),
};

/** Several are allowed: HTML permits them, and search engines do not mind. */
export const h1 = searchMarkupRule({
  id: "h1",
  label: "Page without a main heading",
  title: "Pages without a main heading",
  advice: "Put the page’s subject in an h1 element.",
  points: 10,
  inspect({ elements }) {
    const headings = elements.filter(({ tag }) => tag === "h1");
    if (headings.some(({ worded }) => worded)) return [];
    return [headings[0] ? { line: headings[0].line, text: "The h1 is empty" } : { line: 0, text: "No h1" }];
  },
});
