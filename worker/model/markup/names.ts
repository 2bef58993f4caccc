import { append } from "../lists.ts";
import type { Markup } from "./elements.ts";
import { has, keyword, type PageElement } from "./elements.ts";
import { roleOf } from "./roles.ts";

const SELF_NAMED_INPUTS = new Set(["hidden", "submit", "reset"]);
const FIELD_ROLES = new Set(["textbox", "searchbox", "combobox", "listbox", "slider", "spinbutton"]);
const TOGGLE_ROLES = new Set(["checkbox", "radio", "switch"]);

/** The kinds of element that a screen reader must have a name for. */
type NamedKind = "image" | "frame" | "field" | "button" | "link";

/** What a page's elements can refer to. */
interface References {
  /** Whether the element with this id has words to lend. */
  isWorded(id: string): boolean;
  /** The ids that some label with words is `for`. */
  labelled: ReadonlySet<string>;
}

const unnamedByPage = new WeakMap<Markup, Map<NamedKind, PageElement[]>>();

/** The elements of one kind that need a name and have none. All kinds are found in one pass. */
export function unnamed(page: Markup, kind: NamedKind): PageElement[] {
  const byKind = unnamedByPage.get(page) ?? findUnnamed(page);
  unnamedByPage.set(page, byKind);
  return byKind.get(kind) ?? [];
}

function findUnnamed(page: Markup): Map<NamedKind, PageElement[]> {
  const references = referencesOf(page);
  const byKind = new Map<NamedKind, PageElement[]>();
  for (const element of page.elements) {
    const kind = element.hidden ? undefined : unmetNeed(element, references);
    if (!kind || has(element, "aria-label") || has(element, "title")) continue;
    const ids = element.attributes.get("aria-labelledby")?.trim().split(/\s+/) ?? [];
    if (!ids.some(references.isWorded)) append(byKind, kind, element);
  }
  return byKind;
}

function referencesOf({ elements, anchors }: Markup): References {
  // Of several elements with one id, the first counts.
  const named = elements.filter(({ attributes }) => attributes.has("id"));
  const byId = new Map(named.toReversed().map((element) => [element.attributes.get("id"), element]));
  const ids = new Set(anchors);
  const labels = elements.filter(
    (element) => element.tag === "label" && has(element, "for") && lendsWords(element),
  );
  return {
    labelled: new Set(labels.map(({ attributes }) => attributes.get("for") ?? "")),
    isWorded(id) {
      const target = id ? byId.get(id) : undefined;
      return target ? lendsWords(target) : ids.has(id);
    },
  };
}

/** The kind of an element that lacks the name that its kind has, such as `alt`. Any may still be named by ARIA. */
function unmetNeed(element: PageElement, references: References): NamedKind | undefined {
  const { tag, attributes, spoken } = element;
  const role = roleOf(element) ?? "";
  const unless = (isNamed: boolean, kind: NamedKind): NamedKind | undefined => (isNamed ? undefined : kind);
  const isDecoration = role === "presentation" || role === "none";

  if (tag === "img")
    return unless(attributes.get("alt") === "" || has(element, "alt") || isDecoration, "image");
  if (tag === "area") return unless(!attributes.has("href") || has(element, "alt"), "image");
  if (tag === "iframe" || tag === "frame") {
    return unless(isDecoration || keyword(element, "tabindex").startsWith("-"), "frame");
  }
  if (tag === "input" || tag === "select" || tag === "textarea") return unmetNeedOfField(element, references);
  if (tag === "button" || role === "button")
    return unless(spoken || isLabelled(element, references), "button");
  if ((tag === "a" && attributes.has("href")) || role === "link") return unless(spoken, "link");
  if (role === "img" || role === "image") return unless(tag === "svg" && spoken, "image");
  if (TOGGLE_ROLES.has(role)) return unless(spoken, "field");
  return unless(!FIELD_ROLES.has(role) || isLabelled(element, references), "field");
}

function unmetNeedOfField(element: PageElement, references: References): NamedKind | undefined {
  const type = element.tag === "input" ? keyword(element, "type") : "";
  if (SELF_NAMED_INPUTS.has(type) || isLabelled(element, references)) return undefined;
  if (type === "image") return has(element, "alt") ? undefined : "image";
  if (type === "button") return has(element, "value") ? undefined : "button";
  return element.tag !== "select" && has(element, "placeholder") ? undefined : "field";
}

function isLabelled({ label, attributes }: PageElement, { labelled }: References): boolean {
  return (label !== undefined && lendsWords(label)) || labelled.has(attributes.get("id") ?? "");
}

function lendsWords(element: PageElement): boolean {
  return element.worded || ["aria-label", "alt", "title", "value"].some((name) => has(element, name));
}
