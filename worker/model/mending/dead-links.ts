// What a crawl knows of the links that lead nowhere: their texts, and where other links with those texts lead.

import { append } from "../lists.ts";
import { destinationOf } from "../store/crawl-data.ts";
import { type CrawlIndex, linkHolders, NONE } from "../store/crawl-index.ts";
import type { Entry, Id, Link } from "../store/entry.ts";
import { verdictOf } from "../store/verdict.ts";
import { decodeFragment } from "../url/anchors.ts";
import type { Work } from "../work.ts";
import { type Words, wordsOf } from "./words.ts";

/** A URL that is not there, or with a `fragment`, an anchor that its page lacks. */
export interface DeadEnd {
  entry: Pick<Entry, "id" | "url">;
  fragment?: string;
}

/** The links to a dead end. */
export interface DeadLinks {
  /** Their first few texts, in lower case and as words. */
  texts: Map<string, Words>;
  /** The first few fragments that they name, decoded. */
  fragments: Set<string>;
  /** The first few pages that have one. */
  holders: Entry[];
}

/** A working link with the text of a dead one. */
export interface Namesake {
  text: string;
  /** Decoded. */
  fragment: string;
  /** 1 if all such links lead to this page, and less the more pages they lead to. */
  share: number;
}

export interface LinkClues {
  links: DeadLinks[];
  /** By the entry of the page that they lead to. */
  namesakes: Map<Id, Namesake[]>;
}

const MOST_KEPT = 3;

/** The share of the pages with a dead link that this page makes up. A page seldom links to itself. */
export function shareHeldBy(page: Id, { holders }: DeadLinks): number {
  return holders.some(({ id }) => id === page) ? 1 / holders.length : 0;
}

/** A text that leads to more places, as "here" does, names none of them. */
const MOST_PLACES_NAMED = 6;

/** Reads every link twice. The result's `links` are in the order of `ends`. */
export function* cluesFor(index: CrawlIndex, ends: DeadEnd[]): Work<LinkClues> {
  const links = ends.map((): DeadLinks => ({ texts: new Map(), fragments: new Set(), holders: [] }));
  const byTarget = new Map<Id, Map<string | undefined, DeadLinks | undefined>>();
  for (const [at, { entry, fragment }] of ends.entries())
    byTarget.set(entry.id, (byTarget.get(entry.id) ?? new Map()).set(fragment, links[at]));
  function deadOf({ to, fragment }: Link): DeadLinks | undefined {
    const byFragment = byTarget.get(to);
    return byFragment && (byFragment.get(undefined) ?? byFragment.get(fragment));
  }

  for (const [holder, held] of linkHolders(index.data)) {
    for (const link of held) {
      const dead = deadOf(link);
      if (dead) note(dead, link, holder);
    }
    yield;
  }
  const texts = links.flatMap((dead) => [...dead.texts.keys()]);
  return { links, namesakes: yield* namesakesOf(index, texts, (link) => deadOf(link) !== undefined) };
}

function note(dead: DeadLinks, { text, fragment }: Link, holder: Entry): void {
  if (dead.holders.length < MOST_KEPT && dead.holders.at(-1)?.id !== holder.id) dead.holders.push(holder);
  const lowered = text.toLowerCase();
  if (text && dead.texts.size < MOST_KEPT && !dead.texts.has(lowered)) dead.texts.set(lowered, wordsOf(text));
  if (fragment && dead.fragments.size < MOST_KEPT) dead.fragments.add(decodeFragment(fragment));
}

function* namesakesOf(
  { data, nodeOf, entryOf }: CrawlIndex,
  texts: string[],
  isDead: (link: Link) => boolean,
): Work<Map<Id, Namesake[]>> {
  const placesByText = new Map(texts.map((text): [string, { page: Id; fragment: string }[]] => [text, []]));
  // Most links have a text of another length, which is quicker to see.
  const lengths = new Set(texts.map(({ length }) => length));
  for (const [, held] of texts.length > 0 ? linkHolders(data) : []) {
    for (const link of held) {
      const places = lengths.has(link.text.length) && placesByText.get(link.text.toLowerCase());
      if (!places || places.length > MOST_PLACES_NAMED || link.kind !== "page" || isDead(link)) continue;
      const [page, { fragment }] = [entryOf[nodeOf[link.to] ?? NONE], link];
      if (page === undefined || places.some((one) => one.page === page && one.fragment === fragment))
        continue;
      if (verdictOf(destinationOf(data, data.entry(page)).outcome) === "ok") places.push({ page, fragment });
    }
    yield;
  }

  const namesakes = new Map<Id, Namesake[]>();
  for (const [text, places] of placesByText) {
    if (places.length > MOST_PLACES_NAMED) continue;
    const share = 1 / new Set(places.map(({ page }) => page)).size;
    for (const { page, fragment } of places)
      append(namesakes, page, { text, fragment: decodeFragment(fragment), share });
  }
  return namesakes;
}
