// What a page hides from the eye or from a screen reader. It stays if a reader can open it, or if nothing else says it.

import { isElement, isInside, type PageElement, type PageNode } from "../../../model/markup/elements.ts";
import { CLONE, FOR_SOME_SCREENS, PANEL, UNSEEN } from "../../../model/vocabulary/class-names.ts";
import { INLINE_TAGS } from "../../parse/html/main-text.ts";
import { SHORTEST_PROSE } from "../../parse/html/regions.ts";
import { sourcesIn } from "./media.ts";
import type { Place, Test } from "./prune.ts";
import { LONGEST_LABEL, labelOf, weigh } from "./weigh.ts";

const SHORTEST_TWIN = 10;

export const isForScreenReaders = (node: PageNode | undefined): boolean =>
  node !== undefined && isElement(node) && UNSEEN.test(node.attributes.get("class") ?? "");

/** A screen reader passes over it. An old price and a new one say more as they are shown. */
const isMuted = (element: PageElement | undefined): boolean =>
  element?.attributes.get("aria-hidden") === "true" && element.tag !== "del" && element.tag !== "ins";

export const isUnshown = ({ tag, attributes }: PageElement): boolean =>
  attributes.has("hidden") ||
  /display:\s*none/i.test(attributes.get("style") ?? "") ||
  (tag === "span" && /^(hidden|d-none)$/.test(attributes.get("class") ?? ""));

export const isQuestion = (element: PageElement): boolean => /[?？؟]/.test(labelOf(element));

/** Of a label that is said once for the eye and once for a screen reader, the second reads better. */
export function isSaidTwice(element: PageElement, { holder, previous, next }: Place): boolean {
  if (isMuted(element))
    return weigh(element).prose + weigh(element).images === 0 && [previous, next].some(isForScreenReaders);
  if (!isForScreenReaders(element) || [previous, next].some(isMuted)) return false;
  const { text, prose, loose } = weigh(element);
  // By itself it names an icon, such as a tick in a table.
  return prose === 0 && loose < SHORTEST_PROSE && text < weigh(holder).text;
}

/** A menu, or a label that the page may show some day, such as "Sold out". */
export function isHiddenLabel(element: PageElement, place: Place): boolean {
  const { tag } = element;
  if (!isUnshown(element) && (!isMuted(element) || INLINE_TAGS.has(tag) || weigh(element).text === 0))
    return false;
  const { text, linkText, prose, code, tables } = weigh(element);
  const isText = prose > text / 2 || code + tables > 0 || (text > LONGEST_LABEL && linkText < text / 2);
  return !isText && !/^(tr|li|dd)$/.test(tag) && !isPanel(element, place);
}

/** A closed tab or answer. */
function isPanel(element: PageElement, { previous, isOpened }: Place): boolean {
  const { tag, attributes } = element;
  const role = attributes.get("role");
  if (role === "alert" || role === "status") return false;
  if (role === "tabpanel" || role === "region" || attributes.get("hidden") === "until-found") return true;
  if (isOpened(element) || PANEL.test(attributes.get("class") ?? "")) return true;
  if (!previous || previous.attributes.has("aria-haspopup") || INLINE_TAGS.has(tag)) return false;
  const isTitle = weigh(previous).opensWithHeading && weigh(previous).prose === 0;
  return (
    isTitle ||
    /^(button|dt|label)$/.test(previous.tag) ||
    previous.attributes.has("aria-expanded") ||
    isQuestion(previous)
  );
}

const isForDarkTheme = ({ attributes }: PageElement): boolean =>
  /dark/.test(attributes.get("class") ?? "") || /#(only-dark|gh-dark)/.test(attributes.get("src") ?? "");

/** An image may have a twin for a dark theme, or for readers without scripts. One stays, and nothing else of a `noscript`. */
export function isSpareImage(element: PageElement, { previous, next }: Place): boolean {
  const { tag } = element;
  if (tag === "img" && previous?.tag === "img" && isForDarkTheme(element))
    return previous.attributes.get("alt") === element.attributes.get("alt");
  if (tag === "img") return next?.tag === "noscript" && sourcesIn(next).length > sourcesIn(element).length;
  if (tag !== "noscript") return false;
  const [source] = sourcesIn(element);
  const followsTwin = previous?.tag !== "noscript" && sourcesIn(previous).length > 0;
  return source === undefined || followsTwin || sourcesIn(next).includes(source);
}

/** A page may hold a part once for each size of screen. The classes of such twins say so, and differ. */
export function twinTest(): Test {
  const firsts = new Map<number, { offset: number; screens: string }>();
  return (element) => {
    const names = element.attributes.get("class") ?? "";
    if (CLONE.test(names)) return true;
    const screens = names.match(FOR_SOME_SCREENS)?.join();
    if (!screens || weigh(element).text < SHORTEST_TWIN) return false;
    const { hash } = weigh(element);
    const first = firsts.get(hash) ?? { offset: element.offset, screens };
    firsts.set(hash, first);
    return first.screens !== screens && !isInside(element, ({ offset }) => offset === first.offset);
  };
}
