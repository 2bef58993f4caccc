import type { Decoded } from "../../model/decode.ts";
import type { Answer } from "../http/client.ts";
import type { ParsedPage } from "../parse/html/html.ts";
import type { NumberedHtml } from "./selectors.ts";

/** A page as its server sent it. */
export interface FetchedPage {
  /** With its route, if it has one. */
  url: string;
  answer: Answer;
  decoded: Decoded;
  isStart: boolean;
  /** False for a probe, which is rendered only to be compared with pages. */
  isPage: boolean;
  page: ParsedPage;
}

/** What the rest of the pipeline goes on with. */
export interface ShownPage {
  page: ParsedPage;
  /** Only a page whose markup came from the browser has these two. */
  html?: string;
  numbered?: NumberedHtml;
}
