/** A code span, inside which trackers make no markup, link or mention of a site's text. */
export function quoted(text: string): string {
  const line = text.replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, " ").trim();
  const longestRun = (line.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = "`".repeat(longestRun + 1);
  return longestRun > 0 || line === "" ? `${fence} ${line} ${fence}` : `${fence}${line}${fence}`;
}
