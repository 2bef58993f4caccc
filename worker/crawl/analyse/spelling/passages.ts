import { decodeHTML } from "entities/decode";
import { wordsIn } from "../../../model/text.ts";
import { INLINE_TAGS } from "../../parse/html/main-text.ts";
import { type Attributes, scanTags, type TagListener, VOID_TAGS } from "../../parse/tags.ts";

const CODE_TAGS = new Set(wordsIn("code pre kbd samp var tt xmp listing textarea math"));
const CODE_CLASS = /(^|\s)(code|highlight|literal|monospaced?|sourceCode|notranslate)(\s|$)/;
const UNREAD_TAGS = new Set(wordsIn("script style template del s strike"));
/** The next of its kind ends one of these. */
const SELF_ENDING_TAGS = new Set(wordsIn("p li dt dd td th option"));
const ATTRIBUTES = new Set(wordsIn("lang xml:lang class translate spellcheck alt"));
const DEEPEST = 256;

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

interface OpenElement {
  tag: string;
  language: string;
  holds: "prose" | "code" | "nothing";
}

const DOCUMENT: OpenElement = { tag: "", language: "", holds: "prose" };

/** A page's title, text and alternative texts, in their order. */
export function passagesOf(html: string): Passage[] {
  const scan = new PassageScan(html);
  scanTags(html, scan);
  return scan.passages;
}

class PassageScan implements TagListener {
  readonly passages: Passage[] = [];
  readonly #html: string;
  readonly #open: OpenElement[] = [];
  #passage: Passage | undefined;

  constructor(html: string) {
    this.#html = html;
  }

  wants(_: string, name: string): boolean {
    return ATTRIBUTES.has(name);
  }

  open(tag: string, attributes: Attributes, offset: number, selfClosing: boolean): void {
    const open = this.#open;
    if (!INLINE_TAGS.has(tag) || tag === "sup" || tag === "sub") this.#passage = undefined;
    if (open.at(-1)?.tag === tag && SELF_ENDING_TAGS.has(tag)) open.pop();
    const element = elementIn(open.at(-1) ?? DOCUMENT, tag, attributes);
    if (!selfClosing && !VOID_TAGS.has(tag) && open.length < DEEPEST) open.push(element);
    if (tag !== "img") return;
    this.#add(attributes.get("alt") ?? "", offset, element);
    this.#passage = undefined;
  }

  close(tag: string): void {
    const open = this.#open;
    if (!INLINE_TAGS.has(tag)) this.#passage = undefined;
    if (open.at(-1)?.tag === tag) return void open.pop();
    const at = open.findLastIndex((element) => element.tag === tag);
    if (at >= 0) open.length = at;
  }

  text(start: number, end: number): void {
    const text = this.#html.slice(start, end);
    this.#add(text.includes("&") ? decodeHTML(text) : text, start, this.#open.at(-1) ?? DOCUMENT);
  }

  #add(text: string, offset: number, { language, holds }: OpenElement): void {
    let passage = this.#passage;
    if (holds === "nothing" || (!passage && !text.trim())) return;
    if (passage?.language !== language) {
      passage = { language, text: "", prose: "", code: "", runs: [] };
      this.passages.push(passage);
      this.#passage = passage;
    }
    passage.runs.push([passage.text.length, offset]);
    passage.text += text;
    passage.prose += holds === "code" ? "_".repeat(text.length) : text;
    if (holds === "code") passage.code += `${text} `;
  }
}

function elementIn(parent: OpenElement, tag: string, attributes: Attributes): OpenElement {
  const named = attributes.get("lang") || attributes.get("xml:lang");
  const language = named ? primaryLanguage(named) : parent.language;
  if (UNREAD_TAGS.has(tag)) return { tag, language, holds: "nothing" };
  // On the root, these only keep a browser from offering its own help.
  const isMarked =
    attributes.size > 0 &&
    tag !== "html" &&
    tag !== "body" &&
    (attributes.get("translate") === "no" ||
      attributes.get("spellcheck") === "false" ||
      CODE_CLASS.test(attributes.get("class") ?? ""));
  const isCode = parent.holds === "prose" && (CODE_TAGS.has(tag) || isMarked);
  return { tag, language, holds: isCode ? "code" : parent.holds };
}

/** `pt` for `pt-BR` or `pt_BR`, and empty for what is no language's tag. */
export function primaryLanguage(tag: string): string {
  return /^[a-z]{2,3}(?![a-z])/.exec(tag.trim().toLowerCase())?.[0] ?? "";
}
