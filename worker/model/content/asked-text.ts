import type { CrawlData } from "../store/crawl-data.ts";
import type { Id } from "../store/entry.ts";

/** The name of the artifact that holds an `AskedText`, as JSON. */
export const ASKED_TEXT = "asked-text";

/** How much of an HTML page is wanted. With neither, that is its main text. */
export interface PageExtent {
  whole?: boolean;
  selector?: string;
}

/** What was read of one address, if that is no page's main text. Only `text` and `title` hold words of the site. */
export type AskedText =
  | {
      /** What the text is, as the subject of a sentence. */
      subject: string;
      text: string;
      title?: string;
      isCut?: boolean;
      notes?: string[];
    }
  /** Why there is none. */
  | { unreadable: string };

export function askedTextOf(data: CrawlData, id: Id): AskedText | undefined {
  const json = data.artifact(id, ASKED_TEXT);
  return json === undefined ? undefined : JSON.parse(json);
}
