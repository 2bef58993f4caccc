import type { CrawlData } from "../store/crawl-data.ts";
import type { Id } from "../store/entry.ts";

/** The name of the artifact that holds a page's `PageFields`, as JSON. */
export const FIELDS = "fields";

/** One value of the `field` option. Without an attribute, the text of the matches is taken. */
export interface FieldRule {
  name: string;
  selector: string;
  attribute?: string;
}

export interface PageFields {
  fields: Record<string, string[]>;
  /** The names of those that met a limit. */
  cut: string[];
}

/** Reads `NAME=SELECTOR` or `NAME=SELECTOR@ATTRIBUTE`. */
export function parseField(text: string): FieldRule | undefined {
  const [, name, rest = ""] = /^\s*(\p{L}[\p{L}\p{N}_.:-]*)\s*=(.*)$/su.exec(text) ?? [];
  const [suffix = "", attribute] = /(?<!\\)@([\w:.-]+)\s*$/.exec(rest) ?? [];
  const selector = rest.slice(0, rest.length - suffix.length).trim();
  return name && selector ? { name, selector, attribute: attribute?.toLowerCase() } : undefined;
}

export const parseFields = (texts: string[] = []): FieldRule[] =>
  texts.flatMap((text) => parseField(text) ?? []);

export function fieldsOf(data: CrawlData, id: Id): PageFields | undefined {
  const json = data.artifact(id, FIELDS);
  return json === undefined ? undefined : JSON.parse(json);
}
