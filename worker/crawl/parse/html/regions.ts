// What a page's main text is, for word counts, copies, diffs and Markdown alike: what it declares as its content,
// or else all that it does not mark as a menu, a header or a footer.

import { tally } from "../../../model/lists.ts";
import type { Attributes, Standing } from "../../../model/markup/elements.ts";
import { CALLOUT, LANDMARK } from "../../../model/vocabulary/class-names.ts";
import { type Traits, trait } from "../names.ts";

/** An element that marks a part of the page. In a `main` or an `article`, a header or a footer is content too. */
type Landmark = "main" | "article" | "menu" | "header" | "footer";

const BY_TAG = new Map<string, Landmark | undefined>([
  ["main", "main"],
  ["article", "article"],
  ["nav", "menu"],
  ["header", "header"],
  ["aside", "header"],
  ["footer", "footer"],
  ["div", undefined],
  ["section", undefined],
  ["blockquote", undefined],
  ["ul", undefined],
  ["ol", undefined],
]);

const BY_ROLE = new Map<string | undefined, Landmark>([
  ["main", "main"],
  ["navigation", "menu"],
  ["search", "menu"],
  ["banner", "header"],
  ["complementary", "header"],
  ["contentinfo", "footer"],
]);

/** A browser neither shows nor follows what such an element holds. It does show a declarative shadow root. */
export function isInert(tag: string, attributes: Attributes): boolean {
  return (tag === "template" && !attributes.has("shadowrootmode")) || tag === "iframe" || tag === "noembed";
}

/** The elements that can mark a part of the page. */
export const CONTAINER = trait(new Set(BY_TAG.keys()));

const CONTENT: Standing = { region: "content", isMainText: true };
export const MENU: Standing = { region: "menu", isMainText: false };
const FOOTER: Standing = { region: "footer", isMainText: false };
/** Its links are labelled as a menu's, but no text is taken away. What is named `menu` may be a restaurant's. */
const KEPT_MENU: Standing = { region: "menu", isMainText: true };

/** A run of text this long is a sentence, and not a label. */
export const SHORTEST_PROSE = 60;
const SPACE = 0x20;
/** So much prose under a title is the page's content, if what seemed to be that has less than this share of it. */
const OVERLOOKED = { leastProse: 1000, share: 0.3 };

/** Reads a page with its regions, and a second time if its `main` or a name turns out to leave its content out. */
export function withRegions<Reading>(read: (regions: Regions) => Reading): Reading {
  const regions = new Regions(false);
  const reading = read(regions);
  return regions.overlooksContent ? read(new Regions(true)) : reading;
}

/** Follows a page's tags to know the region that they have reached. */
export class Regions {
  current = CONTENT;
  /** It takes a `main` for one more article, and goes by no names. */
  readonly isWary: boolean;

  /** Once a page has marked its main part, nothing outside it is content. */
  #hasMain = false;
  /** The landmarks that are open, which are three at most, each with how many elements of its name were open with it. */
  readonly #open: { tag: string; depth: number; standing: Standing; isDeclared: boolean }[] = [];
  readonly #depths = new Map<string, number>();
  #inside = { prose: 0, titles: 0 };
  /** What is no main text, although no menu, header or footer is declared around it. */
  readonly #outside = { prose: 0, titles: 0 };

  constructor(isWary: boolean) {
    this.isWary = isWary;
  }

  get overlooksContent(): boolean {
    const { prose, titles } = this.#outside;
    const isSlight = this.#inside.titles === 0 && this.#inside.prose < OVERLOOKED.share * prose;
    return isSlight && titles > 0 && prose >= OVERLOOKED.leastProse;
  }

