import type { Names } from "../selector-names.ts";

/** A line of a page, or 0 for the page as a whole, and the text or the element that stands there. */
export interface Place {
  line: number;
  text: string;
  /** Stands in for the line in rendered markup. */
  selector?: string;
}

/** How many places of one fault are kept for one page. */
export const MOST_PLACES = 100;

/** A version of a page in some language, and the line of the page that names it. */
export type Alternate = [hreflang: string, url: string, line?: number];

/** The pages for which a sitemap names the same versions. */
export interface Translations {
  pages: string[];
  alternates: Alternate[];
}

export interface FaultyElement extends Place {
  /** Its tag, id and classes, if its fault is none where a stylesheet hides it. */
  names?: Names;
  /** It is a link or a button around an image whose alternative text would name it. */
  lacksOnlyAlt?: true;
}

/** What rules need to know of a stylesheet's rules. */
export interface Styles {
  /** The images that only rules for some classes or ids name, each with those of every such selector. */
  images: [url: string, selectors: Names[]][];
  /** The selectors that hide an element on any screen, wherever it stands. */
  hides: Names[];
  /** The classes and ids that some rule displays. */
  shows: Names;
}

/** What rules need to know of a page's DOM, gathered while the page was at hand. */
export interface Facts {
  /** The version of the grading whose rules inspected the page. Those before 4 did not say. */
  version?: number;
  /** By the id of a rule about markup: how many elements it found at fault, and the first of them. */
  faults?: Record<string, { count: number; places: FaultyElement[] }>;

  /** The page names several different canonical addresses. */
  rivalCanonicals?: true;
  alternates?: Alternate[];
  /** Where these elements stand. */
  lines?: Partial<Record<"title" | "description" | "canonical" | "noindex", number>>;
  /** How many of its image URLs are only other sizes or formats of an image. */
  spareImages?: number;
  /** Its stylesheets that apply only in print, on some screens or by choice. */
  conditionalSheets?: string[];
}

/** One of axe-core's rules that a page fails: how many elements do, and the first of them. */
export interface AxeViolation {
  id: string;
  help: string;
  /** The rule is a best practice, and not one of WCAG's. */
  isAdvice: boolean;
  count: number;
  /** Each with its start tag. A `note` gives a contrast and its colours. */
  elements: { tag: string; selector: string; note?: string }[];
}

/** How a body was sent. */
export interface Delivery {
  compressed: boolean;
  /** How long a browser may keep it without asking again. */
  cacheSeconds: number;
}
