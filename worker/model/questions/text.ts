import { type AskedText, askedTextOf } from "../content/asked-text.ts";
import { markdownOf } from "../content/markdown.ts";
import { Refusal } from "../problem.ts";
import { type CrawlData, destinationOf } from "../store/crawl-data.ts";
import type { Content, Id, Outcome } from "../store/entry.ts";
import { describeOutcome, verdictOf } from "../store/verdict.ts";
import { counted } from "../text.ts";
import { withoutFragment } from "../url/anchors.ts";
import { type CrawlReply, MOST_CHARACTERS, type Question } from "./question.ts";

const FETCH_IT = "Leave out `crawl` to fetch it.";

export function assertHasText({ start }: CrawlData): void {
  if (start?.options.content !== "markdown")
    throw new Refusal(409, "That crawl did not keep the pages' text.");
}

/** A part of the text at one address. The offset counts characters. */
export function readText(data: CrawlData, { url, offset }: Question): CrawlReply {
  // An address that came without a scheme reads as https, which the site may not speak.
  const find = (address: string) => data.find(address) ?? data.find(address.replace(/^https:/, "http:"));
  // Where no script was run, a route is only a fragment of its document.
  const found = find(url) ?? find(withoutFragment(url));
  if (!found) throw new Refusal(404, `That crawl has no page at this URL. ${FETCH_IT}`);
  const { entry, outcome } = destinationOf(data, found);
  const read = askedTextOf(data, entry.id) ?? mainText(data, entry.id, outcome);
  if ("unreadable" in read) throw new Refusal(409, read.unreadable);

  const { subject, text, isCut, notes = [] } = read;
  const content = data.content(entry.id) ?? {};
  const end = endOfPart(text, offset);
  const isTruncated = isCut || (outcome.kind === "response" && outcome.truncated);
  return {
    summary: `${subject} has ${counted(text.length, "character")} of Markdown.`,
    notes: [
      ...notes,
      ...(isTruncated ? ["The page is too long to be read whole, so its end is missing."] : []),
      ...scriptNotes(content),
    ],
    total: text.length,
    nextOffset: end < text.length ? end : null,
    fromSite: { url: entry.url, title: content.title ?? "", markdown: text.slice(offset, end) },
  };
}

function mainText(data: CrawlData, id: Id, outcome: Outcome): AskedText {
  assertHasText(data);
  const page = markdownOf(data, id);
  if (page) {
    const notes = page.markdown ? [] : ["No main text was found. Set `whole` for all that the page says."];
    return { subject: "The page's main text", text: page.markdown, isCut: page.isCut, notes };
  }
  const verdict = verdictOf(outcome);
  if (verdict === "ok" || verdict === "unchecked")
    return { unreadable: `That crawl knows this URL, but did not read it. ${FETCH_IT}` };
  throw new Refusal(404, `The crawl read no page at this URL (${describeOutcome(outcome)}).`);
}

function scriptNotes({ scripted, rendered, noBrowser }: Content): string[] {
  if (noBrowser) return [`The page's scripts were not run. ${noBrowser}`];
  if (!scripted) return [];
  const scriptsDid = rendered ? "could not make it" : "were not run. Set `render` to run them";
  return [`The page is empty until its scripts run, and they ${scriptsDid}.`];
}

/** After a paragraph, a line or a word if one ends near the limit, and never inside a character. */
function endOfPart(text: string, offset: number): number {
  if (text.length - offset <= MOST_CHARACTERS) return text.length;
  const part = text.slice(offset, offset + MOST_CHARACTERS).replace(/[\ud800-\udbff]$/, "");
  const ends = ["\n\n", "\n", " "].map((gap) => part.lastIndexOf(gap) + gap.length);
  return offset + (ends.find((end) => end > MOST_CHARACTERS / 2) ?? part.length);
}
