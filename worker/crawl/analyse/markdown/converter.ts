// Walks a page's tree once, and writes each element as Markdown.

import {
  findAll,
  isElement,
  isHeading,
  keyword,
  type PageElement,
  type PageNode,
} from "../../../model/markup/elements.ts";
import { tidy, wordsIn } from "../../../model/text.ts";
import { ADMONITION, SIGNATURE, STRUCK } from "../../../model/vocabulary/class-names.ts";
import { BLOCKS } from "../../parse/html/grammar.ts";
import { Blocks, type Container } from "./blocks.ts";
import { codeOf, isCodeBlock, languageOf } from "./code.ts";
import { formulaOf, isFormula } from "./formulas.ts";
import { sourceOf } from "./images.ts";
import { asParagraph, escaped, fenceFor, isLink, Line, type Mark } from "./line.ts";
import { isCountable, isList, itemsOf, numeralOf } from "./lists.ts";
import type { StyleOf } from "./styles.ts";
import { isDataTable, outsideCells, tableMarkdown } from "./tables.ts";
import type { Tabs } from "./tabs.ts";
import { hasWords, labelOf, UNSPELLED, weigh } from "./weigh.ts";

/** What is known of the whole page. */
export interface Page {
  /** An address as the destination of a link, unless it leads nowhere that a reader can go. */
  destinationOf(href: string | undefined): string | undefined;
  styleOf: StyleOf;
  tabs: Tabs;
}

/** What an element hands down to its text. */
interface Setting {
  marks: readonly Mark[];
  isCode?: boolean;
  keepsLines?: boolean;
  /** It is in a heading, where nothing begins another line. */
  isOneLine?: boolean;
  isInAdmonition?: boolean;
}

const MARKS = new Map<string, Mark>([
  ...wordsIn("b strong").map((tag): [string, Mark] => [tag, "**"]),
  ...wordsIn("i em var").map((tag): [string, Mark] => [tag, "*"]),
  ...wordsIn("del s strike").map((tag): [string, Mark] => [tag, "~~"]),
]);
const CODE = new Set(wordsIn("code tt kbd samp"));
const MORE_BLOCKS = new Set(wordsIn("body caption legend tr td th"));
const EMBEDDED = new Map(Object.entries({ frame: "Frame", iframe: "Frame", video: "Video", audio: "Audio" }));
const QUOTATION: Container = { marker: "> ", indent: "> ", isTight: false };
/** They could forge a terminal's output, reorder the text around them, or hide a word from a search. */
const UNPRINTABLE = /[^\P{Cc}\t\n\f\r]|[\xad\u202a-\u202e\u2066-\u2069\ufeff]/gu;
/** Raised or not, these say the same: a trade mark, an ordinal's ending, the mark of a note. */
const NEEDS_NO_SIGN = /^([®™℠©*†‡°]+|st|nd|rd|th|\[.+\])$/;
const LONGEST_NAME = 2000;

export class Converter {
  readonly blocks: Blocks;
  readonly #page: Page;
  /** A cell of a table can hold only lines. */
  readonly #isCell: boolean;
  #line = new Line();
  /** The numeral of an item that has no line yet. */
  #numeral = "";

  constructor(page: Page, room: number, isCell = false) {
    this.blocks = new Blocks(room);
    this.#page = page;
    this.#isCell = isCell;
  }

  /** Writes nodes that stand in `holder`, and ends the paragraph. */
  write(holder: PageElement, nodes = holder.children, setting: Setting = { marks: [] }): void {
    this.#children(holder, setting, nodes);
    this.#endLine(setting);
  }

