import type { Imported, Pasted } from "../../../worker/model/catalogue/site.ts";
import { counted } from "../../../worker/model/text.ts";
import { formatCount } from "../../ui/format.ts";

const LINES_NAMED = 5;

export function describeImport({ created, updated, unchanged, ignored }: Imported): string {
  const counts = `Added ${counted(created, "site")}, updated ${formatCount(updated)}, left ${formatCount(unchanged)} unchanged.`;
  return ignored.length > 0 ? `${counts} Columns not read: ${ignored.join(", ")}.` : counts;
}

export function describePaste({ urls, created, known, skipped, skippedLines }: Pasted): string {
  const lines = skippedLines.slice(0, LINES_NAMED).join(", ") + (skipped > LINES_NAMED ? "…" : "");
  const sentences = [
    `Added ${counted(created, "site")} from ${counted(urls, "URL")}.`,
    known > 0 && `The catalogue had ${formatCount(known)} already.`,
    skipped > 0 && `Skipped ${counted(skipped, "row")} without an address (line ${lines}).`,
  ];
  return sentences.filter(Boolean).join(" ");
}
