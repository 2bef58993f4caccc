// Formulas, as TeX between dollar signs, and the powers and indices of plain text.

import {
  findAll,
  isElement,
  keyword,
  type PageElement,
  type PageNode,
} from "../../../model/markup/elements.ts";
import { oneLine, wordsIn } from "../../../model/text.ts";
import { FORMULA } from "../../../model/vocabulary/class-names.ts";
import { labelOf, plainText, weigh } from "./weigh.ts";

/** Anything longer is read as plain text. */
const LONGEST_FORMULA = 10_000;

/** TeX as it is typed for a script to draw. As in Pandoc, the spaces in "$5 or $6" show that it is none. */
const TYPED = new RegExp(
  [
    /\$\$(?<display>[^$]+)\$\$/,
    /(?<![\w\\$])\$(?<inline>[^\s$](?:[^$]*[^\s$\\])?)\$(?!\w)/,
    /\\\[(?<bracketed>(?:(?!\\\[).)+?)\\\]/,
    /\\\((?<parenthesised>(?:(?!\\\().)+?)\\\)/,
    /(?<environment>\\begin\{(?<name>(?:equation|align|gather|multline)\*?)\}(?:(?!\\begin\{\k<name>\}).)+?\\end\{\k<name>\})/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gs",
);
/** Shells and regular expressions have these delimiters too, so a formula must look like one. */
const LIKE_TEX = /\\[a-z{|]|[\w)}|] ?[_^=<>+*] ?[-\w({\\|]|^ ?\d?[a-z] ?$|\w[[(]\w|\w, ?\w+[\])]/i;

/** A text in parts, of which every second is a formula in Markdown. */
export function splitFormulas(text: string): string[] {
  if (!/[$\\]/.test(text)) return [text];
  const parts: string[] = [];
  let end = 0;
  for (const { 0: typed, index, groups = {} } of text.matchAll(TYPED)) {
    const inline = groups.inline ?? groups.parenthesised;
    const tex = inline ?? groups.display ?? groups.bracketed ?? groups.environment ?? "";
    if (!LIKE_TEX.test(tex) || tex.includes("`")) continue;
    parts.push(text.slice(end, index), delimited(tex, inline === undefined));
    end = index + typed.length;
  }
  return [...parts, text.slice(end)];
}

/** It is a formula, or what a library draws for one. */
export function isFormula(element: PageElement): boolean {
  const { tag, attributes } = element;
  if (tag === "script") return keyword(element, "type").startsWith("math/tex");
  if (tag === "math" || tag === "mjx-container") return weigh(element).text <= LONGEST_FORMULA;
  const names = attributes.get("class");
  if (!names || !FORMULA.test(names)) return false;
  const { text, formulas } = weigh(element);
  return (
    tag === "img" ||
    (text <= LONGEST_FORMULA && (formulas === 1 || /^MathJax/.test(names))) ||
    isTyped(element)
  );
}

/** Sphinx, MkDocs and Pandoc put typed TeX in an element of its own, and Pandoc may leave its delimiters out. */
function isTyped(element: PageElement): boolean {
  if (element.children.some(isElement)) return false;
  return /^math (inline|display)$/.test(keyword(element, "class")) || /^\s*\\[([]/.test(plainText(element));
}

/** Its Markdown, which is empty for what MathJax 2 draws, since the TeX follows in a script. */
export function formulaOf(element: PageElement): string {
  const { tag, attributes } = element;
  const isDisplay = /display/.test(`${attributes.get("class")} ${attributes.get("type")}`);
  if (tag === "img") return delimited(attributes.get("alt") ?? "", false);
  if (/^MathJax/.test(attributes.get("class") ?? "") && tag !== "mjx-container") return "";
  const [math] = tag === "math" ? [element] : findAll(element, (inner) => inner.tag === "math");
  if (!math) {
    const typed = plainText(element).trim();
    return delimited(
      typed.replace(/^(\\[([]|\$\$?)|(\\[)\]]|\$\$?)$/g, ""),
      isDisplay || /^(\\\[|\$\$)/.test(typed),
    );
  }
  const [annotation] = findAll(math, (inner) => /tex$/.test(keyword(inner, "encoding")));
  const tex = annotation ? plainText(annotation) : (math.attributes.get("alttext") ?? texOf(math));
  return delimited(tex, keyword(math, "display") === "block");
}

/** TeX ignores spaces, so they can keep a reader that knows no formulas from seeing a tag, a link or an image. */
function delimited(tex: string, isDisplay: boolean): string {
  const uncommented = tex
    .slice(0, 2 * LONGEST_FORMULA)
    // On one line, a comment would run on to the formula's end.
    .replace(/(?<!\\)%.*\n?/g, (comment) => (comment.endsWith("\n") ? " " : comment));
  const inert = oneLine(uncommented)
    .replace(/<(?! )|\](?=[(:])|!(?=\[)/g, "$& ")
    .replaceAll("`", "‘");
  const dollars = isDisplay ? "$$" : "$";
  return inert && dollars + inert + dollars;
}

/** Raised or not, these say the same: a trade mark, an ordinal's ending, the mark of a note. */
const NEEDS_NO_SIGN = /^([®™℠©*†‡°]+|st|nd|rd|th|\[.+\])$/;

/** What stands around a `sup` or a `sub`: `2^32`, `H_2O`, `x^(n+1)`, and `k^w^ai` where a word goes on. */
export function signsOf(script: PageElement, next?: PageNode, style = ""): [string, string] | undefined {
  // Word processors raise and lower text by a style.
  const kind = script.tag === "span" ? /verticalalign(su[bp])/.exec(style)?.[1] : script.tag;
  if (kind !== "sup" && kind !== "sub") return undefined;
  const label = labelOf(script);
  const sign = kind === "sup" ? "^" : "_";
  if (NEEDS_NO_SIGN.test(label)) return ["", ""];
  if (weigh(script).linkText === weigh(script).text) return [sign, ""];
  if (!/^([-−]?\p{N}+|[\p{L}\p{M}]+)$/u.test(label)) return [`${sign}(`, ")"];
  const following = next ? (isElement(next) ? weigh(next).label : next.text) : "";
  const goesOn = (/\p{N}/u.test(label) ? /^\p{N}/u : /^[\p{L}\p{N}]/u).test(following);
  return [sign, goesOn ? sign : ""];
}

/** `1/2`, if these three nodes are a number that is raised, a slash, and one that is lowered. */
export function fractionAt(nodes: readonly PageNode[], at: number): string | undefined {
  const numberIn = (node: PageNode | undefined, tag: string, name: string): string | undefined =>
    node && isElement(node) && (node.tag === tag || node.attributes.get("class") === name)
      ? /^\d+$/.exec(labelOf(node))?.[0]
      : undefined;
  const above = numberIn(nodes[at], "sup", "num");
  const [slash, below] = above ? [nodes[at + 1], numberIn(nodes[at + 2], "sub", "den")] : [];
  const isDivided = slash && /^\s*[/⁄∕]\s*$/.test(isElement(slash) ? labelOf(slash) : slash.text);
  return isDivided && below ? `${above}/${below}` : undefined;
}

const ACCENTS = new Map(
  wordsIn("^hat ˆhat ¯overline ‾overline ―overline →vec \u20d7vec ~tilde ˜tilde ˙dot ¨ddot ⏞overbrace").map(
    (pair) => [pair.slice(0, 1), pair.slice(1)],
  ),
);

/** MathML that brings no TeX of its own. Symbols stay as they are, since Unicode says them well. */
function texOf(node: PageNode): string {
  if (!isElement(node))
    return node.text
      .trim()
      .replace(/[\u2061-\u2064]/g, " ")
      .replace(/[{}%#&$_]/g, "\\$&");
  const { tag, attributes, children } = node;
  if (/^(annotation|annotation-xml|mphantom)$/.test(tag)) return "";
  const parts = children.filter((child) => isElement(child) || child.text.trim() !== "").map(texOf);
  const [first = "", second = "", third = ""] = parts;
  const base = /^(.|\w+)$/u.test(first) ? first : `{${first}}`;
  switch (tag) {
    case "mfrac":
      return /^0\D*$/.test(attributes.get("linethickness") ?? "")
        ? `{${first} \\atop ${second}}`
        : `\\frac{${first}}{${second}}`;
    case "msqrt":
      return `\\sqrt{${parts.join("")}}`;
    case "mroot":
      return `\\sqrt[${second}]{${first}}`;
    case "mover":
      return ACCENTS.has(second) ? `\\${ACCENTS.get(second)}{${first}}` : `\\overset{${second}}{${first}}`;
    case "msup":
      return `${base}^{${second}}`;
    case "msub":
    case "munder":
      return `${base}_{${second}}`;
    case "msubsup":
    case "munderover":
      return `${base}_{${second}}^{${third}}`;
    case "mmultiscripts":
      return withScripts(node, parts);
    case "mfenced":
      return (attributes.get("open") ?? "(") + parts.join(",") + (attributes.get("close") ?? ")");
    case "mtable":
      return `\\begin{matrix}${parts.join(" \\\\ ")}\\end{matrix}`;
    case "mtr":
      return parts.join(" & ");
    case "mtext":
      return first && `\\text{${plainText(node).replace(/[{}%#&$_]/g, "\\$&")}}`;
    case "mi":
      return /^[a-z]{2,}$/i.test(first) ? `\\operatorname{${first}}` : parts.join("");
    case "mspace":
      return " ";
    default:
      return parts.join("");
  }
}

/** After the base come pairs of an index and a power. Those after `mprescripts` stand before it, as in an isotope. */
function withScripts({ children }: PageElement, parts: string[]): string {
  const divide = children.filter(isElement).findIndex(({ tag }) => tag === "mprescripts");
  const [before, after] =
    divide === -1 ? [[], parts.slice(1)] : [parts.slice(divide + 1), parts.slice(1, divide)];
  const scripts = (pairs: string[]): string =>
    pairs.map((part, at) => (at % 2 === 0 ? `{}${part && `_{${part}}`}` : part && `^{${part}}`)).join("");
  return scripts(before) + parts[0] + scripts(after);
}
