import { INLINE_TAGS } from "../../parse/html/main-text.ts";
import { type ContentBox, isBox } from "./boxes.ts";
import { isDataTable } from "./tables.ts";

/** A block with this many characters outside its links is a sentence, and not a label. */
const SHORTEST_PROSE = 60;

/** What a box holds. Text is counted in characters, without white space. */
export interface Weight {
  text: number;
  linkText: number;
  prose: number;
  links: number;
  /** Its code blocks and tables of data. */
  exhibits: number;
  /** Its `h1` and `main` elements. */
  titles: number;
}

export type Weigh = (box: ContentBox) => Weight;

const nothing = (): Weight => ({ text: 0, linkText: 0, prose: 0, links: 0, exhibits: 0, titles: 0 });

export const isMain = ({ tag, attributes }: ContentBox): boolean =>
  tag === "main" || attributes.role === "main";

/** Weighs every box of a tree as it stands now. */
export function weighAll(root: ContentBox): Weigh {
  const weights = new Map<ContentBox, Weight>();

  /** Returns the text that an inline box adds to the block around it. */
  function weigh(box: ContentBox, inLink: boolean): number {
    const isLink = box.tag === "a" && box.attributes.href !== undefined;
    const weight = nothing();
    let own = 0;
    for (const child of box.children) {
      if (isBox(child)) {
        own += weigh(child, inLink || isLink);
        add(weight, weights.get(child) ?? nothing());
        continue;
      }
      const { length } = child.replace(/\s+/g, "");
      weight.text += length;
      if (inLink || isLink) weight.linkText += length;
      else own += length;
    }
    if (isLink) weight.links++;
    if (box.tag === "pre" || isDataTable(box)) weight.exhibits++;
    if (box.tag === "h1" || isMain(box)) weight.titles++;
    weights.set(box, weight);
    if (INLINE_TAGS.has(box.tag)) return own;
    if (own >= SHORTEST_PROSE || box.tag === "pre") weight.prose += own;
    return 0;
  }

  weigh(root, false);
  return (box) => weights.get(box) ?? nothing();
}

function add(sum: Weight, part: Weight): void {
  sum.text += part.text;
  sum.linkText += part.linkText;
  sum.prose += part.prose;
  sum.links += part.links;
  sum.exhibits += part.exhibits;
  sum.titles += part.titles;
}
