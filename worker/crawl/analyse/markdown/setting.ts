// What an element hands down to its text, by its tag, its style and its class.

import { type PageElement, type PageTree, textOf } from "../../../model/markup/elements.ts";
import { SIGNATURE, STRUCK } from "../../../model/vocabulary/class-names.ts";
import { isLink, type Mark } from "./line.ts";
import { weigh } from "./weigh.ts";

export interface Setting {
  marks: readonly Mark[];
  isCode?: boolean;
  keepsLines?: boolean;
  /** It is in a heading, where nothing begins another line. */
  isOneLine?: boolean;
  isInAdmonition?: boolean;
}

/** An element's telling declarations, each as one word in lower case with a semicolon: `whitespacepre;`. */
export type StyleOf = (element: PageElement) => string;

/** The few that change what a text says, as declarations or as utility classes. */
const TELLING =
  /line-through|white-?space ?[:-] ?(?:pre[-a-z]*|break-spaces)|vertical-align: ?su[bp]|select ?[:-] ?none|mono(?:space|\b)|courier|consolas/gi;
/** Any other selector depends on more than the element itself. */
const CLASS_SELECTOR = /^[a-z\d]*\.[\w-]+$/;
const MOST_CSS = 500_000;

const MARKS = new Map<string, Mark>(
  Object.entries({
    b: "**",
    strong: "**",
    i: "*",
    em: "*",
    var: "*",
    del: "~~",
    s: "~~",
    strike: "~~",
  } as const),
);

/** Reads `style` attributes, and the rules for single classes in the page's own `style` elements. */
export function stylesOf({ elements }: PageTree): StyleOf {
  const bySelector = new Map<string, string>();
  const sheets = elements.filter(({ tag }) => tag === "style").map(textOf);
  for (const rule of sheets.join("").slice(0, MOST_CSS).split("}")) {
    const [declarations, selectors = ""] = rule.split("{").reverse();
    const style = tellingIn(declarations);
    for (const selector of style ? selectors.split(",").map((one) => one.trim()) : [])
      if (CLASS_SELECTOR.test(selector)) bySelector.set(selector, style);
  }
  return ({ tag, attributes }) => {
    const classes = attributes.get("class");
    // A class such as `peer-checked:line-through` holds only now and then.
    const own = tellingIn(attributes.get("style")) + tellingIn(classes?.replace(/(?<!\S)\S*:\S*/g, ""));
    if (!classes || bySelector.size === 0) return own;
    const ruled = classes
      .split(/\s+/, 50)
      .map((name) => bySelector.get(`.${name}`) ?? bySelector.get(`${tag}.${name}`));
    return own + ruled.join("");
  };
}

function tellingIn(text: string | undefined): string {
  const found = text?.match(TELLING)?.slice(0, 10);
  return found ? `${found.join(";").replace(/[ :-]/g, "").toLowerCase()};` : "";
}

/** `url` is where the element leads, if it is a link. */
export function settingIn(
  element: PageElement,
  style: string,
  url: string | undefined,
  outer: Setting,
): Setting {
  const { tag, attributes } = element;
  const names = attributes.get("class") ?? "";
  let setting = outer;
  if (url) setting = { ...setting, marks: [...setting.marks.filter((mark) => !isLink(mark)), `](${url})`] };
  if (style.includes("linethrough") || STRUCK.test(names)) setting = marked(setting, "~~");
  if (style.includes("whitespace")) setting = { ...setting, keepsLines: true };
  if (/^(code|tt|kbd|samp)$/.test(tag) || (SIGNATURE.test(names) && (tag === "dt" || names.includes("doc"))))
    setting = { ...setting, isCode: true };
  const mark = tag === "summary" && weigh(element).headings === 0 ? "**" : MARKS.get(tag);
  // Emphasis would cut a span of code into pieces.
  return mark && (!outer.isCode || mark === "~~") ? marked(setting, mark) : setting;
}

export function marked(setting: Setting, mark: Mark): Setting {
  const { marks } = setting;
  if (marks.includes(mark)) return setting;
  // Struck text may need a space beside it, which must not fall just inside an emphasis.
  const at = mark === "~~" ? marks.findIndex(isLink) + 1 : marks.length;
  return { ...setting, marks: marks.toSpliced(at, 0, mark) };
}
