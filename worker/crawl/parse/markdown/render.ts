// Markdown as the HTML that GitHub would show, with everything on the line that it has in the source.
// So the HTML reader and the analysers need know nothing of Markdown, and their lines are the file's.

import type { Env, MarkdownIt as Parser, Token } from "markdown-it";
import { remembering } from "../../../model/lists.ts";
import { type Heading, HeadingScan } from "./headings.ts";
import { type Leaf, Lines, Row, Source } from "./source.ts";
import { isPlainText, type PlacedToken, parserFor } from "./syntax.ts";

/** What wrote a tag. `at` is its offset in the leaf's content. */
export type Origin = { leaf: Leaf; at: number } & (
  | { form: "html" }
  | { form: "inline"; labelEnd: number }
  | { form: "reference"; href: string; definedAt: number }
  | { form: "autolink"; length: number }
);

export interface Rendered {
  source: Source;
  html: string;
  headings: Heading[];
  /** For each link's tag and each piece of the author's own HTML, by its offset in `html`. */
  origins: Map<number, Origin>;
}

/** GitHub disarms these. Left alone, one that prose only mentions would hide the rest of the page, or redirect it. */
const DISARMED =
  /(<\/?)(?:script|style|title|textarea|xmp|iframe|noembed|noframes|noscript|plaintext|template|base|meta|link|main)(?=[\s/>])/gi;
