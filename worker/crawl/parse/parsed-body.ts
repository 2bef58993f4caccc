// What a reader is given, and what it and the later stages make of a body.

import type { Artifacts } from "../../model/store/crawl-data.ts";
import type { Content } from "../../model/store/entry.ts";
import type { FoundLink } from "./found-links.ts";

export const READ_HEADERS = ["content-type", "link", "refresh", "x-robots-tag"] as const;
type HeaderName = (typeof READ_HEADERS)[number];
export type HeaderOf = (name: HeaderName) => string | undefined;

/** All that a reading depends on, besides the bytes. */
export interface AnswerFacts {
  url: string;
  /** The media type alone; empty if there was none. */
  type: string;
  headers: Partial<Record<HeaderName, string>>;
}

export function answerFacts(url: string, { type, header }: { type: string; header: HeaderOf }): AnswerFacts {
  const headers: AnswerFacts["headers"] = {};
  for (const name of READ_HEADERS) headers[name] = header(name);
  return { url, type, headers };
}

/** All that is kept of a parsed body until the crawl commits it. */
export interface ParsedBody {
  readonly content: Content;
  readonly links: FoundLink[];
  /** The URL of the parent that a page declares. */
  readonly up?: string;
  readonly artifacts?: Artifacts;
}

/** What one stage has learnt of a page. */
export interface Part<Own extends Content> {
  content?: Own;
  artifacts?: Artifacts;
}

export function withPart<Page extends ParsedBody>(page: Page, { content, artifacts }: Part<Content>): Page {
  return {
    ...page,
    content: { ...page.content, ...content },
    ...(artifacts && { artifacts: { ...page.artifacts, ...artifacts } }),
  };
}
