// Which edition a link leads to, as far as that is known before the site has been read.

import { hostOf } from "../url/scope.ts";
import { AMBIGUOUS_CODES } from "../vocabulary/editions.ts";
import { type Edition, versionMeant } from "./edition.ts";
import { nameOfLanguage } from "./find.ts";
import {
  bareAddress,
  compareVersions,
  fullTagOf,
  isBareNumber,
  isInSeries,
  isVersion,
  keyOf,
  languageMarksOf,
  type Mark,
  namesCountry,
  namesLanguage,
  primaryOf,
  tagOf,
  versionMarksOf,
} from "./marks.ts";
import { isSameVersion, languageOfferOf, versionOfferOf } from "./switchers.ts";

/** A crawl of one edition reads the switchers of so many of its first pages, since a front page may lack a manual's. */
export const PAGES_ASKED = 20;

export interface LinkingPage {
  url: string;
  lang?: string;
  links: readonly { url: string; text: string; kind?: string; rel?: string; region?: string }[];
}

/** A link to a language or a version. Its mark is the part of its address that other pages of that edition share. */
interface Offer {
  /** A language's tag, or a version. */
  value: string;
  label?: string;
  url: string;
  mark?: Mark;
}

/**
 * Gives the test of whether an address that `page` names is known to lie in another edition than the one that a
 * user has asked for. It goes by the `hreflang` links and the switchers of the start page and of `page`.
 */
export function leadsElsewhere(
  wanted: string,
  start: LinkingPage,
  page: LinkingPage,
): (url: string) => boolean {
  const languages = [start, page].flatMap(languageOffersOf);
  const addressOf = addressReader(start, languages);
  const versions = [start, page].flatMap((one) => versionOffersOf(one, addressOf));

  const name = wanted.toLowerCase();
  const parts = name === "start" ? [] : name.split("/");
  const isVersionPart = (part: string): boolean => isVersion(part) || versions.some(isLabelled(part));
  const language = languageMeant(
    parts.find((part) => !isVersionPart(part)),
    start,
    languages,
  );
  const version = parts.find(isVersionPart);
  // The error that lists the site's editions needs them all.
  if (language === UNKNOWN) return () => false;

  const inOtherLanguage = languageTest(language, start, languages);
  const inOtherVersion = versionTest(version, versions, [start, page].map(addressOf), addressOf);
  // The way to a version of another language may lead through the front of that language.
  const ways = page.url === start.url ? languages.filter(({ value }) => value === language) : [];
  return (url) => !ways.some((way) => way.url === url) && (inOtherLanguage(url) || inOtherVersion({ url }));
}

/** The editions that some pages offer. The first page is the start. */
export function offeredEditions(pages: LinkingPage[]): Edition[] {
  const [start] = pages;
  if (!start) return [];
  const languages = languageOffersOf(start);
  const addressOf = addressReader(start, languages);
  const versions = pages.flatMap((page) => versionOffersOf(page, addressOf)).filter(({ mark }) => mark);
  const editionOf = ({ value, url }: Offer, name = value): Edition => ({
    id: value,
    name,
    label: name,
    parent: "",
    url,
    pages: 0,
  });
  const labelAt = (url: string): string | undefined =>
    languages.find((one) => one.url === url && one.label)?.label;
  return [
    ...versions.map((offer) => ({ ...editionOf(offer, offer.label), version: offer.value })),
    ...languages.map((offer) => ({
      ...editionOf(offer, labelAt(offer.url) ?? nameOfLanguage(offer.value)),
      language: offer.value,
    })),
  ];
}

