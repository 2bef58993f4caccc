// What templates call their parts, in classes and ids. These are code, and so the same in every language.

import { wordsIn } from "../text.ts";

/** Matches a name that has one of these among its words. */
const anyWord = (words: string): RegExp =>
  new RegExp(`(?:^|[\\s_-])(?:${wordsIn(words).join("|")})(?:$|[\\s_-])`);

/** A menu (its first group), a header (its second) or a footer. The whole name must match: `has-sidebar` is no sidebar. */
export const LANDMARK =
  /(?:^|\s)(?:(?:site|page|main|top|nav)[-_]?)?(?:(nav|navbar|navigation|menu|sidebar|breadcrumbs?)|(header|masthead)|footer)(?:\s|$)/i;
export const BREADCRUMBS =
  /(^|\s)(?!has-|no-|with-)([\w-]*[-_])?bread-?crumbs?([-_]?(list|nav|trail|wrapper|container))?(\s|$)/i;
/** In a menu: the name of a group, and the item of the page that is shown. */
export const CAPTION = /(?:^|[\s_-])(?:title|caption|heading|header)(?:$|\s)/;
export const CURRENT = anyWord("current active selected");

/** What a site puts around its text. */
export const CLUTTER =
  anyWord(`nav navbar navheader navfooter navigation menus? megamenu submenu breadcrumbs? footer
  masthead sidebar sidenav toolbar topbar pagination pager skip modal popup popover overlay drawer dialog toast
  dropdown offcanvas minicart newsletter subscribe signup login share sharing social ads? advert advertisement
  sponsored promo announcement related recommended recommendations? similar upsell popular trending recent
  recently read-next filters? facets? feedback noprint printfooter`);
export const CONTENTS = anyWord("toc table-of-contents");
export const COMMENTS = anyWord("comments? respond");
export const CONSENT = anyWord("cookies?-(?:banner|bar|notice|law|popup) consent gdpr");

/** A remark that is set off from the text, and belongs to it. Roles such as `doc-endnotes` match too. */
export const CALLOUT = anyWord(
  "note (?:foot|end)notes? tip warning caution danger important admonition callout alert topic",
);
/** One of those that is drawn as a box. */
export const ADMONITION =
  /(?:^|\s)(?:note|tip|hint|warning|caution|danger|important|notice|alert|(?:[a-z]+-)?(?:admonition|callout)|admonitionblock|markdown-alert|custom-block|notecard)(?:\s|$)/i;
/** What a stylesheet hides from the eye. */
export const UNSEEN = anyWord("sr-only visually-?hidden screen-reader(?:-text)? offscreen");
/** A wiki's link to edit a section, and a link that skips a menu. */
export const WIDGET = anyWord("editsection (?:skip|jump)-link");
export const PERMALINK = anyWord("headerlink hash-link header-anchor anchor-link");
/** A font that draws a word, such as `expand_more`, as a picture. */
export const ICON = anyWord("material-(?:icons|symbols)");
export const STRUCK = /(?:^|\s)(?:strike(?:-?through)?|(?:old|was)-price|price--?(?:old|was))(?:\s|$)/;
/** Each class that shows or hides an element on screens of some size. */
export const FOR_SOME_SCREENS =
  /(?<!\S)(?:\S*?[-_])??(?:hidden|hide|visible|show-for|mobile|desktop|tablet|d-(?:\w\w-)?none|\w\w:(?:hidden|block|flex))(?:[-_]\S*)?(?!\S)/g;
/** The copies of its slides by which a carousel seems endless. */
export const CLONE = /(?:^|\s)(?:slick-cloned|swiper-slide-duplicate|splide__slide--clone)(?:\s|$)/;
export const TAB_STRIP = anyWord("tabs tab-?(?:nav|list|bar|labels|buttons) tabbed-labels nav-pills");
/** What a reader can unfold, and what unfolds it. */
export const PANEL = anyWord("accordion collapse collapsible panel pane tab tabcontent answer faq spoiler");

export const CODE = /(^|\s)(code|highlight|literal|monospaced?|sourceCode|notranslate)(\s|$)/;
/** Languages that are common enough for a class to be just their name. */
export const LANGUAGE = new RegExp(
  `(?:^|\\s)(${wordsIn(`bash sh shell console powershell c cpp csharp css diff dockerfile elixir erlang go haskell html ini
    java javascript js json jsx kotlin lisp lua makefile markdown mermaid nginx perl php python r ruby rust scala scss
    sql swift toml ts tsx typescript xml yaml yml`).join("|")})(?:\\s|$)`,
);
export const CODE_LINE = /(?:^|\s)(?:line|(?:code|token|ec|cm)-line)(?:\s|$)/;
export const CODE_CONTROL = anyWord("copy clipboard copybtn popup");
export const LINE_NUMBERS = anyWord("line-?(?:nos?|nums?|numbers?) ln[rt]? gutter blob-num nums");
export const SIGNATURE = /(?:^|\s)(?:sig|(?:auto)?doc-signature)(?:\s|$)/;
export const FORMULA = /(?:^|\s)(?:math|katex|latex|arithmatex|mwe-math-element|MathJax(?:_\w+)?)(?:\s|$)/;

/** The ids and the custom elements in which frameworks start an app. */
export const APP_ROOT = /^_*(app|root|next|nuxt|gatsby|(app|react)-root|\w+-app)$/i;
