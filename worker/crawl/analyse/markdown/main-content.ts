import { type ContentBox, findBoxes, isBox, isHeading, isInside, removeBoxes } from "./boxes.ts";
import { isComments, isDeclaredClutter, isLineNumbers, isNamedClutter, isOverlay } from "./clutter.ts";
import { keepArticle } from "./readability.ts";
import { isMain, type Weigh, weighAll } from "./weigh.ts";

/** A `main` with less of the page's prose than this was put in the wrong place. */
const LEAST_IN_MAIN = 0.3;
/** Markup can mislead, so a box with more of the prose than this stays, whatever it is declared or named to be. */
const MOST_REMOVED = { declared: 0.8, named: 0.4 };
/** A box with this much of the prose and of the plain text around it is the content, and the rest its frame. */
const CORE = { prose: 0.85, plainText: 0.6, leastProse: 500 };
/** The share of text in links that makes a box a menu, and a page a list of links. */
const LINKED = { menu: 0.7, page: 0.6, leastLinks: 3 };
const LONGEST_HEAD = 300;

/** Cuts a page down to its main content. */
export function mainContent(page: ContentBox): ContentBox {
  let weigh = weighAll(page);
  removeBoxes(page, (box) => isLineNumbers(box) || (isOverlay(box) && weigh(box).titles === 0));

  weigh = weighAll(page);
  const main = markedMain(page, weigh);
  const content = main ?? page;
  removeClutter(content, weigh, MOST_REMOVED.declared, (box) => isDeclaredClutter(box, weigh(box)));

  weigh = weighAll(content);
  const isPlain = (box: ContentBox): boolean => weigh(box).titles + weigh(box).exhibits === 0;
  removeClutter(content, weigh, MOST_REMOVED.named, (box) => isPlain(box) && isNamedClutter(box));
  removeComments(content);

  weigh = weighAll(content);
  const [title] = findBoxes(content, ({ tag }) => tag === "h1");
  const core = coreOf(content, weigh);
  if (!main) {
    removeMenus(core, weigh);
    keepArticle(core);
  }
  const titles = findBoxes(core, ({ tag }) => tag === "h1");
  // Outside a `main`, the first title may be the site's own.
  if (title && !titles.includes(title) && (main || titles.length === 0))
    core.children.unshift(withSubtitle(title, core, weigh));
  return core;
}

/** A title, or the small box that holds it with a line about the page. */
function withSubtitle(title: ContentBox, core: ContentBox, weigh: Weigh): ContentBox {
  const { parent = title } = title;
  const { text, linkText } = weigh(parent);
  const isHead = text < LONGEST_HEAD && linkText < text / 2;
  return isHead && !isInside(core, (outer) => outer === parent) ? parent : title;
}

function markedMain(page: ContentBox, weigh: Weigh): ContentBox | undefined {
  const [main] = findBoxes(page, isMain).sort((a, b) => weigh(b).text - weigh(a).text);
  if (!main || weigh(main).text === 0) return undefined;
  const hasTitle = findBoxes(main, ({ tag }) => tag === "h1").length > 0;
  return hasTitle || weigh(main).prose >= LEAST_IN_MAIN * weigh(page).prose ? main : undefined;
}

function removeClutter(
  content: ContentBox,
  weigh: Weigh,
  most: number,
  isClutter: (box: ContentBox) => boolean,
): void {
  const all = weigh(content);
  // On a short page, one sentence of a banner may be all the prose that there is.
  const mostProse = Math.max(most * all.prose, CORE.leastProse);
  removeBoxes(
    content,
    (box) => weigh(box).prose <= mostProse && weigh(box).text < all.text && isClutter(box),
  );
}

/** Comments under an article are not its text, but in a thread they are most of what there is. */
function removeComments(content: ContentBox): void {
  const weigh = weighAll(content);
  const comments = new Set(findBoxes(content, (box) => weigh(box).titles === 0 && isComments(box)));
  const prose = [...comments].reduce((sum, box) => sum + weigh(box).prose, 0);
  if (prose < weigh(content).prose * 0.6) removeBoxes(content, (box) => comments.has(box));
}

function coreOf(box: ContentBox, weigh: Weigh): ContentBox {
  const all = weigh(box);
  const core = box.children.filter(isBox).find((child) => {
    const { prose, text, linkText, exhibits } = weigh(child);
    const hasProse = prose >= Math.max(CORE.prose * all.prose, CORE.leastProse);
    return (
      hasProse && exhibits === all.exhibits && text - linkText >= CORE.plainText * (all.text - all.linkText)
    );
  });
  if (!core || !/^(html|body|div|article|section|main|form|center|noscript|.+-.+)$/.test(core.tag))
    return box;
  // Paragraphs beside it show that it is one part of a text, and not a text in a frame.
  const isPart = box.children.some(
    (child) => isBox(child) && /^(p|h[2-6])$/.test(child.tag) && weigh(child).text > 0,
  );
  return isPart || (core.tag === "section" && isInside(core, ({ tag }) => tag === "section"))
    ? box
    : coreOf(core, weigh);
}

/** Removes the menus that nothing marks as such, unless links are what the page is for. */
function removeMenus(content: ContentBox, weigh: Weigh): void {
  if (weigh(content).linkText >= LINKED.page * weigh(content).text) return;
  const menus = findBoxes(content, (box) => {
    const { text, linkText, links, titles, exhibits } = weigh(box);
    const isLinks = links >= LINKED.leastLinks && linkText > LINKED.menu * text && titles + exhibits === 0;
    return isLinks && /^(div|ul|ol|table|td)$/.test(box.tag);
  });
  const unwanted = new Set(menus.filter((box) => !isIntroduced(box)));
  removeBoxes(content, (box) => unwanted.has(box));
}

/** A list of links after a heading or a paragraph belongs to the text. */
function isIntroduced(box: ContentBox): boolean {
  const siblings = box.parent?.children.filter(isBox) ?? [];
  const before = siblings[siblings.indexOf(box) - 1];
  const isInText = isInside(box, ({ tag }) => /^(li|dd|blockquote)$/.test(tag));
  return isInText || (before !== undefined && (before.tag === "p" || isHeading(before)));
}
