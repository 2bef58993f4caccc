import type { Region } from "../../../model/store/entry.ts";
import type { Attributes } from "../tags.ts";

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

/** Older templates have only ids and classes. The whole name must match: `has-sidebar` is no sidebar. */
const NAMED =
  /(?:^|\s)(?:(?:site|page|main|top|nav)[-_]?)?(?:(nav|navbar|navigation|menu|sidebar|breadcrumbs?)|(header|masthead)|footer)(?:\s|$)/i;

/** Whether an element can mark a part of the page, so that its class is worth reading. */
export function isContainer(tag: string): boolean {
  return BY_TAG.has(tag);
}

/** Follows a page's tags to know whether the place that they have reached is its menu, its content or its footer. */
export class Regions {
  current: Region = "content";
  /** Once a page has marked its main part, nothing outside it is content. */
  hasMain = false;

  /** The landmarks that are open, which are two at most, each with how many elements of its name were open with it. */
  readonly #open: { tag: string; depth: number; region: Region }[] = [];
  readonly #depths = new Map<string, number>();

  open(tag: string, attributes: Attributes): void {
    if (!isContainer(tag)) return;
    const depth = (this.#depths.get(tag) ?? 0) + 1;
    this.#depths.set(tag, depth);
    const landmark = landmarkOf(tag, attributes);
    const region = landmark && this.#regionOf(landmark);
    if (!region) return;
    // A menu that was left open must not swallow the main part.
    if (landmark === "main") this.#open.length = 0;
    this.hasMain ||= landmark === "main";
    this.#open.push({ tag, depth, region });
    this.current = region;
  }

  close(tag: string): void {
    const depth = this.#depths.get(tag);
    if (!depth) return;
    this.#depths.set(tag, depth - 1);
    const at = this.#open.findLastIndex((open) => open.tag === tag && open.depth === depth);
    if (at === -1) return;
    this.#open.length = at;
    this.current = this.#open.at(-1)?.region ?? (this.hasMain ? "footer" : "content");
  }

  /** Nothing if the landmark changes nothing where it stands. */
  #regionOf(landmark: Landmark): Region | undefined {
    const outer = this.#open.at(-1)?.region;
    if (landmark === "main") return outer === "content" && this.hasMain ? undefined : "content";
    if (outer === "menu" || outer === "footer") return undefined;
    if (landmark === "menu") return "menu";
    if (outer === "content") return undefined;
    if (landmark === "article") return this.hasMain ? undefined : "content";
    return landmark === "header" ? "menu" : "footer";
  }
}

function landmarkOf(tag: string, attributes: Attributes): Landmark | undefined {
  if (attributes.size === 0) return BY_TAG.get(tag);
  const declared = BY_ROLE.get(attributes.get("role")) ?? BY_TAG.get(tag);
  if (declared) return declared;
  const named = NAMED.exec(attributes.get("class") ?? "") ?? NAMED.exec(attributes.get("id") ?? "");
  return named ? (named[1] ? "menu" : named[2] ? "header" : "footer") : undefined;
}
