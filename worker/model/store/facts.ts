/** The faults that show in one page's markup alone. */
export type Flaw =
  | "image-alt"
  | "form-label"
  | "link-name"
  | "button-name"
  | "frame-title"
  | "language"
  | "heading-order"
  | "aria-role"
  | "duplicate-id"
  | "zoom";

/** How often something occurs on a page, and the first case. */
export type Occurrences = [count: number, first: string];

/** What grades need of a page, gathered while its text was at hand. */
export interface Facts {
  flaws: Partial<Record<Flaw, Occurrences>>;
  description?: string;
  /** The header or element that keeps the page out of search engines. */
  noindex?: string;
  /** The page names several different canonical addresses. */
  rivalCanonicals?: true;
  alternates?: [hreflang: string, url: string][];
  /** Scripts and stylesheets that must arrive before anything is painted. */
  blocking?: Occurrences;
  /** How many of its image URLs are only other sizes or formats of an image. */
  spareImages?: number;
  /** In ms since 1970: the dates that the page gives itself, and its Last-Modified header. */
  modified?: number;
  published?: number;
  lastModified?: number;
}

/** How a body was sent. */
export interface Delivery {
  compressed: boolean;
  /** How long a browser may keep it without asking again. */
  cacheSeconds: number;
}

/** A custom audit's matches on one page. */
export interface Matches {
  audit: string;
  count: number;
  snippets: string[];
}
