import { markdownOf } from "../content/markdown.ts";
import { Refusal } from "../problem.ts";
import type { CrawlData } from "../store/crawl-data.ts";
import { destinationOf } from "../store/destination.ts";
import { describeOutcome } from "../store/verdict.ts";
import { counted } from "../text.ts";
import { type CrawlReply, MOST_CHARACTERS, type Question } from "./question.ts";

export function assertHasText({ start }: CrawlData): void {
  if (start?.options.content !== "markdown")
    throw new Refusal(409, "That crawl did not keep the pages' text.");
}

/** A part of one page's Markdown. The offset counts characters. */
export function readText(data: CrawlData, { url, offset }: Question): CrawlReply {
  assertHasText(data);
  // An address that came without a scheme reads as https, which the site may not speak.
  const found = data.find(url) ?? data.find(url.replace(/^https:/, "http:"));
  if (!found)
    throw new Refusal(404, "That crawl has no page at this URL. Leave out `crawl` to fetch the page.");
  const { entry, outcome } = destinationOf(data, found);
  const text = markdownOf(data, entry.id);
  if (!text) throw new Refusal(404, `The crawl read no page at this URL (${describeOutcome(outcome)}).`);

  const { markdown, isCut } = text;
  const { title = "", scripted, rendered } = data.content(entry.id) ?? {};
  const end = endOfPart(markdown, offset);
  const isTruncated = isCut || (outcome.kind === "response" && outcome.truncated);
  const scriptsDid = rendered ? "could not make it" : "were not run";
  return {
    summary: `The page's main text has ${counted(markdown.length, "character")} of Markdown.`,
    notes: [
      ...(isTruncated ? ["The page is too long to be read whole, so its end is missing."] : []),
      ...(scripted ? [`The page is empty until its scripts run, and they ${scriptsDid}.`] : []),
    ],
    total: markdown.length,
    nextOffset: end < markdown.length ? end : null,
    fromSite: { url: entry.url, title, markdown: markdown.slice(offset, end) },
  };
}

/** After a paragraph, a line or a word if one ends near the limit, and never inside a character. */
function endOfPart(text: string, offset: number): number {
  if (text.length - offset <= MOST_CHARACTERS) return text.length;
  const part = text.slice(offset, offset + MOST_CHARACTERS).replace(/[\ud800-\udbff]$/, "");
  const ends = ["\n\n", "\n", " "].map((gap) => part.lastIndexOf(gap) + gap.length);
  return offset + (ends.find((end) => end > MOST_CHARACTERS / 2) ?? part.length);
}
