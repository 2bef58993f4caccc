// Markdown is a page's main text, as its regions give it, less the controls and the frame that a reader does not need.

import {
  findAll,
  isElement,
  type PageElement,
  type PageNode,
  type PageTree,
} from "../../../model/markup/elements.ts";
import { isClutter, isComments, isNamedFrame, isOverlay } from "./clutter.ts";
import { twinTest } from "./hidden.ts";
import { pruned, shownIn, type Test } from "./prune.ts";
import { type Tabs, targetOf } from "./tabs.ts";
import { isMain, weigh } from "./weigh.ts";

/** Markup can mislead, so an element with more of the prose than this stays, whatever it is declared or named to be. */
const MOST_REMOVED = { declared: 0.8, named: 0.4, comments: 0.6 };
/** An element with this much of the prose and of the plain text around it is the content, and the rest its frame. */
const CORE = { prose: 0.85, plainText: 0.6, leastProse: 500 };
const LONGEST_HEAD = 300;

const isArticle = ({ tag }: PageElement): boolean => tag === "article";
const exhibitsIn = (element: PageElement): number => weigh(element).code + weigh(element).headerCells;
const isTitle = ({ tag }: PageElement): boolean => tag === "h1";

/** The elements whose children are the page's content, in order. */
export function mainContent({ root, elements }: PageTree, tabs: Tabs): PageElement[] {
  const targets = new Set(elements.map(targetOf));
  const isOpened = ({ offset, attributes }: PageElement): boolean =>
    tabs.labels.has(offset) || (attributes.has("id") && targets.has(attributes.get("id")));
  const without = (element: PageElement, test: Test): PageElement => pruned(element, test, isOpened);

  const shown = shownIn(root, isMainText);
  const isSpare = sparing(shown, MOST_REMOVED.declared, isClutter);
  let content = without(shown, (element, place) => isOverlay(element, place) || isSpare(element, place));
  const [isTwin, isFrame] = [twinTest(), sparing(content, MOST_REMOVED.named, isNamedFrame)];
  content = without(content, (element, place) => isFrame(element, place) || isTwin(element, place));
  const comments = commentsIn(content);
  if (comments.size > 0) content = without(content, (element) => comments.has(element));

  const core = coreOf(content);
  const hasMain = findAll(content, isMain).length > 0;
  const titles = findAll(core, isTitle);
  // Without a `main`, a title outside the core may be the site's own, so it is only the last resort.
  if (!hasMain && titles.length > 0) return [core];
  let holder = content;
  if (!hasMain && weigh(content).titles === 0 && weigh(root).titles > 0) {
    const frame = shownIn(root, (node) => !isMainText(node));
    holder = without(frame, (element, place) => element.tag === "nav" || isClutter(element, place));
  }
  const [title] = findAll(holder, isTitle);
  if (!title || titles.includes(title)) return [core];
  return [{ ...holder, children: [withSubtitle(title, holder, core)] }, core];
}

const isMainText = ({ standing }: PageNode): boolean => standing.isMainText;

/** A test that spares any element with more than this share of the content's prose. */
function sparing(content: PageElement, share: number, test: Test): Test {
  const all = weigh(content);
  // On a short page, one sentence of a banner may be all the prose that there is.
  const mostProse = Math.max(share * all.prose, CORE.leastProse);
  return (element, place) => {
    if (!test(element, place)) return false;
    const { text, prose } = weigh(element);
    return prose <= mostProse && (text === 0 || text < all.text);
  };
}

/** Comments under an article are not its text, but in a thread they are most of what there is. */
function commentsIn(content: PageElement): Set<PageElement> {
  // A `main` declares them to be content, unless an article has the page's title and stands apart from them.
  const hasTitledArticle = findAll(content, isArticle).some((article) => weigh(article).titles > 0);
  if (findAll(content, isMain).length > 0 && !hasTitledArticle) return new Set();
  const isThread = (one: PageElement): boolean =>
    isComments(one) && weigh(one).titles < Math.max(weigh(content).titles, 1) && !isMain(one);
  // What an article holds is its own, whatever it is named.
  const comments = findAll(content, (one) => isThread(one) || isArticle(one)).filter(isThread);
  const prose = comments.reduce((sum, one) => sum + weigh(one).prose, 0);
  return new Set(prose < MOST_REMOVED.comments * weigh(content).prose ? comments : []);
}

/** Weight finds the text in its frame, but cuts nothing from a `main` or an article. */
function coreOf(content: PageElement): PageElement {
  const path: PageElement[] = [];
  for (let core = innerCore(content); core; core = innerCore(core)) path.push(core);
  return path.find(isMain) ?? path.findLast(isArticle) ?? path.at(-1) ?? content;
}

/** The child that holds nearly all of an element's text, if the others are only its frame. */
function innerCore(element: PageElement): PageElement | undefined {
  const all = weigh(element);
  const children = element.children.filter(isElement);
  const core = children.find((child) => {
    const { prose, text, linkText } = weigh(child);
    const hasProse = prose >= Math.max(CORE.prose * all.prose, CORE.leastProse);
    return (
      hasProse &&
      exhibitsIn(child) === exhibitsIn(element) &&
      text - linkText >= CORE.plainText * (all.text - all.linkText)
    );
  });
  if (!core || !/^(body|div|article|section|main|form|center|noscript|.+-.+)$/.test(core.tag))
    return undefined;
  // Paragraphs beside it show that it is one part of a text, and not a text in a frame.
  const isPart = children.some((child) => /^(p|h[2-6])$/.test(child.tag) && weigh(child).text > 0);
  return isPart || (core.tag === "section" && element.tag === "section") ? undefined : core;
}

/** A title, or the small element that holds it with a line about the page. */
function withSubtitle(title: PageElement, holder: PageElement, core: PageElement): PageElement {
  const [head] = findAll(holder, ({ children }) => children.includes(title));
  if (!head || head === core || head.tag === "body" || findAll(head, (inner) => inner === core).length > 0)
    return title;
  const { text, linkText } = weigh(head);
  return text < LONGEST_HEAD && linkText < text / 2 ? head : title;
}
