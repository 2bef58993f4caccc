import { faultIf } from "../../observations.ts";
import type { Judge, RuleContext } from "../../rule.ts";
import { forSearch } from "../indexing.ts";

const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;

/** Search results have room for a width, of which an East Asian character takes two and an accent none. */
function widthOf(text: string): number {
  return [...text.replace(/\p{Mn}/gu, "")].length + (text.match(WIDE)?.length ?? 0);
}

/** Fails a text that is there, but narrower or wider than the bounds. */
export function lengthJudge(
  crawl: RuleContext,
  name: "title" | "description",
  { least, most }: { least: number; most: number },
): Judge {
  return forSearch(crawl, ({ content, facts }) => {
    const text = content[name];
    if (!text) return faultIf(false);
    const width = widthOf(text);
    const fault = width > most ? `Over ${most}` : width < least && `Under ${least}`;
    return faultIf(fault && `${fault} characters: "${text}"`, facts.lines?.[name]);
  });
}
