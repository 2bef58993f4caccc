import { decodeHTML } from "entities/decode";
import Slugger from "github-slugger";
import type { Attributes } from "../../../model/markup/elements.ts";
import { lineCounter } from "../lines.ts";
import { scanTags, type TagListener } from "../tags.ts";

export interface Heading {
  level: number;
  text: string;
  /** The anchor that GitHub gives it. */
  slug: string;
  /** What it names itself with `{#id}`, which site generators obey and GitHub does not. */
  id?: string;
  line: number;
}

const HEADING_TAG = /^h[1-6]$/;
const HAS_HEADING = /<h[1-6]/i;
const DECLARED_ID = /\{ ?#([^\s{}]+) ?\}\s*$/;

/** Gathers a page's headings from its HTML, since GitHub numbers those written in HTML along with the others. */
export class HeadingScan implements TagListener {
  readonly all: Heading[] = [];
  readonly #slugger = new Slugger();
  #open: Pick<Heading, "level" | "text" | "line"> | undefined;
  #html = "";
  #lineAt: (offset: number) => number = () => 0;

  /** Gives the headings that end in this block, which begins on `line`. */
  read(html: string, line: number): Heading[] {
    if (!this.#open && !HAS_HEADING.test(html)) return [];
    const known = this.all.length;
    this.#html = html;
    const lineInBlock = lineCounter(html);
    this.#lineAt = (offset) => line + lineInBlock(offset) - 1;
    scanTags(html, this);
    return this.all.slice(known);
  }

  open(tag: string, _attributes: Attributes, offset: number): void {
    if (!HEADING_TAG.test(tag)) return;
    this.close(tag);
    this.#open = { level: Number(tag[1]), text: "", line: this.#lineAt(offset) };
  }

  close(tag: string): void {
    if (!this.#open || !HEADING_TAG.test(tag)) return;
    const { level, text, line } = this.#open;
    const id = DECLARED_ID.exec(text)?.[1];
    const shown = text.replace(DECLARED_ID, "").replace(/\s+/g, " ").trim();
    this.all.push({ level, text: shown, slug: this.#slugger.slug(text), ...(id && { id }), line });
    this.#open = undefined;
  }

  text(start: number, end: number): void {
    if (this.#open) this.#open.text += decodeHTML(this.#html.slice(start, end));
  }
}
