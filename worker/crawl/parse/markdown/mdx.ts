// What MDX adds to Markdown: imports and exports, code and comments in braces, and components that hold Markdown.

import type { MarkdownIt as Parser, StateBlock, StateInline } from "markdown-it";
import { lengthAt, startOf } from "./cursor.ts";

const MODULE_CODE =
  /import\s+(?:["'{*]|[\w$]+(?:,|\s+from\s))|export\s+(?:[{*]|(?:const|let|var|function|default|async|class)\s)/y;
/** A line that is one component's tag. */
const COMPONENT_LINE = /<\/?[A-Z][^<\n]*>[ \t]*$/my;
/** It stops at the start of another, so that many open comments cost no more than one. */
const COMMENT = /\{\/\*(?:(?!\{\/\*)[\s\S]){0,100000}?\*\/\}/y;
/** How a heading names itself in MDX, where `{#id}` would be code. */
const ID_COMMENT = /^\{\/\* *(#[^\s{}*]+) *\*\/\}$/;
/** Code in braces, three deep. One that holds a tag is read as text is, since the tag may be a link. */
const EXPRESSION = /\{[^{}]*(?:\{[^{}]*(?:\{[^{}]*\}[^{}]*)*\}[^{}]*)*\}/y;
const TAG = /<[a-z]/i;
/** After an empty line, code goes on with an indent or by closing a bracket. */
const MORE_CODE = /[ \t)\]}]/;
const CODE_INDENT = 4;

export function addMdx(parser: Parser): Parser {
  parser.block.ruler.before("table", "module-code", moduleCode);
  parser.block.ruler.before("table", "comment", blockComment);
  parser.block.ruler.before("code", "indented", indentedMarkdown);
  parser.block.ruler.before("html_block", "component", component, { alt: ["paragraph"] });
  parser.inline.ruler.push("comment", inlineComment);
  parser.inline.ruler.push("expression", expression);
  return parser;
}

function moduleCode(state: StateBlock, line: number, endLine: number): boolean {
  if (state.level > 0 || lengthAt(MODULE_CODE, state.src, state.bMarks[line] ?? 0) === 0) return false;
  let open = 0;
  do {
    for (; state.line < endLine && !state.isEmpty(state.line); state.line++)
      open += bracketsOpenedBy(state.src.slice(state.bMarks[state.line], state.eMarks[state.line]));
    state.line = state.skipEmptyLines(state.line);
  } while (
    open > 0 &&
    state.line < endLine &&
    MORE_CODE.test(state.src.charAt(state.bMarks[state.line] ?? 0))
  );
  return true;
}

const bracketsOpenedBy = (code: string): number => code.split(/[([{]/).length - code.split(/[)\]}]/).length;

/** It stays text, so that a heading's `{#id}` is still there. */
function expression(state: StateInline, silent: boolean): boolean {
  const code = state.src.slice(state.pos, state.pos + lengthAt(EXPRESSION, state.src, state.pos));
  if (code === "" || state.pos + code.length > state.posMax || TAG.test(code)) return false;
  if (!silent) state.pending += code;
  state.pos += code.length;
  return true;
}

/** One that has its lines to itself may hold empty ones. */
function blockComment(state: StateBlock, line: number, endLine: number): boolean {
  const start = startOf(state, line);
  const end = start + lengthAt(COMMENT, state.src, start);
  const lastLine = end > start && state.src[end] === "\n" ? state.eMarks.indexOf(end, line) : endLine;
  if (lastLine >= endLine) return false;
  state.line = lastLine + 1;
  return true;
}

function inlineComment(state: StateInline, silent: boolean): boolean {
  const length = lengthAt(COMMENT, state.src, state.pos);
  if (length === 0 || state.pos + length > state.posMax) return false;
  const id = ID_COMMENT.exec(state.src.slice(state.pos, state.pos + length))?.[1];
  if (id && !silent) state.pending += `{${id}}`;
  state.pos += length;
  return true;
}

/** Unlike a block of HTML, it leaves the lines after it to be read as Markdown. */
function component(state: StateBlock, line: number, _endLine: number, silent: boolean): boolean {
  const start = startOf(state, line);
  const length = lengthAt(COMPONENT_LINE, state.src, start);
  if (length === 0 || silent) return length > 0;
  const token = state.push("html_block", "", 0);
  token.content = state.src.slice(start, start + length);
  token.map = [line, line + 1];
  state.line = line + 1;
  state.env.hasComponents = true;
  return true;
}

/** What a component holds is often indented, and is no code for that. */
function indentedMarkdown(state: StateBlock, line: number, endLine: number): boolean {
  const { blkIndent } = state;
  const indent = state.sCount[line] ?? 0;
  if (!state.env.hasComponents || indent - blkIndent < CODE_INDENT) return false;
  state.blkIndent = indent;
  state.push("indented_open", "div", 1);
  state.md.block.tokenize(state, line, endLine);
  state.push("indented_close", "div", -1);
  state.blkIndent = blkIndent;
  return true;
}
