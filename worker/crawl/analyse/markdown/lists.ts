import { isElement, keyword, type PageElement, type PageNode } from "../../../model/markup/elements.ts";

export interface Item {
  /** Its `li`, and what stands between that and the next, as a nested list often does. */
  nodes: PageNode[];
  number: number;
}

const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});
/** Markdown takes nine digits for the number of an item. */
const HIGHEST_NUMBER = 999_999_999;

const isItem = (node: PageNode): node is PageElement => isElement(node) && node.tag === "li";
export const isList = ({ tag }: PageElement): boolean => tag === "ul" || tag === "ol" || tag === "menu";

/** A list's items, numbered as a browser does, and what comes before the first. */
export function itemsOf(list: PageElement): { before: PageNode[]; items: Item[] } {
  const nodes = list.children.flatMap((child) =>
    isElement(child) && !isList(child) && child.tag !== "li" && child.children.some(isItem)
      ? child.children
      : child,
  );
  const step = list.attributes.has("reversed") ? -1 : 1;
  let next = integerIn(list, "start") ?? (step === 1 ? 1 : nodes.filter(isItem).length);
  const before: PageNode[] = [];
  const items: Item[] = [];
  for (const node of nodes) {
    if (isItem(node)) {
      const number = integerIn(node, "value") ?? next;
      items.push({ nodes: [node], number });
      next = number + step;
    } else (items.at(-1)?.nodes ?? before).push(node);
  }
  return { before, items };
}

/** A box that only opens a menu or a tab stands outside any item or cell. */
export function isTask(input: PageElement): boolean {
  const isInItem = [input.parent, input.parent?.parent].some((box) => box?.tag === "li" || box?.tag === "td");
  return keyword(input, "type") === "checkbox" && (isInItem || input.attributes.has("disabled"));
}

/** Markdown can only count upwards by ones, in digits. */
export function isCountable(list: PageElement, items: Item[]): boolean {
  const first = items[0]?.number ?? 1;
  const isInOrder = items.every(({ number }, at) => number === first + at && number <= HIGHEST_NUMBER);
  return first >= 0 && isInOrder && !/^[ai]$/.test(keyword(list, "type"));
}

/** The number of an item in its list's own numerals, by which the text may refer to it. */
export function numeralOf(list: PageElement, number: number): string {
  const type = list.attributes.get("type") ?? "";
  let numeral = String(number);
  if (/^a$/i.test(type) && number >= 1 && number <= 26) numeral = (number + 9).toString(36);
  if (/^i$/i.test(type) && number >= 1 && number < 4000) numeral = roman(number);
  return /^[AI]$/.test(type) ? numeral.toUpperCase() : numeral;
}

function roman(number: number): string {
  const largest = ROMAN.find(([, value]) => value <= number);
  return largest ? largest[0] + roman(number - largest[1]) : "";
}

function integerIn(element: PageElement, name: string): number | undefined {
  const number = Number.parseInt(keyword(element, name), 10);
  return Number.isSafeInteger(number) ? number : undefined;
}
