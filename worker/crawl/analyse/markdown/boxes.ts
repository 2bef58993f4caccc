// A light tree of what a page shows. The shared DOM will not do: it may not be changed, and it spends its
// megabyte on scripts and drawings, which are most of many a page.

import { Parser } from "htmlparser2";
import { wordsIn } from "../../../model/text.ts";

const MOST_BOXES = 60_000;
/** Deeper elements give their text to the box that holds them, so that no walk can overflow the stack. */
const DEEPEST_BOX = 150;
/** The parser pays for the depth at every element. */
const DEEPEST_NESTING = 5000;

const WORDLESS = new Set(
  wordsIn(`title script style template svg canvas iframe object embed video audio select textarea datalist
    meta link source track annotation annotation-xml rp`),
);

export interface ContentBox {
  tag: string;
  attributes: Record<string, string | undefined>;
  children: (ContentBox | string)[];
  parent?: ContentBox;
}

export interface BoxTree {
  root: ContentBox;
  /** The address in its `base` element. */
  base?: string;
  /** The page has more elements than were read. */
  isCut: boolean;
}

export function readBoxes(html: string): BoxTree {
  const tree: BoxTree = { root: { tag: "div", attributes: {}, children: [] }, isCut: false };
  /** For each open element, the box that takes its content, if that is wanted. */
  const open: (ContentBox | undefined)[] = [tree.root];
  let count = 0;
  const parser = new Parser({
    onopentag(tag, attributes) {
      if (tag === "base") tree.base ??= attributes.href;
      const parent = WORDLESS.has(tag) ? undefined : open.at(-1);
      const box = parent && open.length < DEEPEST_BOX ? { tag, attributes, children: [], parent } : undefined;
      if (box) parent?.children.push(box);
      open.push(box ?? parent);
      tree.isCut ||= (box !== undefined && ++count > MOST_BOXES) || open.length > DEEPEST_NESTING;
      if (tree.isCut) parser.pause();
    },
    onclosetag() {
      if (open.length > 1) open.pop();
    },
    ontext(text) {
      const children = open.at(-1)?.children ?? [];
      const last = children.at(-1);
      if (typeof last === "string") children[children.length - 1] = last + text;
      else children.push(text);
    },
  });
  parser.end(html);
  return tree;
}

export const isBox = (child: ContentBox | string): child is ContentBox => typeof child !== "string";
export const isHeading = ({ tag }: ContentBox): boolean => /^h[1-6]$/.test(tag);

/** The boxes inside a box that pass a test, without those inside one that does. */
export function findBoxes(
  box: ContentBox,
  isWanted: (box: ContentBox) => boolean,
  found: ContentBox[] = [],
): ContentBox[] {
  for (const child of box.children.filter(isBox)) {
    if (isWanted(child)) found.push(child);
    else findBoxes(child, isWanted, found);
  }
  return found;
}

export function removeBoxes(box: ContentBox, isUnwanted: (box: ContentBox) => boolean): void {
  box.children = box.children.filter((child) => !isBox(child) || !isUnwanted(child));
  for (const child of box.children) if (isBox(child) && child.tag !== "pre") removeBoxes(child, isUnwanted);
}

export function isInside({ parent }: ContentBox, isWanted: (box: ContentBox) => boolean): boolean {
  return parent !== undefined && (isWanted(parent) || isInside(parent, isWanted));
}

export function textOf(child: ContentBox | string): string {
  return isBox(child) ? child.children.map(textOf).join("") : child;
}