  /** Returns whether the main part begins here, so that what came before it was no content after all. */
  open(tag: string, attributes: Attributes, traits: Traits): boolean {
    if (tag === "h1") this.#weigh("titles", 1);
    if (!(traits & CONTAINER)) return false;
    const depth = tally(this.#depths, tag);
    const declared = BY_ROLE.get(attributes.get("role")) ?? BY_TAG.get(tag);
    const landmark = this.isWary
      ? declared === "main"
        ? "article"
        : declared
      : (declared ?? namedLandmark(attributes));
    let standing = landmark && this.#standingIn(landmark, declared !== undefined);
    if (!standing) return false;
    if (this.#belongsToText(tag, attributes)) standing = { ...standing, isMainText: true };

    const beginsMain = landmark === "main" && !this.#hasMain;
    if (beginsMain) this.#beginMain();
    // A menu that was left open must not swallow the main part.
    if (landmark === "main") this.#open.length = 0;
    this.#open.push({ tag, depth, standing, isDeclared: declared !== undefined });
    this.current = standing;
    return beginsMain;
  }

  close(tag: string, traits: Traits): void {
    const depth = traits & CONTAINER && this.#depths.get(tag);
    if (!depth) return;
    this.#depths.set(tag, depth - 1);
    const at = this.#open.findLastIndex((open) => open.tag === tag && open.depth === depth);
    if (at === -1) return;
    this.#open.length = at;
    this.current = this.#open.at(-1)?.standing ?? (this.#hasMain ? FOOTER : CONTENT);
  }

  /** Takes each run of text that is shown. */
  text(html: string, start: number, end: number): void {
    if (end - start <= SHORTEST_PROSE) return;
    let first = start;
    let last = end - 1;
    while (last - first >= SHORTEST_PROSE && html.charCodeAt(first) <= SPACE) first++;
    while (last - first >= SHORTEST_PROSE && html.charCodeAt(last) <= SPACE) last--;
    if (last - first >= SHORTEST_PROSE) this.#weigh("prose", last - first);
  }

  #weigh(what: "prose" | "titles", amount: number): void {
    if (this.current.isMainText) this.#inside[what] += amount;
    else if (!this.#open.at(-1)?.isDeclared) this.#outside[what] += amount;
  }

  #beginMain(): void {
    this.#hasMain = true;
    this.#outside.prose += this.#inside.prose;
    this.#outside.titles += this.#inside.titles;
    this.#inside = { prose: 0, titles: 0 };
  }

  /** Nothing if the landmark changes nothing where it stands. */
  #standingIn(landmark: Landmark, isDeclared: boolean): Standing | undefined {
    const outer = this.#open.at(-1)?.standing;
    if (landmark === "main") return outer?.isMainText && this.#hasMain ? undefined : CONTENT;
    if (outer && !outer.isMainText) return undefined;
    if (landmark === "menu" && (isDeclared || !outer)) return MENU;
    if (outer) return landmark === "menu" && outer === CONTENT ? KEPT_MENU : undefined;
    if (landmark === "article") return this.#hasMain ? undefined : CONTENT;
    return landmark === "header" ? MENU : FOOTER;
  }

  /** On a page without a main part, a section's own header, a quotation's source and an aside that is a note do. */
  #belongsToText(tag: string, attributes: Attributes): boolean {
    if (this.#hasMain) return false;
    if (tag === "aside") return isCallout(attributes);
    const holder = tag === "header" ? "section" : tag === "footer" && "blockquote";
    return Boolean(holder && !attributes.has("role") && this.#depths.get(holder));
  }
}

export function isCallout(attributes: Attributes): boolean {
  return CALLOUT.test(`${attributes.get("class")} ${attributes.get("role")}`.toLowerCase());
}

/** Older templates have only ids and classes. */
function namedLandmark(attributes: Attributes): Landmark | undefined {
  if (attributes.size === 0) return undefined;
  const named = LANDMARK.exec(attributes.get("class") ?? "") ?? LANDMARK.exec(attributes.get("id") ?? "");
  return named ? (named[1] ? "menu" : named[2] ? "header" : "footer") : undefined;
}
