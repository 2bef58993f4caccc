import { NONE } from "../../../model/store/crawl-index.ts";
import type { Work } from "../../../model/work.ts";
import type { SectionTree } from "./section-tree.ts";

/**
 * A section with over `pages` children opens into parts, each a run of children. If that gives over
 * `mostSideBySide` parts, each is made `growth` times larger, and opens into smaller parts in turn.
 */
const PART = { pages: 250, mostSideBySide: 40, growth: 10 };
/** This many of a section's largest subsections are drawn by themselves, and not folded into a part. */
const LEADING_SECTIONS = 40;
/** Sections open by themselves while the map has at most `overview` nodes, and on request until it has `asked`. */
const NODES = { overview: 1000, asked: 2500 };

/** A node of the folded map. */
export type Piece =
  | { kind: "page"; page: number; section: number; isOpen: boolean }
  | { kind: "part"; section: number; pages: number[]; first: number };

/** Chooses what to draw: an overview, and each of `open` with its section, the earlier ones first. */
export function* unfold(tree: SectionTree, open: number[]): Work<Piece[]> {
  const visible = new VisibleTree(tree);
  yield* visible.overview();
  for (const page of open) {
    if (page < tree.count && visible.size < NODES.asked) visible.reveal(page);
    yield;
  }
  return visible.pieces();
}

/** The pieces of the tree that are drawn. It starts with the roots, and grows as sections are opened. */
class VisibleTree {
  readonly #tree: SectionTree;
  readonly #pages = new Map<number, Piece & { kind: "page" }>();
  readonly #parts = new Set<Piece & { kind: "part" }>();

  constructor(tree: SectionTree) {
    this.#tree = tree;
    if (tree.count > 0) this.#add([...this.#split(NONE, [0]), ...this.#split(NONE, tree.orphans())]);
  }

  get size(): number {
    return this.#pages.size + this.#parts.size;
  }

  pieces(): Piece[] {
    return [...this.#pages.values(), ...this.#parts];
  }

  /** Opens sections breadth first. Siblings are opened together or not at all, so that they look alike. */
  *overview(): Work<void> {
    const families = [[...this.#pages.values()]];
    for (const siblings of families) {
      const children = siblings.map(({ page }) => this.#below(page));
      yield;
      if (this.size + children.flat().length > NODES.overview) continue;
      for (const piece of siblings) piece.isOpen = true;
      this.#add(children.flat());
      families.push(...children.map((pieces) => pieces.filter((piece) => piece.kind === "page")));
    }
  }

  reveal(page: number): void {
    const section = this.#tree.parent(page);
    if (section !== NONE) this.reveal(section);
    // The loop also meets the smaller parts that it adds.
    for (const part of this.#parts) {
      if (part.section !== section || !part.pages.includes(page)) continue;
      this.#parts.delete(part);
      this.#add(this.#split(section, part.pages, part.first));
    }
    const piece = this.#pages.get(page);
    if (!piece || piece.isOpen) return;
    piece.isOpen = true;
    this.#add(this.#below(page));
  }

  #below(page: number): Piece[] {
    const children = this.#tree.children(page);
    const leading = children.slice(0, LEADING_SECTIONS).filter((id) => this.#tree.size(id) > 1);
    return [...this.#split(page, leading), ...this.#split(page, children.slice(leading.length))];
  }

  #split(section: number, pages: number[], first = 0): Piece[] {
    if (pages.length <= PART.pages)
      return pages.map((page) => ({ kind: "page", page, section, isOpen: false }));
    let span = PART.pages;
    while (pages.length > span * PART.mostSideBySide) span *= PART.growth;
    const pieces: Piece[] = [];
    for (let at = 0; at < pages.length; at += span) {
      const run = pages.slice(at, at + span);
      if (run.length === 1) pieces.push(...this.#split(section, run));
      else pieces.push({ kind: "part", section, pages: run, first: first + at });
    }
    return pieces;
  }

  #add(pieces: Piece[]): void {
    for (const piece of pieces) {
      if (piece.kind === "page") this.#pages.set(piece.page, piece);
      else this.#parts.add(piece);
    }
  }
}
