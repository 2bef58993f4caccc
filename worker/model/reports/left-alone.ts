import { counted, withCommas } from "../text.ts";

const MOST_NAMED = 5;

/** Several are named, since some were judged by their words, and only the site's owner can tell if that was right. */
export function leftAloneNotes(urls: string[]): string[] {
  if (urls.length === 0) return [];
  const more = urls.length > MOST_NAMED ? `, and ${withCommas(urls.length - MOST_NAMED)} more` : "";
  const named = urls.slice(0, MOST_NAMED).join(", ") + more;
  return [
    `${counted(urls.length, "URL")} left alone, since a request may act, as by deleting or logging out: ${named}`,
  ];
}
