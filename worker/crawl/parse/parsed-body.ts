import type { Artifacts } from "../../model/store/crawl-data.ts";
import type { Content } from "../../model/store/entry.ts";
import type { FoundLink } from "./found-links.ts";

/** All that is kept of a parsed body until the crawl commits it. */
export interface ParsedBody {
  content: Content;
  links: FoundLink[];
  /** The URL of the parent that a page declares. */
  up?: string;
  artifacts?: Artifacts;
}
