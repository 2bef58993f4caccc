import type { Markup, PageElement } from "../markup/elements.ts";
import type { Ending } from "../store/crawl-data.ts";
import type { CrawlIndex } from "../store/crawl-index.ts";
import type { Content, Entry, Link, Responded } from "../store/entry.ts";
import type { Facts, Place } from "../store/facts.ts";
import type { Work } from "../work.ts";
import type { Category } from "./category.ts";
import type { Referrer, Severity } from "./finding.ts";
import type { Threshold } from "./thresholds.ts";

/**
 * One thing that can be wrong with a site, as it is written. A rule about URLs has `find`, and a rule about pages
 * has `judge` alone. `table.ts` lists them all, and `run.ts` applies them.
 */
export interface RuleSpec {
  /** The `kind` of its findings. */
  id: string;
  /** Without it, its findings are warnings. */
  severity?: Severity;
  /** Names one finding, as in "Broken link", and all of them, as in "Broken links and resources". */
  label: string;
  title: string;
  /** Follows a number in a report, as in "12 broken URLs". Without it, the report counts pages. */
  plural?: string;
  advice: string;
  /** Another rule's findings include all of this one's, so they are not reported together. */
  partOf?: string;
  /** The crawl gathers this for it if it can. If not, the rule does not run. */
  needs?: Need;
  /**
   * What its finding at one URL also depends on: other `pages`, the `assets` that a page loads, or the `probe` for
   * the site's error page. A crawl that lacks some of these cannot say that a finding is mended.
   */
  dependsOn?: "pages" | "assets" | "probe";

  /**
   * A fault's places are the links to its URL, and it counts against each page that has one.
   * Where one URL takes long, a generator can give `undefined` wherever it could be paused.
   */
  find?(crawl: RuleContext): (url: CrawledUrl) => Fault | Iterable<Fault | undefined> | false | undefined;
  /** Is given all that `find` found, and gives the faults to report, of which one may stand for many. */
  fold?(faults: Fault[], crawl: RuleContext): Fault[] | Work<Fault[]>;
  /** The rule that leaves to this one the URLs that its folded faults stand for. */
  relieves?: string;
  /** Its faults are mended in the links, or in those that pass this test. Without such a link there is no finding. */
  inLinks?: true | ((link: Link, source: Entry) => boolean);
  /** The links to its faults are dead, so the matcher looks for what they may mean. */
  leadsNowhere?: true;
  /**
   * A page that fails it is a finding, with places in that page.
   * A rule that has `find` too says here which pages its faults count against, and cannot `learn` here.
   */
  judge?(crawl: RuleContext, faults: Fault[]): Judge;
  /** Picks the elements at fault for the judge. It runs during the crawl, while the page is at hand. */
  inspect?(page: Markup): Iterable<PageElement | Place>;

  /** Those elements are controls, which nobody meets if a stylesheet hides them. */
  inspectsControls?: true;

  /** What it takes from its category's grade when every page fails it as badly as can be. */
  points?: number;
  /** Which of the profile's thresholds is the highest value that passes. Without one, only 0 passes. */
  threshold?: Threshold;
  /** How badly a page with this value fails, above 0 and up to 1. Without it, any failure counts as 1. */
  harm?(value: number): number;
  /** It judges the site as a whole, so only the start page is shown to its judge. */
  siteWide?: true;
}

/** A rule with what the table says of it. */
export interface Rule extends RuleSpec {
  category: Category;
  /** It is reported even if no rules are asked for. */
  byDefault: boolean;
}

/** What a rule goes by, beyond the links and titles that every crawl has. `run.ts` says when a crawl has each. */
export type Need =
  | "dom"
  | "server"
  | "headers"
  | "words"
  | "browser"
  | "axe"
  | "pagespeed"
  | "sitemaps"
  | "clicks"
  | "all links";

export const severityOf = (rule: Rule, fault?: Fault): Severity =>
  fault?.severity ?? rule.severity ?? "warning";

/** Whether its places are elements, which are told apart by their text. */
export const findsElements = (rule: Rule | undefined): boolean =>
  rule?.inspect !== undefined || rule?.needs === "axe";

export interface RuleContext extends CrawlIndex {
  /** PageSpeed Insights' scores, by URL, for the pages that it was asked about. Null if it gave none. */
  pageSpeed: ReadonlyMap<string, number | null>;
  /** Only a crawl of a folder has these. */
  files?: SiteFiles;
  /** Calls `see` with every URL before any is judged, so that a rule can gather what it must know across pages. */
  learn(see: (url: CrawledUrl) => void): void;
  /** Says in whole sentences what the rule had to leave unchecked. `tell` is called once the rule has learnt. */
  note(tell: () => string[]): void;
}

/** What the list of a folder's files can tell, and no crawl can. */
export interface SiteFiles {
  /** The name of the file that a URL leads to. One file may have several URLs. */
  fileOf(url: string): string | undefined;
  /** For a URL that leads to no file: the URL of one whose name differs in letter case alone. */
  inOtherCase(url: string): string | undefined;
  /** The URLs of the files, other than pages, that need a link and have none. */
  unlinked(): string[];
  /** The URLs of all the files, among which the matcher looks for what a broken link means. */
  all(): string[];
}

