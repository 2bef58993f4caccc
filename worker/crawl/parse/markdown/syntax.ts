// markdown-it, taught what GitHub adds to CommonMark, and to note where in the text each token stands.

import MarkdownIt, {
  type MarkdownIt as Parser,
  type StateBlock,
  type StateInline,
  type Token,
} from "markdown-it";
import { bareLink, STARTS_BARE_LINK } from "./bare-links.ts";
import { lengthAt, startOf } from "./cursor.ts";
import { addMdx } from "./mdx.ts";

export interface PlacedToken extends Token {
  /**
   * For an inline token, the offset in its block's content at which it was made; plain text has none.
   * For a reference's definition, the offset of its destination in the whole text.
   */
  at?: number;
}

const DEFINED_LABEL = /\[(?:\\[\s\S]|[^\]\\])*\]:[ \t]*/y;
const FOOTNOTE_LABEL = /\[\^[^\]\s]{1,1000}\]:[ \t]*/y;
const FOOTNOTE_INDENT = 4;
/** markdown-it drops the rest of a text at 100 levels, of which a list takes two. */
const DEEPEST_LEVEL = 96;

/** The characters that begin something other than plain text. */
const END_OF_TEXT = new RegExp(`[\\n!&*<[\\\\\\]_\`{~]|${STARTS_BARE_LINK.source}`, "giu");

/** Most of a table's cells are, and need no parser. */
export const isPlainText = (content: string): boolean => content.search(END_OF_TEXT) === -1;

class PlacingInlineState extends MarkdownIt.StateInline {
  override push(...token: Parameters<StateInline["push"]>): Token {
    const placed: PlacedToken = super.push(...token);
    placed.at = this.pos;
    return placed;
  }
}

class PlacingBlockState extends MarkdownIt.StateBlock {
  override push(...token: Parameters<StateBlock["push"]>): Token {
    const placed: PlacedToken = super.push(...token);
    if (placed.type === "reference_definition") placed.at = this.#destination();
    return placed;
  }

  /** It may stand on the line after its label, behind the marks of a block quote. */
  #destination(): number {
    const labelStart = startOf(this, this.line);
    const afterLabel = labelStart + lengthAt(DEFINED_LABEL, this.src, labelStart);
    if (this.src[afterLabel] !== "\n") return afterLabel;
    return startOf(this, this.eMarks.indexOf(afterLabel, this.line) + 1);
  }
}

const parsers: { gfm?: Parser; mdx?: Parser } = {};

export function parserFor(isMdx: boolean): Parser {
  const dialect = isMdx ? "mdx" : "gfm";
  parsers[dialect] ??= isMdx ? addMdx(githubParser()) : githubParser();
  return parsers[dialect];
}

function githubParser(): Parser {
  const parser = new MarkdownIt({ html: true });
  // The crawl resolves each destination itself, and nothing here is ever shown in a browser.
  parser.normalizeLink = parser.normalizeLinkText = (url) => url;
  parser.validateLink = () => true;
  parser.block.State = PlacingBlockState;
  parser.inline.State = PlacingInlineState;
  parser.block.ruler.before("blockquote", "too-deep", tooDeep);
  parser.block.ruler.before("reference", "footnote", footnote, { alt: ["paragraph", "reference"] });
  parser.inline.ruler.at("text", plainText);
  parser.inline.ruler.at("linkify", bareLink);
  return parser;
}

/** Takes the place of markdown-it's rule, which would run past the start of a bare link. */
function plainText(state: StateInline, silent: boolean): boolean {
  END_OF_TEXT.lastIndex = state.pos;
  const end = Math.min(END_OF_TEXT.exec(state.src)?.index ?? Infinity, state.posMax);
  if (end === state.pos) return false;
  if (!silent) state.pending += state.src.slice(state.pos, end);
  state.pos = end;
  return true;
}

/** A footnote holds blocks, as a list's item does. Without this, `[^1]: Ibid.` would define a link to `Ibid.` */
function footnote(state: StateBlock, line: number, endLine: number, silent: boolean): boolean {
  const labelLength = lengthAt(FOOTNOTE_LABEL, state.src, startOf(state, line));
  if (labelLength === 0 || silent) return labelLength > 0;

  const [shift = 0, indent = 0] = [state.tShift[line], state.sCount[line]];
  state.blkIndent += FOOTNOTE_INDENT;
  state.tShift[line] = shift + labelLength;
  state.sCount[line] = state.blkIndent;
  state.push("footnote_open", "div", 1);
  state.md.block.tokenize(state, line, endLine);
  state.push("footnote_close", "div", -1);
  state.blkIndent -= FOOTNOTE_INDENT;
  state.tShift[line] = shift;
  state.sCount[line] = indent;
  return true;
}

/** What is nested too deeply is read a line at a time, so that its links and all that follows still count. */
function tooDeep(state: StateBlock, line: number): boolean {
  if (state.level < DEEPEST_LEVEL) return false;
  const token = state.push("inline", "", 0);
  token.content = state.src.slice(startOf(state, line), state.eMarks[line]);
  token.map = [line, line + 1];
  state.line = line + 1;
  return true;
}
