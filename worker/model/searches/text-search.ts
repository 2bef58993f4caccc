import { readable } from "../url/folder-path.ts";

/** Removes the differences that a search ignores: letter case, accents and kinds of space. */
export function searchForm(text: string): string {
  if (!/[^ -~]/.test(text)) return text.toLowerCase();
  const plain = text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
  // A Greek word that is typed only in part ends in a final sigma, where the whole word has the other one.
  return plain.toLowerCase().replaceAll("ς", "σ");
}

/** Names that differ only in case give the same text. By way of capitals, so that "Straße" and "STRASSE" agree. */
export function foldCase(name: string): string {
  return name.toUpperCase().toLowerCase();
}

/** Whether texts hold what was typed, either as they are stored or as they are shown, with percent-escapes decoded. */
export function holdsText(texts: string[], typed: string): boolean {
  const wanted = searchForm(typed);
  const holds = (parts: string[]): boolean => searchForm(parts.join(" ")).includes(wanted);
  return holds(texts) || (texts.some((text) => text.includes("%")) && holds(texts.map(readable)));
}
