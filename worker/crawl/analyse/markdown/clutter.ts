// What is no part of a page's text: navigation, controls, and what nobody is shown.

import {
  findAll,
  isElement,
  isHeading,
  isInside,
  keyword,
  type PageElement,
  type PageNode,
} from "../../../model/markup/elements.ts";
import {
  CLONE,
  CLUTTER,
  COMMENTS,
  CONSENT,
  CONTENTS,
  FOR_SOME_SCREENS,
  ICON,
  LANDMARK,
  PANEL,
  UNSEEN,
  WIDGET,
} from "../../../model/vocabulary/class-names.ts";
import { INLINE_TAGS } from "../../parse/html/main-text.ts";
import { isCallout } from "../../parse/html/regions.ts";
import { isLineNumbers } from "./code.ts";
import { sourceOf } from "./images.ts";
import { labelOf, weigh } from "./weigh.ts";

/** Where an element stands. */
export interface Place {
  holder: PageElement;
  /** The elements on either side of it. */
  previous: PageElement | undefined;
  next: PageElement | undefined;
  /** Whether an element with this tag is around it. Any heading counts as `h1`, and any main part as `main`. */
  isIn(tag: string): boolean;
  /** Whether a link, a tab or a button of the page opens this element. */
  isOpened(element: PageElement): boolean;
}

/** A form with more prose than this is a wrapper, as some frameworks put around a whole page. */
const MOST_FORM_PROSE = 200;
const TEASERS = { leastLinks: 3, share: 1 / 3 };
const SHORTEST_TWIN = 10;
const FRAME_ROLES = /^(navigation|banner|contentinfo|search|menu|menubar|toolbar|tooltip)$/;

export const exhibitsIn = (element: PageElement): number => weigh(element).code + weigh(element).headerCells;

/** It lies over the page, so it is no content however much it says. */
export function isOverlay(element: PageElement, place: Place): boolean {
  const isDialog = element.tag === "dialog" || /dialog$/.test(element.attributes.get("role") ?? "");
  return (isDialog || (!isInContent(place) && CONSENT.test(namesOf(element)))) && weigh(element).titles === 0;
}

export function isClutter(element: PageElement, place: Place): boolean {
  const { tag, attributes } = element;
  if (weigh(element).titles > 0) return false;
  if (tag === "img" && place.next?.tag === "noscript" && weigh(place.next).images > 0 && !sourceOf(element))
    return true;
  if (tag === "noscript") return !standsInForImage(element, place);
  if (tag === "button") return !saysSomething(element, place);
  if (
    tag === "form" &&
    !place.isIn("form") &&
    weigh(element).prose < MOST_FORM_PROSE &&
    findAll(element, isPersonalField).length > 0
  )
    return true;
  if (tag === "label")
    return place.isIn("form") && !["li", "td"].some(place.isIn) && !/\p{Sc}/u.test(labelOf(element));
  if (tag === "a" && isPermalink(element)) return true;
  if (FRAME_ROLES.test(attributes.get("role") ?? "")) return true;
  if (tag === "table" && /navigation/i.test(attributes.get("summary") ?? "")) return true;
  if (
    attributes.size > 0 &&
    [isBesideCode, isWidget, isSaidTwice, isHidden].some((test) => test(element, place))
  )
    return true;
  return isMostlyLinks(element) && isSetApart(element, place);
}

/** On a page that declares no content, names help to tell the text from its frame. */
export function isNamedFrame(element: PageElement, place: Place): boolean {
  if (isInContent(place) || !isNamed(element, place)) return false;
  const { previous, next } = place;
  const isAmidText = [previous, next].some((one) => one && (isHeading(one) || /^(p|pre)$/.test(one.tag)));
  return !isAmidText;
}

export const isComments = (element: PageElement): boolean =>
  !INLINE_TAGS.has(element.tag) && COMMENTS.test(namesOf(element));

