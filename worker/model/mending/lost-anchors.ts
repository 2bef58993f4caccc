// Which anchor a link means, on its own page or on another.

import type { Id } from "../store/entry.ts";
import { decodeFragment } from "../url/anchors.ts";
import { type DeadLinks, type Namesake, shareHeldBy } from "./dead-links.ts";
import {
  differsByPrefix,
  editionMarksOf,
  insistsOnOther,
  isOtherEdition,
  losesNumber,
  swapsWord,
} from "./doubts.ts";
import { type Bars, SAME, weighed } from "./ranking.ts";
import type { Rarities } from "./shortlist.ts";
import {
  type Anchor,
  anchorsWith,
  editionMarksIn,
  hasAnchor,
  keyOfAnchor,
  keyOfLinkText,
  keysOfName,
  type Search,
  type Suggestion,
  type Target,
} from "./targets.ts";
import {
  addressIn,
  containment,
  lettersOf,
  likeness,
  likest,
  numbersDiffer,
  spellingLikeness,
  type Trigrams,
  trigramsOf,
  type WeightOf,
  type Words,
  wordsOf,
} from "./words.ts";

/** Each sign says from 0 to 1 how well an anchor fits in one way. */
const WEIGHTS = {
  /** The fragment against the anchor: word by word, by its letters, and whether those are the same. */
  words: 0.25,
  spelling: 0.4,
  same: 0.2,
  /** The link's text against the anchor, and whether working links with that text lead there. */
  text: 0.3,
  namesake: 0.15,
  /** It is on the page that the link names, and is the fragment with more or fewer words, as a reworded heading is. */
  ownPage: 0.2,
  reworded: 0.3,
  /** Or it is on a page that lies near that one, or that the link's text names. */
  nearPage: 0.5,
  renown: 0.05,
};
const BARS: Bars = { likely: 0.28, sure: 0.7, margin: 0.2 };
/** What is left of the score of an anchor that something speaks against. */
const LEFT = {
  doubted: 0.9,
  /** It has a number that the fragment lacks, as a repeated heading or a generated id has. */
  numbered: 0.8,
  /** It is the page's first heading, whose words are those of the whole page. */
  top: 0.6,
  /** It is on another page, and as common as "Examples". */
  common: 0.2,
};
/** A shorter heading may well stand on another page, and be about something else there. */
const LEAST_MOVED_LETTERS = 13;
/** Nor is one on another page looked at if it reads less like the fragment. */
const LEAST_SPELLING_ELSEWHERE = 0.4;

type Signs = Record<keyof typeof WEIGHTS, number>;

/** The page that lacks an anchor. */
interface LinkedPage {
  id: Id;
  /** As the links have it. It may redirect to the page. */
  url: string;
  anchors(): string[];
}

interface LostAnchor extends LinkedPage {
  words: Words;
  letters: string;
  trigrams: Trigrams;
  links: DeadLinks;
  texts: Words[];
  /** The letters of the fragment and of the texts. */
  names: string[];
  /** The words of its page's address. */
  address: Words;
  editionMarks: string[];
}

/** What is the same for all the anchors of one page. */
interface Setting extends Rarities {
  target: Target;
  isOwn: boolean;
  nearness: number;
  namesakes: Namesake[];
  repeat?: string;
}

export function searchForAnchor(page: LinkedPage, fragment: string, links: DeadLinks): Search {
  const words = wordsOf(decodeFragment(fragment));
  const texts = [...links.texts.values()];
  const { slug, folders } = addressIn(page.url);
  const lost: LostAnchor = {
    ...page,
    words,
    letters: lettersOf(words),
    trigrams: trigramsOf(words),
    links,
    texts,
    names: [words, ...texts].map(lettersOf),
    address: [...folders, ...slug],
    editionMarks: editionMarksOf(page.url),
  };
  return {
    bars: BARS,
    page: page.id,
    keys: () => [...words, ...lost.names.map(keyOfAnchor), ...Array.from(links.texts.keys(), keyOfLinkText)],
    matchesIn: (target, rarities, least) => matchesIn(lost, target, rarities, least),
  };
}

function matchesIn(
  lost: LostAnchor,
  target: Target,
  { countOf, weightOf }: Rarities,
  least: number,
): Suggestion[] {
  const { words, links, texts } = lost;
  const isOwn = target.id === lost.id;
  if (!isOwn && (target.anchors.length === 0 || target.isMinor)) return [];
  const namesakes = target.namesakes.filter(({ text }) => links.texts.has(text));
  const linked = namesakes.map(({ fragment }) => wordsOf(fragment));
  const wanted = [...lost.names, ...linked.map(lettersOf)];
  const keys = isOwn ? [words, ...texts, ...linked].flatMap(keysOfName) : keysOfName(words);
  const repeat = isOwn ? repeatBefore(words, target) : undefined;
  const isNear = (anchor: Anchor): boolean =>
    wanted.includes(anchor.letters) || spellingOf(anchor, lost) >= LEAST_SPELLING_ELSEWHERE;
  const anchors = [...anchorsWith([...keys, ...wanted.map(keyOfAnchor)], target)].filter(
    (anchor) => (isOwn || isNear(anchor)) && (anchor.letters === repeat || !isNeighbour(words, anchor)),
  );
  if (anchors.length === 0 || (!isOwn && isOtherEdition(lost.editionMarks, editionMarksIn(target))))
    return [];
  const nearness = isOwn ? 0 : nearnessOf(lost, target, weightOf);
  const setting = { countOf, weightOf, target, isOwn, nearness, namesakes, repeat };
  return anchors.flatMap((anchor) => matchOf(lost, anchor, setting, least) ?? []);
}

