// Walks a page's tree once, and writes each element as Markdown.

import {
  isElement,
  isHeading,
  keyword,
  type PageElement,
  type PageNode,
} from "../../../model/markup/elements.ts";
import { wordsIn } from "../../../model/text.ts";
import { ADMONITION } from "../../../model/vocabulary/class-names.ts";
import { BLOCKS } from "../../parse/html/grammar.ts";
import { Blocks } from "./blocks.ts";
import { codeOf, isCodeBlock, languageOf } from "./code.ts";
import { formulaOf, fractionAt, isFormula, signsOf } from "./formulas.ts";
import { asHeading, asParagraph, escaped, fenceFor, Line } from "./line.ts";
import { isCountable, isList, isTask, itemsOf, numeralOf } from "./lists.ts";
import { EMBEDDED, iconIn, isImage, nameOf, sourceOf } from "./media.ts";
import { marked, type Setting, type StyleOf, settingIn } from "./setting.ts";
import { choicesOf, isDataTable, outsideCells, tableMarkdown } from "./tables.ts";
import type { Tabs } from "./tabs.ts";
import { hasWords, labelOf, UNSPELLED, weigh } from "./weigh.ts";

/** What is known of the whole page. */
export interface Page {
  /** An address as the destination of a link, unless it leads nowhere that a reader can go. */
  destinationOf(href: string | undefined): string | undefined;
  styleOf: StyleOf;
  tabs: Tabs;
}

const BLOCK_TAGS = new Set([...BLOCKS, ...wordsIn("body caption legend tr td th")]);
/** What a browser, or a stylesheet nearly always, puts around an element's text. */
const AROUND = new Map(
  Object.entries({ rt: ["(", ")"], q: ["“", "”"], button: [" ", " "], label: [" ", " "] }),
);
/** A long text is written piece by piece, so that the work ends when the room does. */
const PIECE = 50_000;

export class Converter {
  readonly blocks: Blocks;
  readonly #page: Page;
  /** A cell of a table can hold only lines. */
  readonly #isCell: boolean;
  #line = new Line();

  constructor(page: Page, room: number, isCell = false) {
    this.blocks = new Blocks(room);
    this.#page = page;
    this.#isCell = isCell;
  }

  /** Writes nodes that stand in `holder`, and ends the paragraph. */
  write(holder: PageElement, setting: Setting = { marks: [] }, nodes = holder.children): void {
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
      const fraction = fractionAt(nodes, at);
      if (fraction) {
        if (this.#line.endsInDigit) this.#line.addSpace();
        this.#text(fraction, setting);
        at += 2;
      } else if (isElement(node)) this.#element(node, holder, nodes[at + 1], isSentence, setting);
      else this.#text(node.text, setting);
    }
  }

