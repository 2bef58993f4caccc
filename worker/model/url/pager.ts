import { parametersOf } from "./query.ts";
import { withoutQuery } from "./scope.ts";

const PAGER_NAME =
  /(^|[^a-z])(p|pg|pn|page|paged|pagenum|pagina|seite|start|offset|skip)(?![a-z])|[a-z]page$/i;
const PAGER_SEGMENT = /\/(comment-)?paged?[/-]?(\d+)\/?$/i;

/** Whether a query's parameter says which page of a list is shown. */
export function isPager([name, value]: [string, string]): boolean {
  return PAGER_NAME.test(name) && /^\d+$/.test(value);
}

/** The number, as it is written, by which an address asks for a page of a list. */
export function pageNumberOf(url: string): string | undefined {
  const inPath = PAGER_SEGMENT.exec(withoutQuery(url))?.[2];
  return inPath ?? (url.includes("?") ? parametersOf(url).find(isPager)?.[1] : undefined);
}

/** Equal for all the pages of one list. */
export function listKeyOf(url: string): string {
  const path = withoutQuery(url).replace(PAGER_SEGMENT, "").replace(/\/$/, "");
  const others = url.includes("?") ? parametersOf(url).filter((parameter) => !isPager(parameter)) : [];
  return others.length > 0 ? `${path}?${new URLSearchParams(others)}` : path;
}
