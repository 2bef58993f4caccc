import { decodeHTML } from "entities/decode";
import type { Attributes } from "../../../model/markup/elements.ts";
import { isJsonObject, type LinkedItem, valuesOf } from "../../../model/markup/linked-data.ts";
import type { Content, Crumb } from "../../../model/store/entry.ts";
import { tidy } from "../../../model/text.ts";
import { BREADCRUMBS } from "../../../model/vocabulary/class-names.ts";
import { NAVIGATION_WORDS } from "../../../model/vocabulary/navigation.ts";
import { type Traits, trait } from "../names.ts";
import type { Resolve } from "../resolve.ts";
import { afterClosing, hasTrait, type Nesting } from "../tags.ts";
import { CONTAINER } from "./regions.ts";

/** An element that holds more links than this is no trail, whatever it is called. */
const MOST_CRUMBS = 12;
const LONGEST_NAME = 100;
const TYPED = /\bBreadcrumbList\b/;
export const MARKS_TRAIL = trait(/^(itemtype|typeof|aria-label|id)$/);

/** A step of a trail as its document has it. */
export interface WrittenCrumb {
  name: string;
  href?: string;
}

/** Gathers a page's first breadcrumb trail, from its JSON-LD or else from its markup, with or without microdata. */
export class BreadcrumbScan {
  #inMarkup: WrittenCrumb[] = [];
  #inData: WrittenCrumb[] = [];
  #trail: Nesting | undefined;
  #link: WrittenCrumb | undefined;

  get crumbs(): WrittenCrumb[] {
    return this.#inData.length > 1 ? this.#inData : this.#inMarkup;
  }

  get isInTrail(): boolean {
    return this.#trail !== undefined || this.#link !== undefined;
  }

  open(tag: string, attributes: Attributes, traits: Traits): void {
    if (this.#trail) this.#readCrumb(this.#trail, tag, attributes);
    else if (this.#inMarkup.length === 0 && tag !== "script" && isTrail(tag, attributes, traits))
      this.#trail = { tag, depth: 1 };
  }

  close(tag: string): void {
    if (tag === "a") this.#link = undefined;
    if (this.#trail) this.#trail = afterClosing(this.#trail, tag);
  }

  text(html: string, start: number, end: number): void {
    if (this.#link && this.#link.name.length < 10 * LONGEST_NAME) this.#link.name += html.slice(start, end);
  }

  readItem({ types, properties }: LinkedItem): void {
    if (!types.includes("BreadcrumbList") || this.#inData.length > 1) return;
    const steps = valuesOf(properties.itemListElement).flat().filter(isJsonObject).slice(0, MOST_CRUMBS);
    this.#inData = steps.sort((a, b) => Number(a.position) - Number(b.position) || 0).map(crumbOf);
  }

  #readCrumb(trail: Nesting, tag: string, attributes: Attributes): void {
    if (tag === trail.tag) trail.depth++;
    const isItem = attributes.get("itemprop")?.split(" ").includes("item");
    const href = tag === "a" || isItem ? (attributes.get("href") ?? attributes.get("itemid")) : undefined;
    if (href === undefined) return;
    const crumb = { name: "", href };
    this.#link = tag === "a" ? crumb : undefined;
    if (this.#inMarkup.push(crumb) <= MOST_CRUMBS) return;
    this.#inMarkup = [];
    this.#trail = undefined;
  }
}

/** The steps that lead to the page at `url`, without the page itself. */
export function resolveCrumbs(
  written: WrittenCrumb[],
  resolve: Resolve,
  url: string,
  { title, heading }: Content,
): Crumb[] {
  const crumbs = written.map((crumb) => resolveCrumb(crumb, resolve));
  // The last step is often the page itself, with no address or with another spelling of its own.
  const [lastName] = crumbs.at(-1) ?? [];
  if (written.at(-1)?.href === undefined || (lastName && (lastName === heading || lastName === title)))
    crumbs.pop();
  return crumbs.filter(([name, target]) => target !== url && (name || target));
}

export function resolveCrumb({ name, href }: WrittenCrumb, resolve: Resolve): Crumb {
  const address = href && !href.startsWith("#") ? resolve(href) : undefined;
  const shown = tidy(decodeHTML(name), LONGEST_NAME);
  return address && !address.invalid ? [shown, address.url] : [shown];
}

function isTrail(tag: string, attributes: Attributes, traits: Traits): boolean {
  if (traits & CONTAINER && namesTrail(attributes.get("class"))) return true;
  if (!hasTrait(attributes, MARKS_TRAIL)) return false;
  if (TYPED.test(attributes.get("itemtype") ?? attributes.get("typeof") ?? "")) return true;
  const label = attributes.get("aria-label");
  const isMenu = tag === "nav" || attributes.get("role") === "navigation";
  if (label && isMenu && NAVIGATION_WORDS.meaningOf(label) === "breadcrumbs") return true;
  return namesTrail(attributes.get("id")) || namesTrail(label);
}

const namesTrail = (name = ""): boolean => name.includes("rumb") && BREADCRUMBS.test(name);

function crumbOf({ name, item, url }: Record<string, unknown>): WrittenCrumb {
  const thing = isJsonObject(item) ? item : { "@id": item };
  const text = (...values: unknown[]): string | undefined =>
    values.find((value) => typeof value === "string");
  return { name: text(name, thing.name) ?? "", href: text(thing.url, thing["@id"], url) };
}
