import Readability from "@mozilla/readability/Readability.js";
import { type ContentBox, findBoxes, isBox, isHeading, removeBoxes } from "./boxes.ts";
import { type LiveElement, newDocument } from "./document.ts";
import { weighAll } from "./weigh.ts";

/** Readability has little to go by in a shorter text, and takes seconds over a longer one. */
const ARTICLE = { leastProse: 1500, mostText: 60_000 };
/** If it keeps less of the text than this, it has taken one item of a list or one post of a thread. */
const LEAST_KEPT = 0.7;

/**
 * Asks Readability which parts of an unmarked page are its article, and removes the others. Its own copy
 * of them is not used, since that has other headings. It is not asked about code or tables, which it may drop.
 */
export function keepArticle(content: ContentBox): void {
  const weigh = weighAll(content);
  const all = weigh(content);
  if (all.exhibits > 0 || all.prose < ARTICLE.leastProse || all.text > ARTICLE.mostText) return;

  const document = newDocument();
  const copy = ({ tag, attributes, children }: ContentBox): LiveElement => {
    const element = document.createElement(/^(html|head|body)$/.test(tag) ? "div" : tag);
    element.setAttribute("class", attributes.class ?? "");
    for (const child of children) element.append(isBox(child) ? copy(child) : child);
    return element;
  };
  document.body.append(copy(content));
  const article = unspaced(new Readability(document, { serializer: () => "" }).parse()?.textContent ?? "");
  if (article.length < LEAST_KEPT * all.text) return;

  const isKept = ({ children }: ContentBox): boolean =>
    children.some((child) =>
      isBox(child) ? isKept(child) : isTelling(child) && article.includes(unspaced(child)),
    );
  const isLeftOut = (box: ContentBox): boolean =>
    box.tag === "div" &&
    weigh(box).text > 0 &&
    weigh(box).titles === 0 &&
    !isOnlyHeading(box) &&
    !isKept(box);
  const isOnlyHeading = (box: ContentBox): boolean =>
    findBoxes(box, isHeading).some((heading) => weigh(heading).text === weigh(box).text);
  removeBoxes(content, isLeftOut);
}

const unspaced = (text: string): string => text.replace(/\s+/g, "");
const isTelling = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);