function spellingOf(anchor: Anchor, { trigrams }: LostAnchor): number {
  anchor.trigrams ??= trigramsOf(anchor.words);
  return spellingLikeness(trigrams, anchor.trigrams);
}

/** Footnote 12 is not footnote 2, nor version 1.3 version 1.2. */
function isNeighbour(words: Words, anchor: Anchor): boolean {
  return numbersDiffer(words.slice(-1), anchor.words.slice(-1));
}

function nearnessOf({ address, texts }: LostAnchor, target: Target, weightOf: WeightOf): number {
  const byAddress = likeness(address, [...target.folders, ...target.slug], weightOf);
  return (byAddress + likest(texts, [target.slug], weightOf)) / 2;
}

function matchOf(lost: LostAnchor, anchor: Anchor, setting: Setting, least: number): Suggestion | undefined {
  const { words, links } = lost;
  const { target, isOwn } = setting;
  const signs = signsOf(lost, anchor, setting);
  const left = isOwn ? 1 : LEFT.common + (1 - LEFT.common) * rarityOf(anchor, setting);
  let score = weighed(signs, WEIGHTS) * left;
  if (score < least) return undefined;

  const isSame = signs.same === 1;
  const isRenumbered = !isSame && losesNumber(words, anchor.words);
  const isOther = isRenumbered || (!isSame && insistsOnOther(words, links, anchor.words));
  if (isOther) score *= LEFT.doubted;
  if (!isSame && !isRenumbered && losesNumber(anchor.words, words)) score *= LEFT.numbered;
  if (!isSame && isOwn && anchor.letters === lettersOf(target.heading)) score *= LEFT.top;

  const mayBeSure = isOwn
    ? isSame ||
      signs.text >= SAME ||
      !(swapsWord(words, anchor.words) || differsByPrefix(words, anchor.words))
    : isSame && mayHaveMoved(lost, anchor, setting);
  const isDoubted = isOther || !mayBeSure || isRepeated(anchor, target);
  return { url: `${isOwn ? lost.url : target.url}#${asFragment(anchor.name)}`, score, isDoubted };
}

function signsOf(lost: LostAnchor, anchor: Anchor, setting: Setting): Signs {
  const { words, letters, texts } = lost;
  const { isOwn, nearness, namesakes, weightOf } = setting;
  const spelling = spellingOf(anchor, lost);
  const isRepeat = anchor.letters === setting.repeat;
  const reworded = isOwn ? containment(words, anchor.words, weightOf) ** 2 : 0;
  return {
    words: isRepeat ? 1 : likeness(words, anchor.words, weightOf) ** 2,
    spelling,
    same: Number(anchor.letters === letters && !numbersDiffer(words, anchor.words)),
    text: likest(texts, [anchor.words], weightOf),
    namesake: namesakes.find(({ fragment }) => fragment === anchor.name)?.share ?? 0,
    ownPage: Number(isOwn),
    reworded: isRepeat ? 1 : reworded,
    nearPage: nearness * spelling,
    renown: isOwn ? 0 : setting.target.renown * spelling,
  };
}

/** As a URL has it. An id may hold anything. */
const asFragment = (name: string): string =>
  /^[\w.-]+$/.test(name) ? name : new URL(`#${name}`, "http://localhost/").hash.slice(1);

/** 1 for a long name that one page has. */
function rarityOf({ words, letters }: Anchor, { countOf }: Rarities): number {
  const share = 2 / (1 + Math.max(1, countOf(keyOfAnchor(letters))));
  return words.length > 1 || letters.length >= LEAST_MOVED_LETTERS ? share : share / 4;
}

/** A page that has the dead link meant a section elsewhere, and not its own of that name. */
function mayHaveMoved(lost: LostAnchor, { letters }: Anchor, setting: Setting): boolean {
  const isHolder = shareHeldBy(setting.target.id, lost.links) > 0;
  return letters.length >= LEAST_MOVED_LETTERS && !isHolder && !isBuiltAlike(lost, setting);
}

/** Pages that share rare headings, as those on two like products do, each have their own section of a name. */
function isBuiltAlike({ anchors }: LinkedPage, setting: Setting): boolean {
  const own = new Set(anchors());
  const shared = setting.target.anchors.filter((anchor) => own.has(anchor.name));
  return shared.reduce((sum, anchor) => sum + rarityOf(anchor, setting), 0) > 1;
}

/** A heading that a page has twice gets a number the second time. A link may mean either. */
function isRepeated({ letters }: Anchor, target: Target): boolean {
  return hasAnchor(target, `${letters}1`);
}

/** The letters of `#options-2`, for `#options-3` beside `#options`. So it is called once an earlier one is gone. */
function repeatBefore(words: Words, target: Target): string | undefined {
  const [first, number] = [lettersOf(words.slice(0, -1)), Number(words.at(-1))];
  return number > 1 && hasAnchor(target, first) ? `${first}${number - 1}` : undefined;
}