/** A page may hold a part once for each size of screen. The classes of such twins say so, and differ. */
export function twinTest(): (element: PageElement) => boolean {
  const firsts = new Map<number, PageElement>();
  return (element) => {
    const names = element.attributes.get("class") ?? "";
    const { text, hash } = weigh(element);
    if (CLONE.test(names)) return true;
    if (text < SHORTEST_TWIN || !FOR_SOME_SCREENS.test(names)) return false;
    const first = firsts.get(hash) ?? element;
    firsts.set(hash, first);
    return (
      first.attributes.get("class") !== names && !isInside(element, ({ offset }) => offset === first.offset)
    );
  };
}

const isInContent = ({ isIn }: Place): boolean => isIn("main") || isIn("article");

function isMostlyLinks(element: PageElement): boolean {
  const { text, links, linkText, prose, code } = weigh(element);
  // A list of teasers has a line of prose under each link.
  if (links >= TEASERS.leastLinks && linkText > prose) return code === 0 && linkText > TEASERS.share * text;
  return prose === 0 && linkText > text / 2;
}

/** A form to sign up or to search with is all controls, while one to buy with may hold the price. */
const isPersonalField = (field: PageElement): boolean =>
  field.tag === "input" && /^(email|password|search)$/.test(keyword(field, "type"));

function isSetApart(element: PageElement, place: Place): boolean {
  const { tag, attributes } = element;
  // The footer of a quotation has its source, and that of an article may have its date.
  if (tag === "footer")
    return (
      !["blockquote", "figure", "footer"].some(place.isIn) &&
      findAll(element, (one) => one.tag === "time").length === 0
    );
  if (tag === "aside" || attributes.get("role") === "complementary") return !isCallout(attributes);
  const { links, jumps } = weigh(element);
  if (jumps === links && !place.isIn("article") && CONTENTS.test(namesOf(element))) return true;
  return (links > 1 || !isInContent(place)) && isNamed(element, place);
}

function isNamed(element: PageElement, { isIn }: Place): boolean {
  const { tag, attributes } = element;
  if (attributes.size === 0 || isHeading(element) || /^(td|th|tr|dt|dd|dl)$/.test(tag)) return false;
  if (INLINE_TAGS.has(tag) && ["p", "td", "dt", "code", "h1"].some(isIn)) return false;
  return CLUTTER.test(namesOf(element)) && weigh(element).titles + exhibitsIn(element) === 0;
}