  get #room(): number {
    return this.blocks.room - this.#line.length;
  }

  #children(holder: PageElement, setting: Setting, nodes = holder.children): void {
    const isSentence = holder.tag === "p" || nodes.some(hasWords);
    for (let at = 0; at < nodes.length && this.#room >= 0; at++) {
      const node = nodes[at] as PageNode;
      if (!isElement(node)) this.#text(node.text, setting);
      else if (node.tag === "sup" || node.tag === "sub") this.#script(node, nodes[at + 1], setting);
      else this.#element(node, holder, isSentence, setting);
    }
  }

  #element(element: PageElement, holder: PageElement, isInSentence: boolean, outer: Setting): void {
    const { tag, offset } = element;
    if (isFormula(element)) return void this.#formula(formulaOf(element), outer);
    if (EMBEDDED.has(tag)) return void this.#embedded(element, outer);
    if (UNSPELLED.has(tag) || this.#page.tabs.moved.has(offset)) return;
    if (this.#page.tabs.labels.has(offset)) this.#tabLabel(element, outer);

    const style = this.#page.styleOf(element);
    if (!outer.isOneLine && isCodeBlock(element, holder, style)) return void this.#code(element, outer);
    const setting = this.#settingIn(element, style, outer);
    // Only a stylesheet says how a custom element is laid out.
    if (BLOCKS.has(tag) || MORE_BLOCKS.has(tag) || (tag.includes("-") && !isInSentence)) {
      this.#endLine(outer);
      this.#block(element, setting);
      this.#endLine(outer);
    } else this.#inline(element, holder, setting);
  }

  #settingIn(element: PageElement, style: string, outer: Setting): Setting {
    const { tag, attributes } = element;
    const names = attributes.get("class") ?? "";
    let setting = outer;
    const href = tag === "a" ? attributes.get("href") : undefined;
    // Many a heading is a link to itself.
    const url = outer.isOneLine && href?.startsWith("#") ? undefined : this.#page.destinationOf(href);
    if (url) setting = { ...setting, marks: [...setting.marks.filter((mark) => !isLink(mark)), `](${url})`] };
    if (style.includes("line-through") || STRUCK.test(names)) setting = marked(setting, "~~");
    if (style.includes("white-space")) setting = { ...setting, keepsLines: true };
    if (CODE.has(tag) || (SIGNATURE.test(names) && isSignature(element)))
      setting = { ...setting, isCode: true };
    const mark = tag === "summary" && weigh(element).headings === 0 ? "**" : MARKS.get(tag);
    // Emphasis would cut a span of code into pieces.
    return mark && (!outer.isCode || mark === "~~") ? marked(setting, mark) : setting;
  }

  #block(element: PageElement, setting: Setting): void {
    const { tag } = element;
    if (setting.isOneLine) this.#children(element, setting);
    else if (isHeading(element) && weigh(element).code + weigh(element).tables === 0)
      this.#heading(element, setting);
    else if (isList(element)) this.#list(element, setting);
    else if (tag === "li") this.#item("- ", () => this.write(element, element.children, setting));
    else if (tag === "td" || tag === "th") this.#cell(element, setting);
    else if (this.#isCell) this.#blockInCell(element, setting);
    else if (tag === "table" && isDataTable(element)) this.#table(element, setting);
    else if (tag === "hr") this.#add("***");
    else if (tag === "blockquote") this.#quote(element, setting);
    else if (!setting.isInAdmonition && isAdmonition(element))
      this.#quote(element, { ...setting, isInAdmonition: true });
    else this.#children(element, setting);
  }

  #inline(element: PageElement, holder: PageElement, setting: Setting): void {
    const { tag, attributes } = element;
    if (tag === "br") this.#break(setting);
    else if (tag === "img") this.#image(element, setting);
    else if (tag === "rt") this.#between("(", element, ")", setting);
    else if (tag === "q") this.#between("“", element, "”", setting);
    else if (tag === "button" || tag === "label") this.#between(" ", element, " ", setting);
    else if (tag !== "input") this.#children(element, setting);
    else if (keyword(element, "type") === "checkbox" && isTask(element, holder)) {
      this.#line.add("ready", attributes.has("checked") ? "[x]" : "[ ]", []);
      this.#line.addSpace();
    }
  }

  #text(written: string, setting: Setting): void {
    // White space aside, no more than this can be written.
    const text = (
      written.length > this.#room ? written.trimStart().slice(0, 4 * this.#room + 1) : written
    ).replace(UNPRINTABLE, "");
    if (!setting.keepsLines) return void this.#words(text, setting);
    for (const [at, line] of text.split("\n").entries()) {
      if (at > 0) this.#break(setting);
      this.#words(line, setting);
    }
  }

  #words(written: string, { marks, isCode }: Setting): void {
    const text = written.replace(/\s{2,}|[^\S ]/g, " ");
    const words = text.trim();
    // At the start of a line, a link with such code would be read as the definition of one.
    const kind =
      isCode && !(words.includes("]") && words.includes(":") && marks.some(isLink)) ? "code" : "text";
    if (text.startsWith(" ")) this.#line.addSpace(kind);
    if (words === "") return;
    this.#line.add(kind, words, marks);
    if (text.endsWith(" ")) this.#line.addSpace(kind);
  }

  #between(before: string, element: PageElement, after: string, setting: Setting): void {
    if (weigh(element).text > 0) this.#words(before, setting);
    this.#children(element, setting);
    if (weigh(element).text > 0) this.#words(after, setting);
  }

  #script(element: PageElement, next: PageNode | undefined, outer: Setting): void {
    const [before, after] = signsOf(element, next);
    this.#between(before, element, after, this.#settingIn(element, this.#page.styleOf(element), outer));
  }

  #formula(markdown: string, setting: Setting): void {
    const isDisplay = markdown.startsWith("$$");
    if (isDisplay) this.#endLine(setting);
    if (markdown) this.#line.add("ready", markdown, setting.marks);
    if (isDisplay) this.#endLine(setting);
  }

  #image(image: PageElement, setting: Setting): void {
    const alt = nameIn(image, "alt");
    const url = this.#page.destinationOf(sourceOf(image));
    if (/\b(emoji|wp-smiley)\b/.test(keyword(image, "class"))) return void this.#words(alt, setting);
    // An image that is written into the page has no address to give.
    if (!url && !(alt && keyword(image, "src").startsWith("data:"))) return;

    this.#line.add("ready", `![${escaped(alt)}](${url ?? ""})`, setting.marks);
  }

  #embedded(element: PageElement, setting: Setting): void {
    const [source = element] = element.attributes.has("src")
      ? []
      : findAll(element, ({ tag }) => tag === "source");
    const url = this.#page.destinationOf(sourceOf(source));
    if (!url) return;
    const kind = EMBEDDED.get(element.tag) ?? "";
    const name = nameIn(element, "title") || nameIn(element, "name");
    this.#endLine(setting);
    if (name) this.#words(`${kind}: `, { marks: [] });
    this.#words(name || kind, { marks: [`](${url})`] });
    this.#endLine(setting);
  }

  #tabLabel(panel: PageElement, setting: Setting): void {
    const label = this.#page.tabs.labels.get(panel.offset) ?? "";
    const first = panel.children.find(isElement);
    if (first && isHeading(first) && labelOf(first) === label) return;
    this.#endLine(setting);
    this.#text(label, marked(setting, "**"));
    this.#endLine(setting);
  }

  #heading(heading: PageElement, setting: Setting): void {
    this.#children(heading, { ...setting, isOneLine: true });
    if (this.#isCell) return;
    // A run of these at the end would only close the heading.
    const text = this.#takeLine().replace(/(?<=^| )#+$/, "\\$&");
    if (text) this.#add(`${"#".repeat(Number(heading.tag[1]))} ${text}`);
  }

  #code(block: PageElement, setting: Setting): void {
    const written = codeOf(block, this.#page.styleOf).slice(0, 2 * this.#room + 1);
    const text = written
      .replace(UNPRINTABLE, "")
      .replace(/[\r\f\u2028\u2029]/g, "\n")
      .replaceAll("\xa0", " ")
      .trimEnd();
    const code = text.slice(text.lastIndexOf("\n", text.search(/\S/)) + 1);
    this.#endLine(setting);
    if (this.#isCell) {
      for (const line of code.split("\n")) {
        if (line.trim() !== "") this.#line.add("code", line.trimEnd(), []);
        this.#line.addBreak();
      }
      this.#endLine(setting);
    } else if (code !== "") {
      const fence = fenceFor(code, 3);
      this.#add(`${fence}${languageOf(block)}\n${code}\n${fence}`);
    }
  }

  #quote(element: PageElement, setting: Setting): void {
    this.#add("");
    this.blocks.within(QUOTATION, () => this.write(element, element.children, setting));
  }

  /** A list that Markdown cannot count gets bullets, and each item its numeral as text. */
  #list(list: PageElement, setting: Setting): void {
    const { before, items } = itemsOf(list);
    this.write(list, before, setting);
    this.#add("");
    const isCounted = list.tag === "ol" && isCountable(list, items);
    // With the sign of the list before it, it would go on with that one.
    const [usual, other] = isCounted ? [".", ")"] : ["-", "+"];
    const sign = this.blocks.previous?.sign === usual ? other : usual;
    const isTight = this.blocks.isInItem && (!isCounted || items[0]?.number === 1);
    this.blocks.within({ marker: "", indent: "", isTight, sign }, () => {
      for (const { nodes, number } of items) {
        const [item, ...after] = nodes;
        if (this.#page.tabs.moved.has(item.offset)) continue;
        this.#item(`${isCounted ? number : ""}${sign} `, () => {
          if (list.tag === "ol" && !isCounted) this.#numeral = `${numeralOf(list, number)}.`;
          if (this.#page.tabs.labels.has(item.offset)) this.#tabLabel(item, setting);
          this.write(item, item.children, this.#settingIn(item, this.#page.styleOf(item), setting));
          this.write(list, after, setting);
          this.#numeral = "";
        });
      }
    });
  }

  #item(marker: string, fill: () => void): void {
    this.blocks.within({ marker, indent: " ".repeat(marker.length), isTight: true }, fill);
  }

  #table(table: PageElement, setting: Setting): void {
    this.write(table, outsideCells(table), setting);
    const markdown = tableMarkdown(table, this.#room, (cell, row, room) => {
      const converter = new Converter(this.#page, room, true);
      converter.write(row, [cell], this.#settingIn(row, this.#page.styleOf(row), setting));
      return converter.blocks.written
        .join("\n")
        .split("\n")
        .map((line) => line.trim())
        .filter(Boolean)
        .join("<br>");
    });
    this.#add(markdown);
  }

  /** An icon that stands alone in a cell, such as a tick, says what its name does. */
  #cell(cell: PageElement, setting: Setting): void {
    const { text, images, tables } = weigh(cell);
    const nameOf = (icon: PageElement): string =>
      icon.tag === "title"
        ? icon.children.map((child) => (isElement(child) ? "" : child.text)).join("")
        : nameIn(icon, "aria-label") || nameIn(icon, "title");
    const [icon] = text + images + tables === 0 ? findAll(cell, (inner) => nameOf(inner) !== "") : [];
    if (icon) this.#text(nameOf(icon), setting);
    this.#children(cell, setting);
  }

  /** A table inside a cell has a line for each row. */
  #blockInCell(element: PageElement, setting: Setting): void {
    if (element.tag !== "tr") return void this.#children(element, setting);
    for (const [at, cell] of element.children
      .filter((child) => isElement(child) || hasWords(child))
      .entries()) {
      if (at > 0) this.#words(" | ", setting);
      this.#children(element, { ...setting, isOneLine: true }, [cell]);
    }
  }

  /** Two breaks in a row end a paragraph. */
  #break(setting: Setting): void {
    if (setting.isOneLine || this.#line.endsInBreak) this.#endLine(setting);
    else this.#line.addBreak();
  }

  #endLine({ isOneLine }: Setting): void {
    if (isOneLine) return void this.#line.addSpace();
    if (this.#line.length === 0) return;
    const line = this.#takeLine();
    const text = this.#isCell ? line : asParagraph(line);
    this.blocks.add(this.#numeral ? `${this.#numeral} ${text}` : text);
    this.#numeral = "";
  }

  #takeLine(): string {
    const markdown = this.#line.spell();
    this.#line = new Line();
    return markdown;
  }

  /** Adds a block that is no paragraph, and so cannot share a line with a numeral. */
  #add(block: string): void {
    this.blocks.add(this.#numeral.replace(".", "\\."));
    this.#numeral = "";
    this.blocks.add(block);
  }
}

