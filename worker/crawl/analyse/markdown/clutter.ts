// What is no part of a page's text: navigation, controls, and what is set apart and holds mostly links.

import { findAll, isHeading, keyword, type PageElement } from "../../../model/markup/elements.ts";
import {
  CLUTTER,
  CODE_CONTROL,
  COMMENTS,
  CONSENT,
  CONTENTS,
  ICON,
  LANDMARK,
  PERMALINK,
  WIDGET,
} from "../../../model/vocabulary/class-names.ts";
import { INLINE_TAGS } from "../../parse/html/main-text.ts";
import { isCallout } from "../../parse/html/regions.ts";
import { isLineNumbers } from "./code.ts";
import {
  isForScreenReaders,
  isHiddenLabel,
  isQuestion,
  isSaidTwice,
  isSpareImage,
  isUnshown,
} from "./hidden.ts";
import type { Place, Test } from "./prune.ts";
import { labelOf, weigh } from "./weigh.ts";

const NAVIGATION_ROLES = /^(navigation|banner|contentinfo|search|menu|menubar|toolbar|tooltip)$/;
/** A form with more prose than this is a wrapper, as some frameworks put around a whole page. */
const MOST_FORM_PROSE = 200;
const TEASERS = { leastLinks: 3, linkShare: 1 / 3 };

const TESTS: Test[] = [
  isNavigation,
  isControl,
  isBesideCode,
  isSpareImage,
  isSaidTwice,
  isHiddenLabel,
  isApartAndLinks,
];

export const isClutter: Test = (element, place) =>
  TESTS.some((test) => test(element, place)) && weigh(element).titles === 0;

/** It lies over the page, so it is no content however much it says. */
export function isOverlay(element: PageElement, place: Place): boolean {
  const isDialog = element.tag === "dialog" || /dialog$/.test(element.attributes.get("role") ?? "");
  const mayBeBanner = !isInContent(place) && !INLINE_TAGS.has(element.tag);
  return (isDialog || (mayBeBanner && CONSENT.test(namesOf(element)))) && weigh(element).titles === 0;
}

/** On a page that declares no content, names help to tell the text from its frame. */
export function isNamedFrame(element: PageElement, place: Place): boolean {
  if (isInContent(place) || !isNamed(element, place)) return false;
  const isText = (one: PageElement | undefined): boolean => /^(p|pre|h\d)$/.test(one?.tag ?? "");
  return !isText(place.previous) && !isText(place.next);
}

export const isComments = (element: PageElement): boolean =>
  !INLINE_TAGS.has(element.tag) && COMMENTS.test(namesOf(element));

const isInContent = ({ isIn }: Place): boolean => isIn("main") || isIn("article");

