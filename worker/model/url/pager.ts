import { parametersOf } from "./query.ts";
import { withoutQuery } from "./scope.ts";

const PAGER_NAME =
  /(^|[^a-z])(p|pg|pn|page|paged|pagenum|pagina|seite|start|offset|skip)(?![a-z])|[a-z]page$/i;
const PAGER_SEGMENT = /\/(comment-)?paged?[/-]?\d+\/?$/i;

/** Whether a query's parameter says which page of a list is shown. */
export function isPager([name, value]: [string, string]): boolean {
  return PAGER_NAME.test(name) && /^\d+$/.test(value);
}

/** Equal for all the pages of one list. */
export function listKeyOf(url: string): string {
  const others = parametersOf(url).filter((parameter) => !isPager(parameter));
  return `${withoutQuery(url).replace(PAGER_SEGMENT, "").replace(/\/$/, "")}?${new URLSearchParams(others)}`;
}