export interface CrawledUrl extends Ending {
  entry: Entry;
  /** Its id in the graph, or NONE. */
  node: number;
  /** Empty unless the entry is a page. */
  content: Content;
}

/** What is wrong at one URL: a finding before the links to it are gathered. */
export interface Fault {
  /** A file that the crawl never came to has the id NONE. */
  entry: Pick<Entry, "id" | "url" | "kind">;
  message: string;
  /** Overrides the rule's own. */
  severity?: Severity;
  fix?: string;
  /** The matcher sets these, and may set `fix`. */
  suggestions?: string[];
  word?: string;
  /** Only the links that have this fragment are its places. */
  fragment?: string;
  /** Its places, if the links to it have no part in it. */
  places?: Referrer[];
  /** The faults that it stands for. The links to them are its places. */
  folded?: Fault[];
  /** Only the site's tools lead to it. The runner sets this. */
  inTools?: true;
}

/** Fewer hints of one sort are as quick to read one by one. */
const LEAST_FOLDED = 5;

/** Puts one fault in the place of those that are alike, if they are many. */
export function foldAlike(
  faults: Fault[],
  isAlike: (fault: Fault) => boolean,
  asOne: (alike: Fault[]) => Fault,
): Fault[] {
  const folded = faults.filter(isAlike);
  if (folded.length < LEAST_FOLDED) return faults;
  return [{ ...asOne(folded), folded }, ...faults.filter((fault) => !isAlike(fault))];
}

/** The place that is a page as a whole. */
export const wholePage = ({ url }: Entry): Referrer[] => [{ url, line: 0, text: "" }];

export function urlOfFault({ entry, fragment }: Fault): string {
  return fragment ? `${entry.url}#${fragment}` : entry.url;
}

/** An HTML page that answered. */
export interface Page {
  entry: Entry;
  node: number;
  response: Responded;
  content: Content;
  /** Empty unless some rule needed the DOM. */
  facts: Facts;
  links: Link[];
}

/** What is known of a page both while rules learn and while they judge. */
export type PageAt = Pick<Page, "entry" | "node" | "content">;

/** A number of faults or a measure, in which less is better, and a few words on it for a person. */
export interface Observation {
  value: number;
  detail: string;
  /** Without these, the place is the page as a whole. */
  places?: Place[];
  /** How many faults there are, of which `places` may hold only the first. */
  count?: number;
  /** For a page that repeats others: the URL of the first of them all. */
  group?: string;
  /** What its value is the sum of, unless that is its places. */
  parts?: Part[];
}

/** One fault's share in a value. Its name is the URL that a link leads to, or an element's text. */
export interface Part {
  name: string;
  weight: number;
}

/** Gives nothing for a page that the rule cannot judge. */
export type Judge = (page: Page) => Observation | undefined;

// The parts from which rules about pages build their judges.

export const FINE: Observation = { value: 0, detail: "" };

/** A rule's `harm`, by which each further fault on a page counts for less, yet mending any one of them shows. */
export const diminishing = (count: number): number => count / (count + 1);

/** A template shows in a sample of so many pages, and reading all of them once more would be slow. */
export const SAMPLE_SIZE = 300;

/** Faults that count for less than one add up to many different values, of which a histogram needs few. */
export const roundedWeight = (weight: number): number =>
  weight < 1 ? Number(weight.toPrecision(1)) : Math.floor(weight);

export function faultIf(detail: string | false | undefined, line = 0): Observation {
  return detail ? { value: 1, detail, places: [{ line, text: detail }] } : FINE;
}

/** A fault at each place. `count` is given where there were too many places to keep. */
export function faultsAt(places: Place[], count = places.length): Observation {
  const first = places[0]?.text ?? "";
  return { value: count, detail: count > 1 ? `${first}, and ${count - 1} more` : first, places, count };
}

/** A judge by which a URL's fault counts against the page at that URL, unless it is only a hint among graver ones. */
export function againstThePage(_: RuleContext, faults: Fault[]): Judge {
  const costly = faults.filter(({ severity }) => severity !== "info");
  const messages = new Map(costly.map(({ entry, message }) => [entry.id, message]));
  return ({ entry }) => faultIf(messages.get(entry.id));
}

export type MarkupSpec = RuleSpec & Required<Pick<RuleSpec, "inspect">>;

/** A page that is empty until its scripts run would pass most tests of its markup, and may yet get what it lacks. */
export const hasMarkup = (_: RuleContext, { content }: Page): boolean => !content.scripted;

/** A rule that fails a page once for each element that `inspect` gives. */
export function markupRule(rule: MarkupSpec, canJudge = hasMarkup): RuleSpec {
  function judge(crawl: RuleContext): Judge {
    return (page) => {
      const found = page.facts.faults?.[rule.id];
      if (!canJudge(crawl, page)) return undefined;
      return found ? faultsAt(found.places, found.count) : FINE;
    };
  }
  return { ...rule, needs: "dom", judge };
}
