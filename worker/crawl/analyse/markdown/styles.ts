import { type PageElement, type PageTree, textOf } from "../../../model/markup/elements.ts";

/** The few declarations that change what a text says: it is struck, keeps its lines, or is no part of the code. */
const TELLING =
  /line-through|white-space\s*:\s*(?:pre[-a-z]*|break-spaces)|user-select\s*:\s*none|mono|courier|consolas/gi;
/** Any other selector depends on more than the element itself. */
const CLASS_SELECTOR = /^[a-z\d]*\.[\w-]+$/;
const MOST_CHARACTERS = 500_000;

/** An element's telling declarations, in lower case and without spaces. */
export type StyleOf = (element: PageElement) => string;

/** Reads `style` attributes, and the rules for single classes in the page's own `style` elements. */
export function stylesOf({ elements }: PageTree): StyleOf {
  const bySelector = new Map<string, string>();
  const sheets = elements.filter(({ tag }) => tag === "style").map(textOf);
  for (const rule of sheets.join("").slice(0, MOST_CHARACTERS).split("}")) {
    const [declarations = "", selectors = ""] = rule.split("{").reverse();
    const style = tellingIn(declarations);
    for (const selector of style ? selectors.split(",").map((one) => one.trim()) : [])
      if (CLASS_SELECTOR.test(selector)) bySelector.set(selector, style);
  }
  return ({ tag, attributes }) => {
    const own = tellingIn(attributes.get("style"));
    const names = bySelector.size > 0 ? attributes.get("class")?.split(/\s+/, 50) : undefined;
    const ruled = names?.map((name) => bySelector.get(`.${name}`) ?? bySelector.get(`${tag}.${name}`));
    return ruled ? own + ruled.join("") : own;
  };
}

function tellingIn(declarations: string | undefined): string {
  const found = declarations?.match(TELLING);
  return found ? `${found.slice(0, 10).join(";").replace(/\s/g, "").toLowerCase()};` : "";
}
