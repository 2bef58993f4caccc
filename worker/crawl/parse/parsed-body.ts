import type { Artifacts } from "../../model/store/crawl-data.ts";
import type { Content } from "../../model/store/entry.ts";
import type { FoundLink } from "./found-links.ts";

/** A body once it is read: all that is held of it while it waits for its turn. */
export interface ParsedBody {
  content: Content;
  links: FoundLink[];
  /** The URL of the parent that a page declares. */
  up?: string;
  artifacts?: Artifacts;
}
