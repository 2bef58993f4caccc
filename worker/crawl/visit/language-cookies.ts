// A link to another language often sets a cookie, after which the site shows every page in that language.
// A crawl follows all such links, so it keeps to the language of its start by not keeping those cookies.

import { languageNamedBy, primaryOf, tagOf } from "../../model/editions/marks.ts";
import { languageOfferOf } from "../../model/editions/switchers.ts";
import { destinationOf, type Store } from "../../model/store/crawl-data.ts";
import type { Entry } from "../../model/store/entry.ts";
import { unescaped } from "../../model/url/query.ts";
import { afterHost } from "../../model/url/scope.ts";
import { ADMISSION_NAME, LANGUAGE_NAME, LANGUAGE_SWITCH } from "../../model/vocabulary/parameters.ts";

/** What a crawl's Accept-Language header asks for. */
const USUAL_LANGUAGE = "en";

/** `language` is the one that a cookie's value names, as `fi`, `fi_FI`, `suomi` and `c=fi|uic=fi` do. */
function readCookie(setCookie: string): { name: string; value: string; language?: string } {
  const [, name = "", written = ""] = /^\s*([^=;]*)=?"?([^;"]*)/.exec(setCookie) ?? [];
  const value = unescaped(written)
    .toLowerCase()
    .replace(/.*[=/]/, "");
  return { name, value, language: languageNamedBy(value) };
}

const partsOf = (url: string): string[] =>
  afterHost(url)
    .toLowerCase()
    .split(/[/?&=.]/);

const languageIn = (url: string): string | undefined => partsOf(url).map(languageNamedBy).findLast(Boolean);

/** Whether a cookie chooses a language, by its own name or by the address that set it. */
export function isLanguageCookie(setCookie: string, url: string): boolean {
  const { name, value, language } = readCookie(setCookie);
  if (language && LANGUAGE_NAME.test(name)) return true;
  // `consent=no` is not Norwegian.
  if (ADMISSION_NAME.test(name)) return false;
  if (language && partsOf(url).includes(value)) return true;
  return LANGUAGE_NAME.test(name) || LANGUAGE_SWITCH.test(afterHost(url));
}

/** Whether a cookie that is set while a crawl visits an entry may turn later pages into another language. */
export function changesLanguage(store: Store, entry: Entry, setCookie: string, url: string): boolean {
  const { name, language = languageIn(url) } = readCookie(setCookie);
  // Where the start page only offers languages, the other pages may want the cookie of one.
  if (isLanguageCookie(setCookie, url)) return !language || !isStartLanguage(store, language);
  if (ADMISSION_NAME.test(name) || entry.parent === null || url !== entry.url) return false;
  return store.links(entry.parent).some((link) => {
    const offer = link.to === entry.id ? languageOfferOf(link) : undefined;
    return offer !== undefined && !isStartLanguage(store, offer.tag);
  });
}

/** A server may note such a choice in its own record of the session, and set no cookie for it. */
export function choosesOtherLanguage(store: Store, url: string): boolean {
  if (!LANGUAGE_SWITCH.test(afterHost(url))) return false;
  const language = languageIn(url);
  return !language || !isStartLanguage(store, language);
}

/** `en` passes for `en-GB`, but `en-US` does not. */
function isStartLanguage(store: Store, tag: string): boolean {
  const { lang = "" } = store.content(destinationOf(store, store.entry(0)).entry.id) ?? {};
  const own = tagOf(lang) ?? USUAL_LANGUAGE;
  return tag === own || tag === primaryOf(own) || own === primaryOf(tag);
}
