// What pages say of their own language and of each other's, by `lang`, `hreflang` and switchers.

import { remembering } from "../lists.ts";
import type { Work } from "../work.ts";
import { fullTagOf, primaryOf, tagOf } from "./marks.ts";
import type { Site } from "./site.ts";
import { hreflangOf, type LanguageOffer, languageOfferOf } from "./switchers.ts";

export interface Translations {
  /** By node: its language, by all that is said of it. */
  declared: (string | undefined)[];
  /** By node: its language, where other pages name it so. */
  named: Map<number, string>;
  /** Pairs of pages that name each other as translations. */
  ties: [number, number][];
  /** By node: the text of a switcher's link to it. */
  labels: Map<number, string>;
  /** Gives one spelling for the tags that the site uses for one language, such as `de` and `de-DE`. */
  unify(tag: string): string;
}

export function* readTranslations(site: Site): Work<Translations> {
  const standard = remembering(tagOf);
  const full = remembering(fullTagOf);
  const langs = site.pages.map(({ lang }) => lang && standard(lang));
  const { offers, targets, labels } = yield* readOffers(site, langs);

  // A switcher that leads every page to the front of its language is answered only from there.
  const ties: [number, number][] = [];
  const answered = new Set<number>();
  const contrasted = new Set<string>();
  for (const [node, others] of targets) {
    const own = offers.get(node);
    const twins = others.filter((other) => targets.get(other)?.includes(node));
    for (const twin of twins) {
      const offer = offers.get(twin);
      if (!own || !offer || (own.tag === offer.tag && langs[node] === langs[twin])) continue;
      if (!answered.has(node)) ties.push([node, twin]);
      answered.add(node);
      const isDeclared = own.by === "hreflang" && offer.by === "hreflang";
      if (isDeclared && full(own.tag) === full(offer.tag)) contrasted.add(own.tag);
    }
    yield others.length;
  }

  const named = new Map<number, string>();
  for (const [node, { tag, by }] of offers) {
    const lang = langs[node];
    const agrees = lang !== undefined && primaryOf(lang) === primaryOf(tag);
    // `jp` is a mistake for the `ja` that the page declares.
    const isLanguage = full(tag) !== tag || tag.includes("-");
    if (by !== "hreflang" && agrees) continue;
    if (isLanguage && (answered.has(node) || (by === "hreflang" && (agrees || !lang)))) named.set(node, tag);
  }

  const declared = langs.map((lang, node) => named.get(node) ?? (lang || undefined));
  const spellings = new Map<string, string>();
  function unify(tag: string): string {
    if (contrasted.has(tag)) return tag;
    if (!spellings.has(full(tag))) spellings.set(full(tag), tag);
    return spellings.get(full(tag)) ?? tag;
  }
  return { declared, named, ties, labels, unify };
}

interface Offers extends Pick<Translations, "labels"> {
  /** By node: the surest offer of it. */
  offers: Map<number, LanguageOffer>;
  /** By node: the pages that it offers. */
  targets: Map<number, number[]>;
}

/** A page with more lists languages, and is no translation of them. */
const MOST_TARGETS = 100;

function* readOffers({ pages, linksOf }: Site, langs: (string | undefined)[]): Work<Offers> {
  const found: Offers = { offers: new Map(), targets: new Map(), labels: new Map() };
  const byText = remembering((text: string) => languageOfferOf({ text }));
  const byHreflang = remembering((text: string) => languageOfferOf({ text, rel: "alternate" }));
  for (const node of pages.keys()) {
    const targets = new Set<number>();
    for (const link of linksOf(node)) {
      const { to, text } = link;
      const offer = pages[to]?.works && (hreflangOf(link) === undefined ? byText(text) : byHreflang(text));
      if (!offer) continue;
      const agrees = primaryOf(langs[to] ?? "") === primaryOf(offer.tag);
      if (offer.by === "mention" && !agrees) continue;
      if (to !== node && targets.size < MOST_TARGETS) targets.add(to);
      const known = found.offers.get(to);
      if (!known || (offer.by === "hreflang" && known.by !== "hreflang")) found.offers.set(to, offer);
      if (offer.label && !found.labels.has(to)) found.labels.set(to, offer.label);
    }
    if (targets.size > 0) found.targets.set(node, [...targets]);
    yield;
  }
  return found;
}
