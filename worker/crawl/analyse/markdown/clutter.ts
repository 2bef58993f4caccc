// What is not a page's content, by what its markup says of it.

import { wordsIn } from "../../../model/text.ts";
import { INLINE_TAGS } from "../../parse/html/main-text.ts";
import { type ContentBox, isBox, isHeading, isInside, textOf } from "./boxes.ts";
import { isMain, type Weight } from "./weigh.ts";

/** Matches a class or an id that has one of these among its words. */
const anyWord = (words: string): RegExp =>
  new RegExp(`(?:^|[\\s_-])(?:${wordsIn(words).join("|")})(?:$|[\\s_-])`);

const CLUTTER = anyWord(`nav navbar navheader navfooter navigation menus? megamenu submenu breadcrumbs? footer
  masthead sidebar sidenav toolbar topbar pagination pager skip modal popup popover overlay drawer dialog toast
  dropdown offcanvas minicart newsletter subscribe signup login share sharing social ads? advert advertisement
  sponsored promo announcement related recommended recommendations? similar upsell popular trending recent
  recently read-next filters? facets? signature feedback noprint printfooter`);
const COMMENTS = anyWord("comments? respond");
const CONSENT = anyWord("cookies?-(?:banner|bar|notice|law|popup) consent gdpr");
const CALLOUT = anyWord(
  "note footnotes? tip warning caution danger important admonition callout alert topic",
);
const UNSEEN = anyWord("sr-only visually-?hidden screen-reader(?:-text)? editsection");
const LINE_NUMBERS = /(?:^|\s)(?:linenos?|lnt?|gutter|line-number|line-numbers-rows)(?:\s|$)/;
const CLUTTER_ROLES = /^(navigation|banner|contentinfo|complementary|search|menu|menubar|toolbar|tooltip)$/;
const LANDMARK_ID =
  /^(?:(?:site|page|main|top)[-_]?)?(?:header|footer|sidebar|nav|navigation|menu|comments)$/i;

/** A form with more prose than this is a wrapper, as some frameworks put around a whole page. */
const MOST_FORM_PROSE = 200;

/** It lies over the page, so it is no content however much it says. */
export function isOverlay(box: ContentBox): boolean {
  return box.tag === "dialog" || /dialog$/.test(box.attributes.role ?? "") || CONSENT.test(namesOf(box));
}

/** Its tag or its attributes declare that it is no content. */
export function isDeclaredClutter(box: ContentBox, { text, prose, titles, exhibits }: Weight): boolean {
  const { tag, attributes } = box;
  if (tag === "nav" || tag === "noscript" || CLUTTER_ROLES.test(attributes.role ?? ""))
    return titles === 0 || tag === "nav";
  if (exhibits > 0 || titles > 0) return false;
  if (tag === "footer") return box.parent?.tag !== "blockquote";
  if (tag === "header")
    return !isInside(box, (outer) => isMain(outer) || /^(article|section)$/.test(outer.tag));
  if (tag === "aside") return !CALLOUT.test(`${namesOf(box)} ${attributes.role}`);
  if (tag === "form") return prose < MOST_FORM_PROSE;
  // The button that unfolds an answer holds its question.
  if (tag === "button") return !isInside(box, isHeading) && !(attributes["aria-expanded"] && text > 20);
  if (tag === "label" || UNSEEN.test(attributes.class ?? "") || isPermalink(box)) return true;
  // Hidden prose is a closed tab or answer, which a reader can open.
  return isHidden(box) && prose <= text / 2;
}

export function isNamedClutter(box: ContentBox): boolean {
  if (isHeading(box) || /^(td|th|tr|dt|dd|dl)$/.test(box.tag)) return false;
  if (INLINE_TAGS.has(box.tag) && isInside(box, ({ tag }) => /^(p|td|dt|code)$/.test(tag))) return false;
  return CLUTTER.test(namesOf(box)) || (box.tag === "div" && /^header$/i.test(box.attributes.id ?? ""));
}

export const isComments = (box: ContentBox): boolean =>
  !INLINE_TAGS.has(box.tag) && COMMENTS.test(namesOf(box));

export const isLineNumbers = (box: ContentBox): boolean =>
  LINE_NUMBERS.test(box.attributes.class ?? "") && /^[\d\s]*$/.test(textOf(box));

function isHidden({ attributes }: ContentBox): boolean {
  const { hidden, style = "", "aria-hidden": ariaHidden } = attributes;
  return hidden !== undefined || ariaHidden === "true" || /display:\s*none/i.test(style);
}

/** The ¶ or # beside a heading. */
function isPermalink(box: ContentBox): boolean {
  return box.tag === "a" && /#/.test(box.attributes.href ?? "") && /^[\s¶#§🔗\u200b]+$/u.test(textOf(box));
}

/** In lower case, with camel case taken apart. The id of a section is made of its heading, and says nothing of its role. */
function namesOf(box: ContentBox): string {
  const { class: classes = "", id = "" } = box.attributes;
  const isTelling =
    id !== "" &&
    /^(div|ul|ol|aside|form|table)$/.test(box.tag) &&
    (LANDMARK_ID.test(id) || !opensWithHeading(box));
  // Such classes name a post's topics or a layout's state, as `tag-social` and `has-sidebar` do.
  const roles = classes.replace(/(?:^|\s)(?:tag|category|has|with|no)-\S+/g, "");
  return `${roles} ${isTelling ? id : ""}`.replace(/([a-z])([A-Z])/g, "$1-$2").toLowerCase();
}

function opensWithHeading({ children }: ContentBox): boolean {
  const first = children.find((child) => (isBox(child) ? child.children.length > 0 : child.trim() !== ""));
  return first !== undefined && isBox(first) && (isHeading(first) || opensWithHeading(first));
}