  #element(
    element: PageElement,
    holder: PageElement,
    next: PageNode | undefined,
    isInSentence: boolean,
    outer: Setting,
  ): void {
    const { tag, offset } = element;
    if (isFormula(element)) return void this.#formula(formulaOf(element), outer);
    if (isImage(element)) return void this.#image(element, outer);
    if (EMBEDDED.has(tag)) return void this.#embedded(element, outer);
    if (tag === "select" && this.#isCell) this.#text(choicesOf(element), outer);
    if (UNSPELLED.has(tag) || this.#page.tabs.moved.has(offset)) return;
    this.#tabLabel(element, outer);

    const style = this.#page.styleOf(element);
    if (!outer.isOneLine && isCodeBlock(element, holder, style)) return void this.#code(element, outer);
    const href = tag === "a" ? element.attributes.get("href") : undefined;
    // Many a heading is a link to itself.
    const url = outer.isOneLine && href?.startsWith("#") ? undefined : this.#page.destinationOf(href);
    const setting = settingIn(element, style, url, outer);
    // Only a stylesheet says how a custom element is laid out.
    if (BLOCK_TAGS.has(tag) || (tag.includes("-") && !isInSentence)) {
      this.#endLine(outer);
      this.#block(element, setting);
      this.#endLine(outer);
    } else this.#inline(element, signsOf(element, next, style) ?? AROUND.get(tag), setting);
    // A stylesheet sets apart phrases that are all that a `div` has, such as a date and an author.
    if (holder.tag === "div" && !isInSentence && isPhrase(element) && isPhrase(next)) this.#line.addSpace();
  }

  #block(element: PageElement, setting: Setting): void {
    const { tag } = element;
    if (tag === "td" || tag === "th") this.#text(iconIn(element), setting);
    if (setting.isOneLine) this.#children(element, setting);
    else if (isHeading(element) && weigh(element).code + weigh(element).tables === 0)
      this.#heading(element, setting);
    else if (isList(element)) this.#list(element, setting);
    else if (this.#isCell) this.#blockInCell(element, setting);
    else if (tag === "table" && isDataTable(element)) this.#table(element, setting);
    else if (tag === "hr") this.blocks.add("***");
    else if (tag === "blockquote") this.blocks.quote(() => this.write(element, setting));
    else if (!setting.isInAdmonition && isAdmonition(element))
      this.blocks.quote(() => this.write(element, { ...setting, isInAdmonition: true }));
    else this.#children(element, setting);
  }

  #inline(element: PageElement, signs: string[] | undefined, setting: Setting): void {
    const { tag, attributes } = element;
    if (tag === "br") return void this.#break(setting);
    if (tag === "input" && isTask(element)) {
      this.#line.add("ready", attributes.has("checked") ? "[x]" : "[ ]", []);
      this.#line.addSpace();
    }
    const [before = "", after = ""] = signs && weigh(element).text > 0 ? signs : [];
    this.#text(before, setting);
    this.#children(element, setting);
    this.#text(after, setting);
  }

  #text(text: string, setting: Setting): void {
    const kind = setting.isCode ? "code" : "text";
    for (let start = 0; start < text.length && this.#room >= 0; start += PIECE) {
      const piece = text.slice(start, start + PIECE);
      const [first = "", ...others] = setting.keepsLines
        ? piece.replace(/\n\s*\n/g, "\n\n").split("\n")
        : [piece];
      this.#line.addWords(kind, first, setting.marks);
      for (const line of others) {
        this.#break(setting);
        this.#line.addWords(kind, line, setting.marks);
      }
    }
  }

  #formula(markdown: string, setting: Setting): void {
    const isDisplay = markdown.startsWith("$$");
    if (isDisplay) this.#endLine(setting);
    if (markdown) this.#line.add("ready", markdown, setting.marks);
    if (isDisplay) this.#endLine(setting);
  }

  #image(image: PageElement, setting: Setting): void {
    const alt = nameOf(image, "alt") || nameOf(image, "aria-label");
    const url = this.#page.destinationOf(sourceOf(image));
    // An image that is written into the page has no address to give.
    const isWrittenIn =
      alt !== "" && (image.tag === "svg" || image.attributes.get("src")?.startsWith("data:"));
    if (/\b(emoji|wp-smiley)\b/.test(keyword(image, "class"))) this.#text(alt, setting);
    else if (url || isWrittenIn) this.#line.add("ready", `![${escaped(alt)}](${url ?? ""})`, setting.marks);
  }

  #embedded(element: PageElement, setting: Setting): void {
    const url = this.#page.destinationOf(sourceOf(element));
    if (!url) return;
    const [kind = "", name] = [
      EMBEDDED.get(element.tag),
      nameOf(element, "title") || nameOf(element, "name"),
    ];
    this.#endLine(setting);
    if (name) this.#text(`${kind}: `, { marks: [] });
    this.#text(name || kind, { marks: [`](${url})`] });
    this.#endLine(setting);
  }

  #tabLabel(panel: PageElement, setting: Setting): void {
    const label = this.#page.tabs.labels.get(panel.offset);
    if (
      !label ||
      panel.children.some((child) => isElement(child) && isHeading(child) && labelOf(child) === label)
    )
      return;
    this.#endLine(setting);
    this.#text(label, marked(setting, "**"));
    this.#endLine(setting);
  }

  #heading(heading: PageElement, setting: Setting): void {
    this.#children(heading, { ...setting, isOneLine: true });
    if (!this.#isCell && this.#line.length > 0)
      this.blocks.add(asHeading(this.#takeLine(), Number(heading.tag[1])));
  }

  #code(block: PageElement, setting: Setting): void {
    this.#endLine(setting);
    const code = codeOf(block, this.#page.styleOf, this.#room + 1);
    if (code === "") return;
    const fence = fenceFor(code, 3);
    if (!this.#isCell) return void this.blocks.add(`${fence}${languageOf(block)}\n${code}\n${fence}`);
    for (const line of code.split("\n")) {
      if (line.trim() !== "") this.#line.add("code", line.trimEnd(), []);
      this.#line.addBreak();
    }
    this.#endLine(setting);
  }

  /** A list that Markdown cannot count gets bullets, and each item its numeral as text. */
  #list(list: PageElement, setting: Setting): void {
    const { before, items } = itemsOf(list);
    this.write(list, setting, before);
    const isCounted = list.tag === "ol" && isCountable(list, items);
    this.blocks.list(
      items.map(({ nodes, number }) => ({
        number: isCounted ? number : undefined,
        numeral: list.tag === "ol" && !isCounted ? numeralOf(list, number) : undefined,
        fill: () => this.write(list, setting, nodes),
      })),
    );
  }

  #table(table: PageElement, setting: Setting): void {
    this.write(table, setting, outsideCells(table));
    let isCut = false;
    const markdown = tableMarkdown(table, this.#room, (row) => {
      const inRow = settingIn(row, this.#page.styleOf(row), undefined, setting);
      return (cell, room) => {
        const converter = new Converter(this.#page, isCut ? -1 : room, true);
        converter.write(row, inRow, [cell]);
        isCut = converter.blocks.room < 0;
        return converter.blocks.written.join("\n");
      };
    });
    this.blocks.add(markdown);
    if (isCut) this.blocks.room = -1;
  }

  /** A table inside a cell has a line for each row. */
  #blockInCell(element: PageElement, setting: Setting): void {
    if (element.tag !== "tr") return void this.#children(element, setting);
    for (const [at, cell] of element.children.filter(isElement).entries()) {
      if (at > 0) this.#text(" | ", setting);
      this.#children(element, { ...setting, isOneLine: true }, [cell]);
    }
  }

  /** Two breaks in a row end a paragraph. */
  #break(setting: Setting): void {
    if (setting.isOneLine || this.#line.endsInBreak) this.#endLine(setting);
    else this.#line.addBreak();
  }

  #endLine({ isOneLine }: Setting): void {
    if (isOneLine) this.#line.addSpace();
    else if (this.#line.length > 0)
      this.blocks.addParagraph(this.#isCell ? this.#takeLine() : asParagraph(this.#takeLine()));
  }

  #takeLine(): string {
    const markdown = this.#line.spell();
    this.#line = new Line();
    return markdown;
  }
}

const isPhrase = (node: PageNode | undefined): boolean =>
  node !== undefined && isElement(node) && node.tag === "span" && /^\p{Lu}.* /u.test(labelOf(node));

/** A remark that is set off from the text around it. Footnotes are asides too, but stand apart already. */
function isAdmonition(element: PageElement): boolean {
  const { tag, attributes } = element;
  const [names = "", role = ""] = [attributes.get("class"), attributes.get("role")];
  const isDeclared = tag === "aside" || /^(note|doc-notice|doc-tip)$/.test(role);
  const isNamed = /^(div|section|details|p)$/.test(tag) && ADMONITION.test(names);
  return (isDeclared || isNamed) && !/(foot|end)note/.test(names + role) && weigh(element).titles === 0;
}
