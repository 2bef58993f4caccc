import { isElement, type PageElement, type PageTree } from "../../../model/markup/elements.ts";
import { wordsIn } from "../../../model/text.ts";
import { CODE } from "../../../model/vocabulary/class-names.ts";
import { INLINE_TAGS } from "../../parse/html/main-text.ts";

const CODE_TAGS = new Set(wordsIn("code pre kbd samp var tt xmp listing textarea math"));
const UNREAD_TAGS = new Set(wordsIn("script style template del s strike"));

/** The text between two tags that separate words, in one language. */
export interface Passage {
  /** The first part of its language's tag, or empty if it names none. */
  language: string;
  text: string;
  /** The same with each character of code replaced by `_`. */
  prose: string;
  code: string;
  /** Where each run of text begins, in `text` and in the page's source. */
  runs: [at: number, offset: number][];
}

/** What an element hands down to its text. */
interface Setting {
  language: string;
  isCode: boolean;
}

/** A page's title, text and alternative texts, in their order. */
export function passagesOf({ root }: PageTree): Passage[] {
  const passages: Passage[] = [];
  let passage: Passage | undefined;

  function add(text: string, offset: number, { language, isCode }: Setting): void {
    if (!passage && !text.trim()) return;
    if (passage?.language !== language) {
      passage = { language, text: "", prose: "", code: "", runs: [] };
      passages.push(passage);
    }
    passage.runs.push([passage.text.length, offset]);
    passage.text += text;
    passage.prose += isCode ? "_".repeat(text.length) : text;
    if (isCode) passage.code += `${text} `;
  }

  function read(element: PageElement, outer: Setting): void {
    const { tag, attributes, offset, children } = element;
    const isInline = INLINE_TAGS.has(tag);
    if (!isInline || tag === "sup" || tag === "sub") passage = undefined;
    if (UNREAD_TAGS.has(tag)) return;
    const setting = settingIn(element, outer);
    if (tag === "img") add(attributes.get("alt") ?? "", offset, setting);
    for (const child of children) {
      if (isElement(child)) read(child, setting);
      else add(child.text, child.offset, setting);
    }
    if (!isInline) passage = undefined;
  }

  read(root, { language: "", isCode: false });
  return passages;
}

function settingIn({ tag, attributes }: PageElement, outer: Setting): Setting {
  const named = attributes.get("lang") || attributes.get("xml:lang");
  // On the root, these only keep a browser from offering its own help.
  const isMarked =
    attributes.size > 0 &&
    tag !== "html" &&
    tag !== "body" &&
    (attributes.get("translate") === "no" ||
      attributes.get("spellcheck") === "false" ||
      CODE.test(attributes.get("class") ?? ""));
  return {
    language: named ? primaryLanguage(named) : outer.language,
    isCode: outer.isCode || CODE_TAGS.has(tag) || isMarked,
  };
}

/** The language that the most text is in. */
export function mainLanguageOf(passages: Passage[]): string {
  const lengths = new Map<string, number>();
  for (const { language, text } of passages)
    lengths.set(language, (lengths.get(language) ?? 0) + text.length);
  return [...lengths].sort(([, a], [, b]) => b - a)[0]?.[0] ?? "";
}

/** `pt` for `pt-BR` or `pt_BR`, and empty for what is no language's tag. */
export function primaryLanguage(tag: string): string {
  return /^[a-z]{2,3}(?![a-z])/.exec(tag.trim().toLowerCase())?.[0] ?? "";
}