function languageOffersOf({ links }: LinkingPage): Offer[] {
  const offers: Offer[] = [];
  for (const link of links) {
    const offer = languageOfferOf(link);
    if (!offer) continue;
    const { tag, by, label } = offer;
    const mark = markOfLanguage(link.url, tag);
    const declared = offers.find(({ url }) => url === link.url);
    const isSure = by === "hreflang" || by === "name" || (by === "code" && !AMBIGUOUS_CODES.has(tag));
    // "English" may lead to `/en-gb/`.
    const value = declared?.value ?? (mark && by !== "hreflang" ? finerTag(mark, tag) : undefined) ?? tag;
    if (declared || (isSure && (mark || by === "hreflang" || link.region !== "content")))
      offers.push({ value, label, url: link.url, mark });
  }
  return offers;
}

function finerTag({ word }: Mark, tag: string): string | undefined {
  const spelt = tagOf(word);
  return spelt?.startsWith(`${tag}-`) ? spelt : undefined;
}

function markOfLanguage(url: string, tag: string): Mark | undefined {
  return languageMarksOf(bareAddress(url)).find(
    (mark) => namesLanguage(mark, tag) || namesCountry(mark, tag),
  );
}

function languageOfStart({ url, lang = "" }: LinkingPage): Pick<Offer, "value" | "url" | "mark"> | undefined {
  const tag = tagOf(lang);
  const mark = tag ? markOfLanguage(url, tag) : undefined;
  return tag ? { value: (mark && finerTag(mark, tag)) ?? tag, url, mark } : undefined;
}

type AddressOf = (link: { url: string }) => string;

/** Gives a URL's bare address without the mark of any language that is offered. */
function addressReader(start: LinkingPage, languages: Offer[]): AddressOf {
  const known = new Set(
    [languageOfStart(start), ...languages].map((offer) => offer?.mark && keyOf(offer.mark)),
  );
  return ({ url }) => {
    const address = bareAddress(url);
    return languageMarksOf(address).find((mark) => known.has(keyOf(mark)))?.rest ?? address;
  };
}

/** The links that name a version and lead to the same page in it, or that stand in a menu with their like. */
function versionOffersOf(page: LinkingPage, addressOf: AddressOf): Offer[] {
  const own = addressOf(page);
  const documents = [own, ...versionMarksOf(own).map(({ rest }) => rest)];
  const twins: Offer[] = [];
  const inMenu: Offer[] = [];
  for (const link of page.links) {
    const named = versionOfferOf(link);
    if (!named) continue;
    const address = addressOf(link);
    const marks = versionMarksOf(address);
    const mark = marks.find(({ word }) => isSameVersion(word, named)) ?? marks[0];
    // A pager has bare numbers, and "Next".
    if (mark ? isInSeries(mark) || isBareNumber(mark) : !/\d\.|^v\d/.test(named)) continue;
    const offer = { value: mark?.word ?? named, label: link.text, url: link.url, mark };
    if (address !== own && documents.includes(mark?.rest ?? address)) twins.push(offer);
    else if (link.region !== "content" && (!mark || isSameVersion(mark.word, named))) inMenu.push(offer);
  }
  const all = [...twins, ...inMenu];
  return twins.length > 0 || inMenu.length > 1 ? all : [];
}

const isLabelled =
  (name: string) =>
  ({ label }: Offer): boolean =>
    label?.toLowerCase() === name;

const UNKNOWN = Symbol("a name that no switcher has");

/** The tag of the offers that a name means. Without a name it is the start page's language, if that is known. */
function languageMeant(
  name: string | undefined,
  start: LinkingPage,
  offers: Offer[],
): string | undefined | typeof UNKNOWN {
  const own = languageOfStart(start)?.value;
  const tags = [...(own ? [own] : []), ...offers.map(({ value }) => value)];
  if (name === undefined) return chosenBy(start, own) ?? own;
  const tag = offers.find(isLabelled(name))?.value ?? tagOf(name);
  if (!tag) return UNKNOWN;
  const same = tags.find((one) => one === tag) ?? tags.find((one) => fullTagOf(one) === fullTagOf(tag));
  return same ?? tags.find((one) => primaryOf(one) === tag) ?? UNKNOWN;
}

