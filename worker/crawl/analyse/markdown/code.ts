// Blocks of code, as the many highlighters write them.

import { findAll, isElement, keyword, type PageElement } from "../../../model/markup/elements.ts";
import { cleaned, wordsIn } from "../../../model/text.ts";
import { CODE_CONTROL, CODE_LINE, LANGUAGE, LINE_NUMBERS } from "../../../model/vocabulary/class-names.ts";
import { signsOf } from "./formulas.ts";
import type { StyleOf } from "./setting.ts";
import { cellsOf, rowsOf } from "./tables.ts";
import { hasWords, plainText, UNSPELLED, weigh } from "./weigh.ts";

const LANGUAGE_ATTRIBUTES = wordsIn(
  "data-language data-lang data-code-language data-tagsearch-lang data-enlighter-language language syntax",
);
/** The ways to name a language in a class, the surest first. */
const LANGUAGE_CLASSES = [
  /(?:^|\s|highlight-)lang(?:uage)?-([\w+#-]+)/,
  /(?:^|\s)(?:highlight-(?:source-|text-)?|src-|brush: ?|lang:|sourcecode (?!sourcecode))([\w+#-]+)/,
  /^(?:highlight|hljs) ([a-z\d+#]+)$/,
  LANGUAGE,
];
const NO_LANGUAGE =
  /^(default|none|plain|plaintext|nohighlight|fallback|generic|undefined|wrap|wrapper|container|box)$/;
/** Highlighters name the language on the block, or on a wrapper that holds little else. */
const WRAPPERS = { most: 6, mostText: 200 };
const HOLDS_NO_TEXT = /^(table|tbody|tr|ol|ul)$/;
const LINE_TAGS = /^(div|p|li|tr|pre)$/;

/** Whether an element in `holder` is a block of code. Only `pre` says so itself. */
export function isCodeBlock(element: PageElement, holder: PageElement, style: string): boolean {
  const { tag, children } = element;
  if (tag === "pre" || tag === "xmp" || tag === "listing") return true;
  if (tag === "table") return isNumberedCode(element);
  if (tag !== "code" && !style.includes("whitespace")) return false;
  const { text, code, tables, headings } = weigh(element);
  if (code + tables + headings > 0) return false;

  const own = plainText(element);
  const hasBreak = (children.length > 2 ? own : own.trim()).includes("\n");
  if (!hasBreak && !children.some((child) => isElement(child) && (child.tag === "br" || isLine(child))))
    return false;
  const standsAlone = text === weigh(holder).text && /^(div|figure)$/.test(holder.tag);
  if (tag === "code") return standsAlone || style.includes("whitespace");
  // Prose may keep its lines too, but it wraps.
  return /whitespacepre;|mono|courier|consolas/.test(style) || isNamedCode(element);
}

/** A table with line numbers on the left, in one cell or in a cell for each line. */
function isNumberedCode(table: PageElement): boolean {
  const rows = rowsOf(table).map(cellsOf);
  const [numbers, code] = rows[0] ?? [];
  if (!numbers || !code || !rows.every(isNumberedRow)) return false;
  const isGutter = isLineNumbers(numbers) || (rows.length === 1 && weigh(numbers).code > 0);
  return isGutter && (weigh(code).code > 0 || isNamedCode(code));
}

const isNamedCode = (element: PageElement): boolean =>
  /code|highlight|language-/.test(keyword(element, "class"));
const isNumberedRow = (cells: PageElement[]): boolean =>
  cells.length === 2 && cells.slice(0, 1).every(isDigits);
const isDigits = (element: PageElement): boolean => weigh(element).digits === weigh(element).text;
const isLine = (element: PageElement): boolean =>
  LINE_TAGS.test(element.tag) || CODE_LINE.test(element.attributes.get("class") ?? "");

export const isLineNumbers = (element: PageElement): boolean =>
  isDigits(element) &&
  LINE_NUMBERS.test(keyword(element, "class")) &&
  !CODE_LINE.test(keyword(element, "class"));

/** The text of a block of code, whose lines some highlighters make of elements. */
export function codeOf(block: PageElement, styleOf: StyleOf, longest: number): string {
  const pieces: string[] = [];

  /** Line numbers, buttons and tooltips, which nobody would copy with the code. */
  function isBeside(element: PageElement): boolean {
    const { tag, attributes } = element;
    if (tag === "button" || UNSPELLED.has(tag)) return true;
    if (attributes.size === 0 || tag === "code" || tag === "pre") return false;
    if (weigh(element).text < weigh(block).text && CODE_CONTROL.test(keyword(element, "class"))) return true;
    const isUnselectable =
      attributes.get("aria-hidden") === "true" || styleOf(element).includes("selectnone");
    return isLineNumbers(element) || (isUnselectable && isDigits(element));
  }

  function read(holder: PageElement): void {
    const cells = holder.tag === "tr" ? cellsOf(holder) : [];
    /** The line that the child before made, and how many pieces there were when it began. */
    let last: { line: PageElement; start: number } | undefined;
    for (const child of isNumberedRow(cells) ? cells.slice(1) : holder.children) {
      if (!isElement(child)) {
        if (!hasWords(child) && HOLDS_NO_TEXT.test(holder.tag)) continue;
        pieces.push(child.text);
        last = undefined;
      } else if (!isBeside(child)) {
        // An empty line has no pieces, and is open all the same.
        const isOpen = last?.start === pieces.length || pieces.at(-1)?.endsWith("\n") === false;
        const isDivided = [child, last?.line].some((one) => one && LINE_TAGS.test(one.tag));
        if (isOpen && (isDivided || (last && isLine(child)))) pieces.push("\n");
        last = isLine(child) ? { line: child, start: pieces.length } : undefined;
        const [before, after] = signsOf(child) ?? [];
        if (before || child.tag === "br") pieces.push(before || "\n");
        read(child);
        if (after) pieces.push(after);
      }
    }
  }

  read(block);
  const text = cleaned(pieces.join("")).trimEnd();
  const start = text.lastIndexOf("\n", text.search(/\S/)) + 1;
  return text
    .slice(start, start + longest)
    .replace(/[\r\f\u2028\u2029]/g, "\n")
    .replaceAll("\xa0", " ");
}

export function languageOf(block: PageElement): string {
  const holders = [...findAll(block, ({ tag }) => tag === "code").slice(-1), block];
  if (block.tag === "table") holders.push(...findAll(block, ({ tag }) => tag === "pre"));
  const mostText = weigh(block).text + WRAPPERS.mostText;
  for (let box = block.parent, count = 0; box && count < WRAPPERS.most; box = box.parent, count++) {
    const { text, code } = weigh(box);
    if (text > mostText || code > weigh(block).code + 1 || /^(body|main|article|section)$/.test(box.tag))
      break;
    holders.push(box);
  }
  const language = holders.map(languageNamedBy).find(Boolean) ?? "";
  return /^[\w+#-]{1,30}$/.test(language) && !NO_LANGUAGE.test(language) ? language : "";
}

function languageNamedBy(element: PageElement): string | undefined {
  if (element.attributes.size === 0) return undefined;
  const names = keyword(element, "class").slice(0, 500);
  return [
    ...LANGUAGE_ATTRIBUTES.map((name) => keyword(element, name)),
    ...LANGUAGE_CLASSES.map((pattern) => pattern.exec(names)?.[1]),
    /^(pre|code)$/.test(element.tag) ? keyword(element, "lang").replace(/^en\b.*/, "") : "",
  ].find(Boolean);
}
