// The roles and names by which a screen reader knows elements.

import { append } from "../lists.ts";
import { wordsIn } from "../text.ts";
import { has, keyword, type Markup, type PageElement } from "./elements.ts";

/** The roles of WAI-ARIA 1.3 and of its modules for publishing and graphics, less the abstract ones. */
const ROLES = new Set([
  ...wordsIn(`
    alert alertdialog application article banner blockquote button caption cell checkbox code columnheader
    combobox comment complementary contentinfo definition deletion dialog directory document emphasis feed
    figure form generic grid gridcell group heading image img insertion link list listbox listitem log main
    mark marquee math menu menubar menuitem menuitemcheckbox menuitemradio meter navigation none note option
    paragraph presentation progressbar radio radiogroup region row rowgroup rowheader scrollbar search
    searchbox sectionfooter sectionheader separator slider spinbutton status strong subscript suggestion
    superscript switch tab table tablist tabpanel term text textbox time timer toolbar tooltip tree treegrid
    treeitem graphics-document graphics-object graphics-symbol`),
  ...wordsIn(`
    abstract acknowledgments afterword appendix backlink biblioentry bibliography biblioref chapter colophon
    conclusion cover credit credits dedication endnote endnotes epigraph epilogue errata example footnote
    foreword glossary glossref index introduction noteref notice pagebreak pagefooter pageheader pagelist
    part preface prologue pullquote qna subtitle tip toc`).map((role) => `doc-${role}`),
]);

/** The first role that exists among those an element names, since the later ones are fallbacks. */
export function roleOf(element: PageElement): string | undefined {
  return element.attributes.has("role")
    ? wordsIn(keyword(element, "role")).find((role) => ROLES.has(role))
    : undefined;
}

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

/** Whether alternative text for an image inside a link or a button would give that its name. */
export function holdsUnnamedImage(control: PageElement, page: Markup): boolean {
  const isInside = ({ parent }: PageElement): boolean =>
    parent !== undefined && (parent === control || isInside(parent));
  return unnamed(page, "image").some(isInside);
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
