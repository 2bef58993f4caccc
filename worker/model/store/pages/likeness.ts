import { hostOf, withoutQuery } from "../../url/scope.ts";
import { similarity } from "./sketch.ts";

/** A notice may name the address, the time and a request's id, which is much of a short text. */
const LEAST_SIMILARITY = { sameTitle: 0.4, otherTitle: 0.75 };
/** Shorter texts under other titles are too often alike by chance. */
export const TELLING_WORDS = 8;
/** A time, a date or the id of a request. A shorter number is likelier to tell one page from the next. */
const STAMP = /(?=[a-f]*\d)[\da-f:./-]{8,}|\d\d?:\d\d/gi;
/** A longer page has more to it than a notice or a login form. */
const LONGEST_SHORT_WORDS = 250;
/** How OAuth, OpenID Connect and SAML send a visitor to log in. That page may ask for the password only later. */
const SIGN_ON = /[?&](redirect_ur[il]|SAMLRequest)=/;

/** What tells one page from another. */
export interface PageMarks {
  title?: string;
  words?: number;
  sketch?: string;
  /** It has a password field. */
  password?: true;
}

/** Whether two answers are one page, or nearly. This goes by no word, so it holds in any language. */
export function isSamePage(a: PageMarks, b: PageMarks): boolean {
  if (a.sketch === undefined || b.sketch === undefined) return false;
  const isComparable = a.words === b.words && (a.words ?? 0) >= TELLING_WORDS;
  // Every answer is compared with dozens of others, and most titles already differ in their first letters.
  const beginAlike = a.title?.[0] === b.title?.[0];
  const alike = isComparable || beginAlike ? similarity(a.sketch, b.sketch) : 0;
  if (isComparable && alike >= LEAST_SIMILARITY.otherTitle) return true;
  return (
    beginAlike && alike >= LEAST_SIMILARITY.sameTitle && withoutStamps(a.title) === withoutStamps(b.title)
  );
}

/** A notice's title may differ from one request to the next by this much. */
export function withoutStamps(title = ""): string {
  return title.replace(STAMP, "");
}

export function isShortPage({ words = 0 }: PageMarks = {}): boolean {
  return words <= LONGEST_SHORT_WORDS;
}

export function isLoginPage(page: PageMarks = {}): boolean {
  return page.password === true && isShortPage(page);
}

/** Whether an address redirects `to` another, and not only to another spelling of itself. */
export function leadsElsewhere(url: string, { to }: { to?: string }): boolean {
  const bare = (address: string): string => withoutQuery(address).replace(/^https?:\/\/(www\.)?|\/$/g, "");
  return to !== undefined && bare(to) !== bare(url);
}

/** `page` is what the address's redirects end at. */
export function leadsToLogin(url: string, { to, page }: { to?: string; page?: PageMarks }): boolean {
  const signsOn = to !== undefined && hostOf(to) !== hostOf(url) && SIGN_ON.test(to);
  return signsOn || (isLoginPage(page) && leadsElsewhere(url, { to }));
}
