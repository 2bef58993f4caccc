import type { Names } from "../selector-names.ts";
import type { AxeViolation, Delivery, Facts, Styles, Translations } from "./facts.ts";
import type { PackedHref } from "./packed-href.ts";

/** An entry's place in its site, counted from 0 in the order of discovery. */
export type Id = number;

const ASSET_KINDS = ["image", "script", "stylesheet", "font", "video", "audio", "file"] as const;

/** What a page embeds. */
export type AssetKind = (typeof ASSET_KINDS)[number];

/**
 * `page` is a click, `other` is named by a `link` element without being embedded,
 * `listed` stands in a sitemap or a user's list, and `sitemap` in an index of sitemaps.
 */
export const LINK_KINDS = ["page", ...ASSET_KINDS, "other", "listed", "sitemap"] as const;
export type LinkKind = (typeof LINK_KINDS)[number];

/** How a URL became known: by a link, as a redirect's `hop`, as the soft 404 `probe`, or as a user's `list`. */
export type EntryKind = LinkKind | "hop" | "probe" | "list";

const assetKinds: ReadonlySet<EntryKind> = new Set(ASSET_KINDS);

export function isAsset(kind: EntryKind): kind is AssetKind {
  return assetKinds.has(kind);
}

/** The crawl's queues, in the order it empties them. */
export const LANES = ["pages", "sitemaps", "listed", "resources"] as const;
export type Lane = (typeof LANES)[number];

export type TrapKind = "calendar" | "facets" | "sequence" | "repetition" | "growth" | "variants" | "length";

export type SkipReason =
  "verify" | "excluded" | "robots" | "scope" | "private" | "trap" | "action" | "nofollow" | "edition";

export type FailureCause =
  | "invalid-url"
  | "dns"
  | "connection"
  | "no-tls"
  | "handshake"
  | "certificate"
  | "proxy"
  | "platform"
  | "undecodable"
  | "timeout"
  | "no-location"
  | "bad-location"
  | "redirect-loop"
  | "stand-in";

/** Why a certificate was refused, a proxy was of no use, the platform would not send a request, or an answer is a stand-in. */
export type FailureReason =
  | "expired"
  | "premature"
  | "other-name"
  | "self-signed"
  | "unknown-issuer"
  | "proxy-address"
  | "proxy-down"
  | "proxy-login"
  | "proxy-refusal"
  | "ip-address"
  | "subrequests"
  | "login"
  | "shared";

export interface Responded {
  kind: "response";
  status: number;
  /** The media type alone, in lower case; empty if there was none. */
  type: string;
  /** The decoded body; null if it was not read and its length not given. */
  bytes: number | null;
  ms: number;
  truncated?: true;
  /** The answer was a bot wall's challenge, whatever its status. */
  walled?: true;
  /** The server asked to be tried again later than the crawl could wait. */
  postponed?: true;
  /** Kept only if some rule needs the headers. */
  delivery?: Delivery;
}

export interface Redirected {
  kind: "redirect";
  status: number;
  to: Id;
  /** A `mirror` sends nobody on: it gives the same page as its target, under another scheme or with `www.`. */
  via: "header" | "meta" | "mirror";
  /** The redirect names a fragment, which replaces that of any link to it. */
  fragment?: string;
}

export interface Failed {
  kind: "failure";
  cause: FailureCause;
  reason?: FailureReason;
  /** It was the request for robots.txt that failed, so the URL itself was not requested. */
  unasked?: true;
  status?: number;
}

export interface Skipped {
  kind: "skipped";
  why: SkipReason;
  trap?: TrapKind;
  /** What a link has shown that a request would do. It is kept, since the next link may say nothing. */
  act?: "logout" | "change";
}

export type Outcome = { kind: "pending" } | Skipped | Responded | Redirected | Failed;

/** The one record of a URL. */
export interface Entry {
  id: Id;
  /** Resolved and without a fragment, unless that is the route of a rendered page; as written if it is no URL. */
  url: string;
  kind: EntryKind;
  outcome: Outcome;
  /** The queue that it waits or waited in, and its number in the order of queueing. */
  lane: Lane | null;
  turn: number;
  /** The fewest clicks from the start, and the entry that leads here. */
  depth: number | null;
  parent: Id | null;
  /** Its index among the graph's nodes, if it is one. */
  node: number | null;
  /** Some link names a fragment of it, so its anchors are wanted even outside the scope. */
  anchored: boolean;
}

/** The parts of a page. A header and a sidebar count as its menu. */
const REGIONS = ["menu", "content", "footer"] as const;
export type Region = (typeof REGIONS)[number];

/** A region is stored as a number from 1 to 3, and none as 0. */
export const numberOfRegion = (region: Region | undefined): number =>
  region ? REGIONS.indexOf(region) + 1 : 0;
export const regionNumbered = (number: number): Region | undefined =>
  number ? REGIONS[number - 1] : undefined;

export interface Link {
  to: Id;
  kind: LinkKind;
  line: number;
  /** In a sitemap, the date of the page's last change, as written. */
  text: string;
  /** Percent-encoded and without the `#`; empty if there is none. */
  fragment: string;
  /** Only a link that stands in a page's body has one. */
  region?: Region;
  /** In lower case, with single spaces. */
  rel?: string;
  /** How it is written. A link that a script made is written nowhere. */
  href?: PackedHref;
  /** Stands in for the line of a link that a script made. */
  selector?: string;
}