/** The language that stands in for the start's, if most of that page's links carry its mark, or if it has few but to languages. */
function chosenBy(start: LinkingPage, own: string | undefined): string | undefined {
  const offers = languageOffersOf(start);
  const tags = [...new Set(offers.map(({ value }) => value))];
  const isOther = ({ url }: { url: string }): boolean =>
    hostOf(url) === hostOf(start.url) && !offers.some((offer) => offer.url === url);
  const others = start.links.filter(
    (link) => link.kind === "page" && link.region !== "footer" && isOther(link),
  );
  const isRelated = (tag: string): boolean => own === undefined || primaryOf(tag) === primaryOf(own);
  const carried = others.flatMap(({ url }) => languageMarksOf(bareAddress(url)).map(keyOf));
  const isCarried = ({ mark }: Offer): boolean =>
    mark !== undefined && 2 * carried.filter((key) => key === keyOf(mark)).length > others.length;
  const linked = offers.find((offer) => isRelated(offer.value) && isCarried(offer));
  if (linked) return linked.value;
  if (tags.length < 2 || others.length >= tags.length || (own && tags.includes(own))) return undefined;
  return tags.find(isRelated) ?? (others.length === 0 ? tags[0] : undefined);
}

function languageTest(
  wanted: string | undefined,
  start: LinkingPage,
  offers: Offer[],
): (url: string) => boolean {
  const own = languageOfStart(start);
  const known = own ? [...offers, own] : offers;
  const isWanted = ({ value }: Offer): boolean =>
    value === wanted || (wanted !== undefined && fullTagOf(value) === fullTagOf(wanted));
  const byUrl = new Map(known.map((offer) => [offer.url, !isWanted(offer)]));
  const byMark = new Map(
    known.flatMap((offer) => (offer.mark ? [[keyOf(offer.mark), !isWanted(offer)]] : [])),
  );
  // Where the wanted language has a mark and the start's has none, an address without one is the start's.
  const isUnmarkedOther =
    own !== undefined && !isWanted(own) && known.some((one) => one.mark && isWanted(one));
  return (url) => {
    const mark = languageMarksOf(bareAddress(url)).find((one) => byMark.has(keyOf(one)));
    return byUrl.get(url) ?? (mark ? byMark.get(keyOf(mark)) === true : isUnmarkedOther);
  };
}

/** `here` holds the addresses of the start page and of the linking page. */
function versionTest(
  name: string | undefined,
  offers: Offer[],
  here: string[],
  addressOf: AddressOf,
): (link: { url: string }) => boolean {
  if (offers.length === 0) return () => false;
  const places = new Set(offers.map(({ mark }) => mark?.before));
  const markIn = (address: string): Mark | undefined =>
    versionMarksOf(address).find(({ before }) => places.has(before));
  const [ofStart, ofPage] = here.map((address) => markIn(address)?.word);
  const offered = offers.flatMap(({ mark }) => mark?.word ?? []);

  function defaultVersion(): string | undefined {
    const isUnmarked = offers.some(
      ({ mark }) => !mark || (mark.rest !== mark.before && here.includes(mark.rest)),
    );
    return ofStart ?? (isUnmarked ? undefined : (ofPage ?? offered.toSorted(compareVersions)[0]));
  }
  const known = [...offers.map(({ value }) => value), ...(ofPage ? [ofPage] : [])];
  const meant = name && versionMeant(name, known);
  const named = name && offers.find((offer) => isLabelled(name)(offer) || offer.value === meant);
  const isHere = ofPage !== undefined && ofPage === meant;
  if (name && !named && !isHere) return () => false;
  const wanted = named ? named.mark?.word : (isHere && ofPage) || defaultVersion();
  const isUnmarkedOther = name !== undefined && wanted !== undefined && wanted !== ofStart;
  return (link) => {
    const word = markIn(addressOf(link))?.word;
    return word === undefined
      ? isUnmarkedOther
      : word !== wanted && (offered.includes(word) || word === ofStart);
  };
}
