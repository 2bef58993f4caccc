/** A crawl's pages, as the search for editions sees them. Pages are given by their nodes, and the start is the first. */
export interface Site {
  pages: SitePage[];
  /** A page's clicks and `hreflang` links, with those that sitemaps give for it. */
  linksOf(node: number): SiteLink[];
  /** From 0 to 1, for their main texts. */
  similarity(a: number, b: number): number;
  /** A page's `h1`, or else its title. */
  headingOf(node: number): string | undefined;
  /** The edition that the crawl was told to keep to. */
  asked?: string;
}

export interface SitePage {
  url: string;
  works: boolean;
  /** It is empty until its scripts run. */
  isEmpty?: boolean;
  lang?: string;
}

export interface SiteLink {
  /** A node, or a negative number for none. */
  to: number;
  text: string;
  rel?: string;
  region?: string;
}
