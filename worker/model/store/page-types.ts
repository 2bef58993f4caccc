import type { Outcome } from "./entry.ts";

/** A Markdown file of a repository. No server sends this type, so the Markdown that a web site serves stays a file. */
export const MARKDOWN_TYPE = "text/x.repository-markdown";

/** A body of such a type is a node of the graph, if it is in scope. The table of readers must have a row for each. */
const PAGE_TYPES = ["text/html", "application/xhtml+xml", MARKDOWN_TYPE] as const;

export type PageType = (typeof PAGE_TYPES)[number];

export const isPageType = (type: string): boolean => PAGE_TYPES.includes(type as PageType);

export const isRepositoryMarkdown = (outcome: Outcome): boolean =>
  outcome.kind === "response" && outcome.type === MARKDOWN_TYPE;