/** An attribute whose value is code. */
const JSX_VALUE = /=(?=\{)/g;
/** Further uses of references may add this many characters, so that a small file cannot make a huge page. */
const MOST_REPEATED_LENGTH = 5_000_000;
const ESCAPES: Record<string, string> = {
  "&": "&amp;",
  "<": "&lt;",
  '"': "&quot;",
  "\n": "&#10;",
  "\r": "&#13;",
};

export const escaped = (text: string): string =>
  text.replace(/[&<"\n\r]/g, (special) => ESCAPES[special] ?? "");
export const anchor = (id: string): string => `<a id="${escaped(id)}"></a>`;

export function renderMarkdown(text: string, isMdx: boolean): Rendered {
  return new Renderer(new Source(text), isMdx).render();
}

class Renderer {
  readonly #source: Source;
  readonly #isMdx: boolean;
  readonly #parser: Parser;
  readonly #env: Env = {};
  readonly #headings = new HeadingScan();
  readonly #origins = new Map<number, Origin>();
  readonly #definitions = new Map<unknown, { at: number; isUsed: boolean }>();
  /** The cells of a table often repeat a badge or a type. */
  readonly #tokensOfCell = remembering((content) => this.#tokensOf(content));
  #html = "<main>";
  /** The HTML since headings were last looked for. */
  #block = "";
  #blockLine = 0;
  #line = 0;
  #row: Row | undefined;
  #repeatedLength = 0;

  constructor(source: Source, isMdx: boolean) {
    this.#source = source;
    this.#isMdx = isMdx;
    this.#parser = parserFor(isMdx);
  }

  render(): Rendered {
    const tokens: PlacedToken[] = [];
    this.#parser.block.parse(this.#source.text, this.#parser, this.#env, tokens);
    for (const { type, meta, at = 0 } of tokens)
      if (type === "reference_definition" && !this.#definitions.has(meta?.label))
        this.#definitions.set(meta?.label, { at, isUsed: false });
    for (const token of tokens) this.#writeBlock(token);
    const html = this.#html + this.#block;
    return { source: this.#source, html, headings: this.#headings.all, origins: this.#origins };
  }

  #writeBlock({ type, tag, nesting, map, content, hidden }: Token): void {
    const line = map?.[0] ?? this.#line;
    // A cell needs no end tag.
    if (hidden || type === "td_close") return;
    this.#goTo(line);
    if (type === "tr_open") this.#row = new Row(this.#source, line);

    if (type === "inline") this.#writeInline(this.#leafOf(content, map));
    else if (type === "html_block") this.#writeHtml(content, this.#leafOf(content, map), 0);
    else if (tag === "code") this.#writeCode(content, type === "fence" ? line + 1 : line);
    else this.#block += nesting < 0 ? `</${tag}>` : `<${tag}>`;
    if (type === "html_block" || nesting < 0) this.#endBlock();
  }

  /** Only a table's cells have no lines of their own. */
  #leafOf(content: string, map: Token["map"]): Leaf {
    return !map && this.#row ? this.#row.nextCell(content) : new Lines(this.#source, map?.[0] ?? 0, content);
  }

  #endBlock(): void {
    const headings = this.#headings.read(this.#block, this.#blockLine + 1);
    this.#html += this.#block;
    this.#block = "";
    this.#blockLine = this.#line;
    for (const { slug, id } of headings) this.#html += anchor(slug) + (id && this.#isMdx ? anchor(id) : "");
  }

  #writeCode(code: string, line: number): void {
    this.#goTo(line);
    this.#block += "<pre><code>";
    this.#writeLines(code.replaceAll("&", "&amp;").replaceAll("<", "&lt;"));
    this.#block += "</code></pre>";
  }

  /** It keeps its length, so that an offset in it leads back to the source. */
  #writeHtml(html: string, leaf: Leaf, at: number): void {
    const disarmed = html.replace(DISARMED, (tag: string, start: string) => start.padEnd(tag.length, "x"));
    this.#note({ form: "html", leaf, at });
    this.#writeLines(this.#isMdx ? disarmed.replace(JSX_VALUE, "_") : disarmed);
  }

  #writeInline(leaf: Leaf): void {
    const { content } = leaf;
    if (isPlainText(content)) this.#block += escaped(content);
    else
      this.#writeTokens(leaf instanceof Lines ? this.#tokensOf(content) : this.#tokensOfCell(content), leaf);
  }

  #tokensOf(content: string): PlacedToken[] {
    const tokens: PlacedToken[] = [];
    this.#parser.inline.parse(content, this.#parser, this.#env, tokens);
    return tokens;
  }

  #writeTokens(tokens: PlacedToken[], leaf: Leaf): void {
    for (let index = 0; index < tokens.length; index++) {
      const token = tokens[index] as PlacedToken;
      const { type, tag, nesting, content, at = 0 } = token;
      if (type === "text" || type === "text_special") {
        this.#block += escaped(content);
        continue;
      }
      this.#goTo(leaf.lineAt(at));
      if (type === "softbreak" || type === "hardbreak") this.#goTo(leaf.lineAt(at) + 1);
      else if (type === "code_inline") this.#block += `<code>${escaped(content)}</code>`;
      else if (type === "html_inline") this.#writeHtml(content, leaf, at);
      else if (type === "link_open") this.#openLink(token, leaf, labelEndAfter(index, tokens));
      else if (type === "image") this.#writeImage(token, leaf);
      else if (type === "bare_link") this.#writeBareLink(token, leaf);
      else this.#block += nesting < 0 ? `</${tag}>` : `<${tag}>`;
    }
  }

  #openLink(token: PlacedToken, leaf: Leaf, labelEnd: number): void {
    const { at = 0, markup } = token;
    const href = String(token.attrGet("href"));
    if (markup === "autolink")
      this.#note({ form: "autolink", leaf, at: at + 1, length: leaf.content.indexOf(">", at) - at - 1 });
    const isKept = markup === "autolink" || this.#noteLabelled(token, href, { leaf, at: at - 1, labelEnd });
    this.#block += isKept ? `<a href="${escaped(href)}">` : "<a>";
  }

  #writeImage(token: PlacedToken, leaf: Leaf): void {
    const { at = 0, content, children } = token;
    const src = String(token.attrGet("src"));
    const alt = (children ?? []).map((child) => (child.tag === "br" ? " " : child.content)).join("");
    if (this.#noteLabelled(token, src, { leaf, at, labelEnd: at + "![".length + content.length }))
      this.#block += `<img src="${escaped(src)}" alt="${escaped(alt)}">`;
  }

  #writeBareLink({ at = 0, content }: PlacedToken, leaf: Leaf): void {
    const address = escaped(content);
    this.#note({ form: "autolink", leaf, at, length: content.length });
    this.#block += `<a href="${/^www/i.test(content) ? "http://" : ""}${address}">${address}</a>`;
  }

  /** False for one use too many of a reference. */
  #noteLabelled({ meta }: Token, href: string, place: { leaf: Leaf; at: number; labelEnd: number }): boolean {
    const { leaf, at, labelEnd } = place;
    const definition = this.#definitions.get(meta?.label);
    if (!definition) {
      this.#note({ form: "inline", leaf, at, labelEnd });
      return true;
    }
    if (definition.isUsed) this.#repeatedLength += href.length;
    if (definition.isUsed && this.#repeatedLength > MOST_REPEATED_LENGTH) return false;
    definition.isUsed = true;
    this.#note({ form: "reference", leaf, at, href, definedAt: definition.at });
    return true;
  }

  #note(origin: Origin): void {
    this.#origins.set(this.#html.length + this.#block.length, origin);
  }

  #writeLines(html: string): void {
    this.#block += html;
    for (let at = html.indexOf("\n"); at !== -1; at = html.indexOf("\n", at + 1)) this.#line++;
  }

  #goTo(line: number): void {
    if (line <= this.#line) return;
    this.#block += "\n".repeat(line - this.#line);
    this.#line = line;
  }
}

/** A link's closing token is made at the end of its label. Only an autolink can stand inside another link. */
function labelEndAfter(opening: number, tokens: PlacedToken[]): number {
  const markup = tokens[opening]?.markup;
  for (let index = opening + 1; index < tokens.length; index++) {
    const token = tokens[index];
    if (token?.type === "link_close" && token.markup === markup) return token.at ?? 0;
  }
  return 0;
}