function marked(setting: Setting, mark: Mark): Setting {
  const { marks } = setting;
  if (marks.includes(mark)) return setting;
  // Struck text may need a space beside it, which must not fall just inside an emphasis.
  const at = mark === "~~" ? marks.findIndex(isLink) + 1 : marks.length;
  return { ...setting, marks: marks.toSpliced(at, 0, mark) };
}

const nameIn = ({ attributes }: PageElement, name: string): string =>
  tidy(attributes.get(name)?.replace(UNPRINTABLE, "") ?? "", LONGEST_NAME);

/** A box that only opens a menu or a tab stands outside any item or cell. */
function isTask({ attributes }: PageElement, holder: PageElement): boolean {
  return (
    attributes.has("disabled") || [holder, holder.parent].some((box) => box && /^(li|td)$/.test(box.tag))
  );
}

function isSignature(element: PageElement): boolean {
  return (
    element.tag === "dt" ||
    (weigh(element).code + weigh(element).headings === 0 && /doc/.test(keyword(element, "class")))
  );
}

/** A remark that is set off from the text around it. */
function isAdmonition(element: PageElement): boolean {
  const { tag, attributes } = element;
  if (/foot|endnote/.test(`${attributes.get("class")} ${attributes.get("role")}`)) return false;
  const isDeclared = tag === "aside" || /^(note|doc-notice|doc-tip)$/.test(attributes.get("role") ?? "");
  const isNamed = /^(div|section|details|p)$/.test(tag) && ADMONITION.test(attributes.get("class") ?? "");
  return (isDeclared || isNamed) && weigh(element).titles === 0;
}

/** What stands around a power or an index: `2^32`, `H_2O`, `x^(n+1)`, and `k^w^ai` where a word goes on. */
function signsOf(script: PageElement, next: PageNode | undefined): [string, string] {
  const label = labelOf(script);
  const sign = script.tag === "sup" ? "^" : "_";
  if (NEEDS_NO_SIGN.test(label)) return ["", ""];
  if (weigh(script).linkText === weigh(script).text) return [sign, ""];
  if (!/^([-−]?\p{N}+|[\p{L}\p{M}]+)$/u.test(label)) return [`${sign}(`, ")"];
  const following = next ? (isElement(next) ? weigh(next).label : next.text) : "";
  const goesOn = (/\p{N}/u.test(label) ? /^\p{N}/u : /^[\p{L}\p{N}]/u).test(following);
  return [sign, goesOn ? sign : ""];
}
