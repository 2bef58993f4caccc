import type { Imported, Pasted } from "../../../worker/model/catalogue/site.ts";
import { formatCount, plural } from "../../ui/format.ts";

const LINES_NAMED = 5;

export function describeImport({ created, updated, unchanged, ignored }: Imported): string {
  const counts = `Added ${plural(created, "site")}, updated ${formatCount(updated)}, left ${formatCount(unchanged)} unchanged.`;
  return ignored.length > 0 ? `${counts} Columns not read: ${ignored.join(", ")}.` : counts;
}

export function describePaste({ urls, created, known, skipped, skippedLines }: Pasted): string {
  const lines = skippedLines.slice(0, LINES_NAMED).join(", ") + (skipped > LINES_NAMED ? "…" : "");
  const sentences = [
    `Added ${plural(created, "site")} from ${plural(urls, "URL")}.`,
    known > 0 && `The catalogue had ${formatCount(known)} already.`,
    skipped > 0 && `Skipped ${plural(skipped, "row")} without an address (line ${lines}).`,
  ];
  return sentences.filter(Boolean).join(" ");
}
