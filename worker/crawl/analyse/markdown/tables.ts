import {
  findAll,
  isElement,
  keyword,
  type PageElement,
  type PageNode,
} from "../../../model/markup/elements.ts";
import { labelOf, weigh } from "./weigh.ts";

const MOST_COLUMNS = 100;
/** Without a header, a cell this long is a column of a page's layout. */
const LONGEST_CELL = 1500;
/** A longer text is given only in the first of the places that its cell spans. */
const LONGEST_REPEATED = 200;

const isCell = (node: PageNode): node is PageElement => isElement(node) && /^t[dh]$/.test(node.tag);
const isRow = (node: PageNode): node is PageElement => isElement(node) && node.tag === "tr";
const partsOf = (holder: PageElement): PageNode[] =>
  holder.children.flatMap((child) =>
    isElement(child) && /^t(head|body|foot)$/.test(child.tag) ? child.children : child,
  );

export const rowsOf = (table: PageElement): PageElement[] => partsOf(table).filter(isRow);
export const cellsOf = (row: PageElement): PageElement[] => row.children.filter(isCell);

/** Its caption, and whatever else is in no cell, which a browser shows above it. */
export const outsideCells = (table: PageElement): PageNode[] =>
  partsOf(table).flatMap((part) => (isRow(part) ? part.children.filter((child) => !isCell(child)) : part));

/** Whether a table holds data, as opposed to one that lays a page out. */
export function isDataTable(table: PageElement): boolean {
  const { text, code, tables, headings, titles } = weigh(table);
  if (/^(presentation|none)$/.test(keyword(table, "role")) || titles > 0) return false;
  const rows = rowsOf(table).map(cellsOf);
  if (rows.every(({ length }) => length < 2))
    return rows.length > 1 && rows[0]?.[0]?.tag === "th" && code === 0 && tables === 1;
  const cells = rows.flat();
  if (cells.some(({ tag }) => tag === "th")) return true;
  const holdsBlocks = code + headings > 0 || tables > 1;
  return (
    rows.length > 1 && text > 0 && !holdsBlocks && cells.every((cell) => weigh(cell).text < LONGEST_CELL)
  );
}

/** A table as GitHub writes it, with as many rows as fill `room`. That has no spans, so a cell's text is repeated. */
export function tableMarkdown(
  table: PageElement,
  room: number,
  converterOf: (row: PageElement) => (cell: PageElement, room: number) => string,
): string {
  const rows = rowsOf(table).filter((row) => row.children.some(isCell));
  /** By column: the text that comes from above, and the first row that it does not cover. */
  const above: { text: string; end: number }[] = [];
  const grid: string[][] = [];
  let left = room;
  for (const [at, row] of rows.entries()) {
    const texts: string[] = [];
    const add = (text: string): void => {
      texts.push(text);
      left -= text.length + " | ".length;
    };
    const addCovered = (): void => {
      for (let cover = above[texts.length]; cover && cover.end > at; cover = above[texts.length])
        add(cover.text);
    };
    const [cells, convert] = [cellsOf(row), converterOf(row)];
    for (const cell of cells) {
      addCovered();
      if (left < 0) break;
      const text = asCell(convert(cell, left));
      // A cell that has a row to itself is a heading, and no value of each column.
      const repeated = text.length > LONGEST_REPEATED || cells.length === 1 ? "" : text;
      const columns = Math.max(Math.min(spanOf(cell, "colspan"), MOST_COLUMNS - texts.length), 1);
      for (let column = 0; column < columns; column++) {
        above[texts.length] = { text: repeated, end: at + spanOf(cell, "rowspan") };
        add(column === 0 ? text : repeated);
      }
    }
    addCovered();
    grid.push(texts);
    if (left < 0) break;
  }
  const width = grid.reduce((most, { length }) => Math.max(most, length), 0);
  const first = rows[0] && isHeader(rows[0]) ? grid.shift() : undefined;
  const header = Array.from({ length: width }, (_, column) => first?.[column] ?? "");
  return [header, header.map(() => "---"), ...grid].map((texts) => `| ${texts.join(" | ")} |`).join("\n");
}

/** Without them, the row of a shop's sizes would say that there are none. */
export function choicesOf(select: PageElement): string {
  const choices = findAll(
    select,
    ({ tag, attributes }) => tag === "option" && attributes.get("value") !== "",
  );
  return ` ${choices.map(labelOf).join(" / ")} `;
}

function asCell(markdown: string): string {
  const lines = markdown.split("\n").map((line) => line.trim());
  return lines.filter(Boolean).join("<br>").replaceAll("|", "\\|");
}

/** Markdown's tables must have a header. It stays empty if the first row is one like the others. */
function isHeader(row: PageElement): boolean {
  const isBold = (node: PageNode): boolean =>
    isElement(node)
      ? /^(th|b|strong)$/.test(node.tag) || node.children.every(isBold)
      : node.text.trim() === "";
  return row.parent?.tag === "thead" || row.children.every(isBold);
}

const spanOf = (cell: PageElement, name: string): number =>
  Math.max(Number.parseInt(keyword(cell, name), 10) || 1, 1);
