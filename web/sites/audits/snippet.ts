import type { CatalogueSearch } from "../../../worker/model/catalogue/search.ts";

/**
 * Splits a snippet so that every second piece is the text that was searched for. A regular expression's
 * matches are not marked: it is written for RE2, and the browser could read it differently or never finish.
 */
export function pieces(snippet: string, { kind, query, matchCase }: CatalogueSearch): string[] {
  if (kind !== "text" && kind !== "resource") return [snippet];
  const literal = query.trim().replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return snippet.split(new RegExp(`(${literal})`, matchCase ? "" : "i"));
}
