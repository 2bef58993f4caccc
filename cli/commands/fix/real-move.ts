// Servers also answer 301 for a page that is gone or closed. Such a redirect must not be written into a link.

import { leadsToLogin } from "../../../worker/model/store/pages/likeness.ts";
import { namesErrorPage } from "../../../worker/model/store/pages/roles.ts";
import { percentDecoded } from "../../../worker/model/url/parse-url.ts";
import { ADDRESS_WORDS } from "../../../worker/model/vocabulary/addresses.ts";
import { saysNotFound } from "../../../worker/model/vocabulary/not-found.ts";
import { FORGERY_TOKEN, SESSION_ID } from "../../../worker/model/vocabulary/parameters.ts";

/** A folder's own page, or the ending of any other. */
const ENDING = /(\/(index|default|readme))?(\.\w+)?\/?$/i;

const pathOf = ({ pathname }: URL): string => percentDecoded(pathname).replace(ENDING, "");
const nameOf = (url: URL): string => pathOf(url).split("/").at(-1) ?? "";

/** The page at the end of an outside link is not read, so this goes by the two addresses. */
export function isRealMove(url: string, fix: string): boolean {
  const [from, to] = [new URL(url), new URL(fix)];
  const isLessSafe = from.protocol === "https:" && to.protocol === "http:";
  const isGained = (sign: (address: URL) => boolean): boolean => sign(to) && !sign(from);
  return !(
    isLessSafe ||
    leadsUp(from, to) ||
    leadsBack(from, to) ||
    leadsToLogin(url, { to: fix }) ||
    [namesError, namesToolPage, isPersonal].some(isGained)
  );
}

/** To a front page, or to a folder that the page lay in. */
function leadsUp(from: URL, to: URL): boolean {
  return pathOf(from).startsWith(`${pathOf(to)}/`);
}

/** A login or a question about cookies keeps the address that was asked for, to return to it. */
function leadsBack(from: URL, to: URL): boolean {
  const returns = [...to.searchParams.values()].map((value) => value.split("?")[0]);
  return returns.includes(from.pathname) || returns.includes(from.origin + from.pathname);
}

const namesError = (url: URL): boolean =>
  namesErrorPage(url.origin + url.pathname) || saysNotFound(nameOf(url).replace(/[-_]/g, " "));
const namesToolPage = (url: URL): boolean => ADDRESS_WORDS.meaningOf(nameOf(url)) === "tool";
const isPersonal = ({ href }: URL): boolean => SESSION_ID.test(href) || FORGERY_TOKEN.test(href);
