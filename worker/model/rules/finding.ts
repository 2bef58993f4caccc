/** The gravest first. */
export const SEVERITIES = ["error", "warning", "info"] as const;
export type Severity = (typeof SEVERITIES)[number];

/** One place of a finding: a link to the URL at fault, or an element of the page at fault. */
export interface Referrer {
  url: string;
  /** 0 if it has none. */
  line: number;
  text: string;
  /** The link as it is written. */
  href?: string;
  /** Stands in for the line in rendered markup. */
  selector?: string;
  /** Its path from the working directory, when a folder or a list was checked. */
  file?: string;
  /** With `--sources`: the Markdown file that wrote the link, its line there, and how it is written there. */
  sourceFile?: string;
  sourceLine?: number;
  sourceHref?: string;
}

export interface Finding {
  /** The id of its rule. */
  kind: string;
  severity: Severity;
  url: string;
  message: string;
  /** A misspelt word. The finding is then known by it, and `url` is only the first page that has it. */
  word?: string;
  /** The address to link to instead, where that is certain, or the word to write instead. */
  fix?: string;
  /** Up to three addresses that the link may mean, the best first. If there is a `fix`, it is the first. */
  suggestions?: string[];
  /** The URLs that it stands for, if it is one hint for many. `url` is then their site, their stylesheet or the first of them. */
  urls?: string[];
  /** Only the tool pages of a wiki or a CMS lead here, or the links to them that it makes for each page. */
  inTools?: true;
  /** The file at this URL, when a folder was checked. */
  file?: string;
  from: Referrer[];
}

/** What tells a finding from the others of its rule. */
export function identityOf({ word, url }: Pick<Finding, "word" | "url">): string {
  return word ?? url;
}

export function having<Found extends Finding>(findings: Found[], wanted: Severity): Found[] {
  return findings.filter(({ severity }) => severity === wanted);
}

/** How many different pages hold the places of these findings. */
export function countPages(findings: Finding[]): number {
  return new Set(findings.flatMap(({ from }) => from.map(({ url }) => url))).size;
}

/** Where in its page a place is, as in "line 12". Empty for a page as a whole. */
export function spotOf({ line, selector }: Pick<Referrer, "line" | "selector">): string {
  return selector ?? (line > 0 ? `line ${line}` : "");
}