/** A step of a breadcrumb trail or of a menu. Not each has a page. */
export type Crumb = [name: string, url?: string];

/** In ms since 1970: the dates that a page gives itself, and its Last-Modified header. */
export interface PageDates {
  modified?: number;
  published?: number;
  lastModified?: number;
}

/** Data or a script that a rendered page asked for, and did not get. */
export interface MissedRequest {
  /** Without its query, which may hold a key. */
  url: string;
  /** Follows "the request", as in "got no answer". */
  why: string;
}

/** What a reader finds in a body: in a rendered page, in the markup that the scripts made. */
export interface ParsedContent {
  title?: string;
  /** The text of its first `h1`. */
  heading?: string;
  anchors?: string[];
  /** Its classes. A crawl stores only those that are new to it. They are absent if they are not known. */
  classes?: Names;
  /** Of a stylesheet. */
  styles?: Styles;
  /** Its breadcrumbs, from the top, without itself. */
  trail?: Crumb[];
  /**
   * Items of its menus, each after the items that it lies under. The first is the page's own, if it has one.
   * Only the start page and a menu in a frame have those of other pages.
   */
  submenus?: Crumb[][];
  description?: string;
  lang?: string;
  dates?: PageDates;
  canonical?: string;
  /** A canonical link that is no web address, as it is written. */
  ignoredCanonical?: string;
  /** The header or element that keeps the page out of search engines. */
  noindex?: string;
  /** It asks search engines to follow none of its links. */
  nofollow?: true;
  /** Of the main text: a hash and a length without white space, which are equal for copies. */
  textHash?: number;
  textLength?: number;
  /** Its words, and what tells how like another text it is. Crawls of the first release have neither. */
  words?: number;
  sketch?: string;
  /** It has a script without spaces, whose words `Intl.Segmenter` counted. Earlier releases counted otherwise. */
  segmented?: true;
  /** The earliest version of the rules for main text that gives this `textHash`. Crawls of version 0.1 have none. */
  textVersion?: number;
  /** It has a password field. */
  password?: true;
  /** The page is empty until its scripts run. If they ran, it stayed empty, or they lacked what it is made of. */
  scripted?: true;
  /** What the page shows or declares to say that nothing is there. */
  notFound?: string;
  /** What is wrong with a sitemap. */
  flaw?: string;
  /** A sitemap's `hreflang` links, and whether it has more than were kept. */
  translations?: Translations[];
  moreTranslations?: true;
}

/** What the renderer adds. Having seen the page, it also has the last word on whether it is empty or not found. */
export interface RenderedContent extends Pick<ParsedContent, "scripted" | "notFound"> {
  /** Its scripts were run, and all else here is of the page that they made. */
  rendered?: true;
  /** What they did not get. If the page is `scripted`, the first of these is why. */
  missed?: MissedRequest[];
  /** Its scripts were to be run, but there was no browser. This says what to do. */
  noBrowser?: string;
  /** The exceptions that its scripts did not catch. */
  scriptErrors?: string[];
  /** Its scripts gave it a link, much of its text, or what `sent` lists. */
  madeByScripts?: true;
  /** What the server sent of these, where scripts then changed it. Empty if it sent none. */
  sent?: Partial<Record<"title" | "canonical" | "noindex", string>>;
  /** The size of the scripts, stylesheets and data that it loaded in the browser. */
  loadedBytes?: number;
  /** What axe-core found. It is absent if axe-core did not run on the page. */
  axe?: AxeViolation[];
  /** It was not rendered, though its scripts are likely to add anchors. */
  moreAnchors?: true;
}

/** What the analysers add. */
export interface AnalysedContent {
  /** Kept only if some rule needs the DOM. */
  facts?: Facts;
}

/** What the crawl adds as it follows the body's links. */
export interface FollowedContent {
  /** The title that an outside link gave before it came to lead to another domain. Only a link cache knows this. */
  formerTitle?: string;
  /** The parent that the page names with `rel=up`. The first release kept its last breadcrumb here too. */
  up?: Id;
  /** The length of the chain, ending here, in which each page, stylesheet or sitemap led only to more like it. */
  run?: number;
  /** How many of a sitemap's URLs lie outside the scope. */
  outside?: number;
}

/** What is kept of a page, stylesheet, sitemap or list once its body is gone. Each stage gives its own part. */
export type Content = Readonly<ParsedContent & RenderedContent & AnalysedContent & FollowedContent>;

/** Whether asking for the URL gave its final outcome. A skipped one may yet be wanted by another link. */
export function isSettled({ outcome }: Entry): boolean {
  return outcome.kind !== "pending" && outcome.kind !== "skipped";
}

/** Whether a body was read as a page. Every reader of pages gives a title, if only an empty one. */
export function isPageContent({ title }: Content): boolean {
  return title !== undefined;
}

/** A list of URLs is the first entry of its crawl. */
export const LIST: Id = 0;

/** Whether a page was not read, since its scripts did not get what they make it of. */
export function lacksData({ scripted, missed }: Content): boolean {
  return scripted === true && missed !== undefined;
}

export function describeMissed({ url, why }: MissedRequest): string {
  return `request for ${url} ${why}`;
}

export function isTruncated({ outcome }: Entry): boolean {
  return outcome.kind === "response" && outcome.truncated === true;
}

/** Whether a link's `rel`, in lower case and with single spaces, holds a relation. */
export function hasRelation(rel: string | undefined, relation: string): boolean {
  return rel !== undefined && ` ${rel} `.includes(` ${relation} `);
}
