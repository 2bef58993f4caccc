import type { CatalogueSearch } from "../../../worker/model/catalogue/search.ts";

/**
 * A snippet in pieces, of which every second one is the text that was searched for. A pattern is left
 * unmarked: it is RE2's, and the browser's engine could read it otherwise or never finish.
 */
export function pieces(snippet: string, { kind, query, matchCase }: CatalogueSearch): string[] {
  if (kind !== "text" && kind !== "resource") return [snippet];
  const literal = query.trim().replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return snippet.split(new RegExp(`(${literal})`, matchCase ? "" : "i"));
}
