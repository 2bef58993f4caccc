import type { Flaw } from "../../model/store/facts.ts";
import { has, keyword, type Part } from "./outline.ts";
import { roleOf } from "./roles.ts";

const SELF_NAMED_INPUTS = new Set(["hidden", "submit", "reset"]);
const FIELD_ROLES = new Set(["textbox", "searchbox", "combobox", "listbox", "slider", "spinbutton"]);
const TOGGLE_ROLES = new Set(["checkbox", "radio", "switch"]);

/** What a page's elements can refer to. */
export interface References {
  /** Whether the element with this id has words to lend. */
  isWorded(id: string): boolean;
  /** The ids that some label with words is `for`. */
  labelled: ReadonlySet<string>;
}

/** The flaw of an element that needs a name and has none. */
export function namingFlaw(part: Part, references: References): Flaw | undefined {
  const flaw = part.hidden ? undefined : unmetNeed(part, references);
  if (!flaw || has(part, "aria-label") || has(part, "title")) return undefined;
  const ids = part.attributes.get("aria-labelledby")?.trim().split(/\s+/) ?? [];
  return ids.some(references.isWorded) ? undefined : flaw;
}

/** Leaves aside the ways of naming that every element has. */
function unmetNeed(part: Part, references: References): Flaw | undefined {
  const { tag, attributes, spoken } = part;
  const role = roleOf(part) ?? "";
  const unless = (isNamed: boolean, flaw: Flaw): Flaw | undefined => (isNamed ? undefined : flaw);
  const isDecoration = role === "presentation" || role === "none";

  if (tag === "img")
    return unless(attributes.get("alt") === "" || has(part, "alt") || isDecoration, "image-alt");
  if (tag === "area") return unless(!attributes.has("href") || has(part, "alt"), "image-alt");
  if (tag === "iframe" || tag === "frame") {
    return unless(isDecoration || keyword(part, "tabindex").startsWith("-"), "frame-title");
  }
  if (tag === "input" || tag === "select" || tag === "textarea") return fieldFlaw(part, references);
  if (tag === "button" || role === "button")
    return unless(spoken || isLabelled(part, references), "button-name");
  if ((tag === "a" && attributes.has("href")) || role === "link") return unless(spoken, "link-name");
  if (role === "img" || role === "image") return unless(tag === "svg" && spoken, "image-alt");
  if (TOGGLE_ROLES.has(role)) return unless(spoken, "form-label");
  return unless(!FIELD_ROLES.has(role) || isLabelled(part, references), "form-label");
}

function fieldFlaw(part: Part, references: References): Flaw | undefined {
  const type = part.tag === "input" ? keyword(part, "type") : "";
  if (SELF_NAMED_INPUTS.has(type) || isLabelled(part, references)) return undefined;
  if (type === "image") return has(part, "alt") ? undefined : "image-alt";
  if (type === "button") return has(part, "value") ? undefined : "button-name";
  return part.tag !== "select" && has(part, "placeholder") ? undefined : "form-label";
}

function isLabelled({ label, attributes }: Part, { labelled }: References): boolean {
  return (label !== undefined && lendsWords(label)) || labelled.has(attributes.get("id") ?? "");
}

export function lendsWords(part: Part): boolean {
  return part.worded || ["aria-label", "alt", "title", "value"].some((name) => has(part, name));
}