/** The button that unfolds an answer holds its question, and one in a sentence is named by it. */
function saysSomething(button: PageElement, { holder, isIn }: Place): boolean {
  const { attributes } = button;
  const { text, headings, images } = weigh(button);
  if (isIn("h1")) return !/^(copy|share|[¶#§]?$)/i.test(labelOf(button)) || text > 20;
  if (
    headings > 0 ||
    (images > 0 && text === 0) ||
    attributes.get("role") === "tab" ||
    /[?？؟]/.test(labelOf(button))
  )
    return true;
  if (attributes.has("aria-haspopup")) return false;
  const unfolds = attributes.has("aria-expanded") || /accordion|collapsible/.test(namesOf(button));
  return unfolds || (holder.tag === "p" && weigh(holder).linkText < weigh(holder).text / 2);
}

/** A lazy image has a twin for readers without scripts, which is needed only if it gives no address itself. */
function standsInForImage(noscript: PageElement, { previous, next }: Place): boolean {
  const [source] = sourcesIn(noscript);
  return (
    source !== undefined &&
    (previous?.tag === "noscript" || sourcesIn(previous).length === 0) &&
    !sourcesIn(next).includes(source)
  );
}

/** The addresses of the images that are all that an element holds. */
function sourcesIn(element: PageElement | undefined): string[] {
  if (!element || weigh(element).text > 0 || weigh(element).images !== 1) return [];
  const images = element.tag === "img" ? [element] : findAll(element, ({ tag }) => tag === "img");
  return images.flatMap((image) => sourceOf(image) ?? []);
}

/** The ¶ or # beside a heading. */
function isPermalink(link: PageElement): boolean {
  if (!link.attributes.get("href")?.includes("#")) return false;
  const isNamedSo = /(^|\s)(headerlink|hash-link|header-anchor|sl-anchor-link)(\s|$)/.test(
    keyword(link, "class"),
  );
  return /^[¶#§🔗\u200b]+$/u.test(labelOf(link)) || (isNamedSo && link.children.some(isForScreenReaders));
}

/** Its line numbers, and the name of its language. */
function isBesideCode(element: PageElement, { holder }: Place): boolean {
  if (weigh(holder).code === 0) return false;
  return weigh(element).code === 0 && (isLineNumbers(element) || keyword(element, "class") === "lang");
}

const isForScreenReaders = (node: PageNode | undefined): boolean =>
  node !== undefined && isElement(node) && UNSEEN.test(node.attributes.get("class") ?? "");

/** A screen reader passes over it. An old price and a new one say more as they are shown. */
const isMuted = (element: PageElement | undefined): boolean =>
  element?.attributes.get("aria-hidden") === "true" && element.tag !== "del" && element.tag !== "ins";

/** Of what is said once for the eye and once for a screen reader, the second reads better. */
function isSaidTwice(element: PageElement, { holder, previous, next }: Place): boolean {
  const { text, prose, images } = weigh(element);
  if (isMuted(element)) return images === 0 && [previous, next].some(isForScreenReaders);
  if (!isForScreenReaders(element) || [previous, next].some(isMuted)) return false;
  // By itself it names an icon, such as a tick in a table.
  return prose === 0 && text < weigh(holder).text;
}

/** What is hidden stays if it is a text of some length, or if a reader can open it. */
function isHidden(element: PageElement, place: Place): boolean {
  const { tag, attributes } = element;
  const { text, prose } = weigh(element);
  if (tag === "tr" || tag === "li" || tag === "dd") return false;
  const isUnshown =
    attributes.has("hidden") ||
    /display:\s*none/i.test(attributes.get("style") ?? "") ||
    (tag === "span" && /^(hidden|d-none)$/.test(attributes.get("class") ?? ""));
  if (!isUnshown && !(isMuted(element) && text > 0 && !INLINE_TAGS.has(tag))) return false;
  return prose <= text / 2 && exhibitsIn(element) === 0 && !isPanel(element, place);
}

function isWidget(element: PageElement): boolean {
  const names = element.attributes.get("class") ?? "";
  return WIDGET.test(names) || (ICON.test(names) && /^\w+$/.test(labelOf(element)));
}

/** A closed tab or answer. */
function isPanel(element: PageElement, { previous, isOpened }: Place): boolean {
  const { attributes } = element;
  if (/^(tabpanel|region)$/.test(attributes.get("role") ?? "") || attributes.get("hidden") === "until-found")
    return true;
  if (isOpened(element) || PANEL.test(namesOf(element))) return true;
  if (!previous || INLINE_TAGS.has(element.tag)) return false;
  return (
    isHeading(previous) ||
    previous.tag === "dt" ||
    previous.attributes.has("aria-expanded") ||
    /[?？؟]$/.test(labelOf(previous))
  );
}

/** In lower case, with camel case taken apart. The id of a section is made of its heading, and says nothing of its role. */
function namesOf(element: PageElement): string {
  const [classes = "", id = ""] = [element.attributes.get("class"), element.attributes.get("id")];
  const isTelling =
    id !== "" &&
    /^(div|ul|ol|aside|form|table)$/.test(element.tag) &&
    (LANDMARK.test(id) || id === "comments" || !weigh(element).opensWithHeading);
  // Such classes name a post's topics or a layout's state, as `tag-social` and `has-sidebar` do.
  const roles = classes.slice(0, 1000).replace(/(?:^|\s)(?:tag|category|has|with|no)-\S+/g, "");
  return `${roles} ${isTelling ? id.slice(0, 1000) : ""}`.replace(/([a-z])([A-Z])/g, "$1-$2").toLowerCase();
}