function isNavigation(element: PageElement): boolean {
  const { tag, attributes, children } = element;
  if (NAVIGATION_ROLES.test(attributes.get("role") ?? "")) return true;
  if (tag === "table") return keyword(element, "summary").includes("navigation");
  if (tag !== "a" || !attributes.get("href")?.includes("#")) return false;
  const isNamedSo = PERMALINK.test(attributes.get("class") ?? "") && children.some(isForScreenReaders);
  return isNamedSo || /^[¶#§🔗\u200b]+$/u.test(labelOf(element));
}

function isControl(element: PageElement, place: Place): boolean {
  const { tag, attributes } = element;
  const { isIn } = place;
  if (tag === "button") return !saysSomething(element, place);
  // The label of a task or of a choice with a price says more than the name of a field.
  if (tag === "label") return isIn("form") && !isIn("li") && !isIn("td") && !/\p{Sc}/u.test(labelOf(element));
  if (tag === "form") return !isIn("form") && isPersonalForm(element);
  const names = attributes.get("class") ?? "";
  return (
    (WIDGET.test(names) && weigh(element).prose === 0) || (ICON.test(names) && /^\w+$/.test(labelOf(element)))
  );
}

/** A button may be a heading, a picture, a tab, the question that unfolds an answer, or a word in a sentence. */
function saysSomething(button: PageElement, { holder, next, isIn }: Place): boolean {
  const { attributes } = button;
  const { text, headings, images } = weigh(button);
  if (headings > 0 || (images > 0 && text === 0) || attributes.get("role") === "tab" || isQuestion(button))
    return true;
  if (CODE_CONTROL.test(namesOf(button))) return false;
  if (isIn("h1") || holder.tag === "dt") return /\p{L}|\p{N}/u.test(labelOf(button)) || text > 1;
  if (attributes.has("aria-haspopup")) return false;
  const unfolds = attributes.has("aria-expanded") || /accordion|collapsible/.test(namesOf(button));
  const isInSentence = /^(p|li|dd)$/.test(holder.tag) && weigh(holder).linkText < weigh(holder).text / 2;
  return unfolds || (isInSentence && weigh(holder).code === 0) || (next !== undefined && isUnshown(next));
}

/** A form to sign up or to search with is all controls, while one to buy with may hold the price. */
function isPersonalForm(form: PageElement): boolean {
  const isPersonal = (field: PageElement): boolean =>
    /^(email|password|search)$/.test(keyword(field, "type"));
  return weigh(form).prose < MOST_FORM_PROSE && findAll(form, isPersonal).length > 0;
}

/** Its line numbers, or the name of its language. */
function isBesideCode(element: PageElement, { holder, next }: Place): boolean {
  if (weigh(holder).code === 0) return false;
  const { text, code } = weigh(element);
  if (code === 0) return isLineNumbers(element) || keyword(element, "class") === "lang";
  // Prism names a block that has line numbers so too, and a program may print only digits.
  const isOneOfTwo = next !== undefined && text + weigh(next).text === weigh(holder).text;
  return isOneOfTwo && isLineNumbers(element) && !keyword(element, "class").includes("language-");
}

function isApartAndLinks(element: PageElement, place: Place): boolean {
  const { text, links, linkText, prose, code } = weigh(element);
  // A list of teasers has a line of prose under each link.
  const isTeasers = links >= TEASERS.leastLinks && linkText > Math.max(prose, TEASERS.linkShare * text);
  const isMostlyLinks = code === 0 && (isTeasers || (prose === 0 && linkText > text / 2));
  return isMostlyLinks && isSetApart(element, place);
}

function isSetApart(element: PageElement, place: Place): boolean {
  const { tag, attributes } = element;
  const { text, links, jumps } = weigh(element);
  if (tag === "aside" || attributes.get("role") === "complementary") return !isCallout(attributes);
  if (tag === "footer") {
    // The footer of a quotation has its source, and that of an article may have its date.
    if (["blockquote", "figure", "footer"].some(place.isIn)) return false;
    return findAll(element, (inner) => inner.tag === "time").length === 0;
  }
  if (jumps === links && !place.isIn("article") && CONTENTS.test(namesOf(element))) return true;
  // What is named `popular` or `recent` may be all that a front page has.
  const isBesideText = links > 1 && text < weigh(place.root).text / 2;
  return (isBesideText || !isInContent(place)) && isNamed(element, place);
}

function isNamed(element: PageElement, { isIn }: Place): boolean {
  const { tag, attributes } = element;
  if (attributes.size === 0 || isHeading(element) || /^(tr|dt|dd|dl)$/.test(tag)) return false;
  if (INLINE_TAGS.has(tag) && ["p", "td", "dt", "code", "h1"].some(isIn)) return false;
  const { titles, code, headerCells } = weigh(element);
  return titles + code + headerCells === 0 && CLUTTER.test(namesOf(element));
}

/** In lower case, with camel case taken apart. The id of a section is made of its heading, and says nothing of its role. */
function namesOf(element: PageElement): string {
  const [classes = "", id = ""] = [element.attributes.get("class"), element.attributes.get("id")];
  const isTelling =
    id !== "" &&
    /^(div|ul|ol|aside|form|table)$/.test(element.tag) &&
    (LANDMARK.test(id) || id === "comments" || !weigh(element).opensWithHeading);
  if (classes === "" && !isTelling) return "";
  // Such classes name a post's topics or a layout's state, as `tag-social` and `has-sidebar` do.
  const roles = classes.replace(/(?:^|\s)(?:tag|category|has|with|no)-\S+/g, "");
  return `${roles} ${isTelling ? id : ""}`
    .slice(0, 1000)
    .replace(/([a-z])([A-Z])/g, "$1-$2")
    .toLowerCase();
}
