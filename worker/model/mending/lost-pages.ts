// Which page or file a broken link means.

import { type DeadLinks, shareHeldBy } from "./dead-links.ts";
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
  editionMarksIn,
  hasAnchor,
  keyOfAnchor,
  keyOfLinkText,
  keysOfAddress,
  namesFile,
  type Search,
  type Suggestion,
  type Target,
} from "./targets.ts";
import {
  type Address,
  addressIn,
  isNumber,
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

/** Each sign says from 0 to 1 how well a target fits in one way. */
const WEIGHTS = {
  /** The last step of the address against the target's: how like it is, and whether it is the same. */
  slug: 0.45,
  sameSlug: 0.1,
  /** The steps before it, and whether one address is the other with steps left out, as when a relative link slips. */
  folders: 0.2,
  path: 0.3,
  /** The addresses differ only in their endings, or in how words are joined. */
  respelt: 0.4,
  /** The slug, and the link's text, against the target's title. */
  title: 0.2,
  text: 0.35,
  /** Working links with that text lead there. */
  namesake: 0.25,
  /** The target has the anchor that the link names, or one that is named as the link is. */
  fragment: 0.55,
  heading: 0.12,
  renown: 0.05,
};
const BARS: Bars = { likely: 0.25, sure: 0.7, margin: 0.25 };
/** What is left of the score of a target that something speaks against. The `holder` is the page with the link. */
const LEFT = { holder: 0.7, otherEdition: 0.6, minor: 0.8, otherNumber: 0.8 };
const LEAST_BY_NAME = 0.12;
/** A name of one word tells its page if no more pages have the word. */
const MOST_OF_A_NAME = 3;
/** A sign is good from here on. */
const GOOD = 0.7;

type Signs = Record<keyof typeof WEIGHTS, number>;

interface LostPage extends Address {
  links: DeadLinks;
  texts: Words[];
  isFile: boolean;
  trigrams: Trigrams;
  editionMarks: string[];
  /** Those of the first page that links to it. */
  holderMarks: string[];
  /** The letters of the anchors that its links name, and of its slug and their texts. */
  fragments: string[];
  names: string[];
}

export function searchForPage(url: string, links: DeadLinks): Search {
  const texts = [...links.texts.values()];
  const address = addressIn(url);
  const lost: LostPage = {
    ...address,
    links,
    texts,
    isFile: namesFile(url),
    trigrams: trigramsOf(address.slug),
    editionMarks: editionMarksOf(url),
    holderMarks: editionMarksOf(links.holders[0]?.url ?? url),
    fragments: Array.from(links.fragments, (name) => lettersOf(wordsOf(name))),
    names: [address.slug, ...texts].map(lettersOf),
  };
  return {
    bars: BARS,
    keys: () => [
      ...keysOfAddress(lost),
      ...texts.flat(),
      ...Array.from(links.texts.keys(), keyOfLinkText),
      ...[...lost.names, ...lost.fragments].map(keyOfAnchor),
    ],
    matchesIn: (target, rarities, least) =>
      mayBe(lost, target) ? matchesIn(lost, target, rarities, least) : [],
  };
}

const wordsOfNames = ({ slug, title, heading }: Target): Words => [...slug, ...title, ...heading];

function hasSameSlug({ slug }: Address, target: Address): boolean {
  return lettersOf(slug) === lettersOf(target.slug) && slug.length > 0 && !numbersDiffer(slug, target.slug);
}

function mayBe(lost: LostPage, target: Target): boolean {
  // An address such as `/node.js` may be a page's.
  if (lost.isFile !== target.isFile) return !target.isFile && hasSameSlug(lost, target);
  if (!numbersDiffer(lost.slug, target.slug)) return true;
  // Chapters are renumbered. But a page that is known by its number is not its neighbour.
  const names = wordsOfNames(target);
  return !lost.slug.every(isNumber) && !lost.texts.some((text) => losesNumber(text, names));
}

function matchesIn(
  lost: LostPage,
  target: Target,
  { countOf, weightOf }: Rarities,
  least: number,
): Suggestion[] {
  const { slug, links } = lost;
  const signs = signsOf(lost, target, weightOf);
  let score = weighed(signs, WEIGHTS);
  if (score < least) return [];
  // To lie in the same folder is not enough, and a file has only its name to go by.
  const byName = weighed({ ...signs, folders: 0, renown: 0 }, WEIGHTS);
  if (target.isFile ? signs.slug < GOOD : byName < LEAST_BY_NAME) return [];
  const held = shareHeldBy(target.id, links);
  const isElsewhere = isOtherEdition(lost.editionMarks, editionMarksIn(target), lost.holderMarks);
  score *= LEFT.holder ** held;
  if (isElsewhere) score *= LEFT.otherEdition;
  if (target.isMinor) score *= LEFT.minor;
  if (numbersDiffer(slug, target.slug)) score *= LEFT.otherNumber;

  // In another folder, the name must be the same, and tell one page. Many may be about "Azure".
  const isTold = signs.sameSlug && (slug.length > 1 || countOf(slug.join()) <= MOST_OF_A_NAME);
  const isPlaced = signs.folders === 1 || signs.path || isTold || signs.fragment || signs.namesake === 1;
  const isDoubted = !isPlaced || held === 1 || !isNamed(lost, signs) || isOther(lost, target, signs);
  return [{ url: target.url, score, isDoubted }];
}

/** Every list has a page 2. */
function isNamed({ slug }: LostPage, signs: Signs): boolean {
  if (slug.every(isNumber)) return signs.respelt === 1;
  return signs.slug >= GOOD || (signs.slug + signs.title >= GOOD && signs.text + signs.namesake >= 1);
}

function isOther({ slug, folders, links, editionMarks }: LostPage, target: Target, signs: Signs): boolean {
  const isInText = signs.text >= SAME;
  return (
    (swapsWord(slug, target.slug) && !(isInText && signs.namesake === 1)) ||
    (differsByPrefix(slug, target.slug) && !isInText) ||
    losesNumber(slug, target.slug) ||
    numbersDiffer(folders, target.folders) ||
    // Every post may have a `cover.png` of its own.
    (target.isFile && !signs.path && !target.isUnlinked) ||
    // Files with longer names stand beside one another, as `logo.png` and `logo-dark.png` do.
    (target.isFile && !signs.sameSlug && slug.length !== target.slug.length) ||
    insistsOnOther(slug, links, wordsOfNames(target)) ||
    isOtherEdition(editionMarks, editionMarksIn(target))
  );
}

function signsOf(lost: LostPage, target: Target, weightOf: WeightOf): Signs {
  const { slug, folders, steps, links, texts, fragments } = lost;
  const sameSlug = hasSameSlug(lost, target);
  target.trigrams ??= trigramsOf(target.slug);
  const spelling = spellingLikeness(lost.trigrams, target.trigrams);
  const shares = target.namesakes.map(({ text, share }) => (links.texts.has(text) ? share : 0));
  const names = [target.title, target.heading];
  return {
    slug: Math.max(likeness(slug, target.slug, weightOf), spelling ** 2),
    sameSlug: Number(sameSlug),
    folders: folders.length + target.folders.length === 0 ? 1 : likeness(folders, target.folders, weightOf),
    path: sameSlug ? pathLikeness(steps.slice(0, -1), target.steps.slice(0, -1)) : 0,
    respelt: Number(sameSlug && lettersOf(folders) === lettersOf(target.folders)),
    title: likest([slug], names, weightOf),
    text: likest(texts, [...names, target.slug], weightOf),
    namesake: Math.max(0, ...shares),
    renown: target.renown,
    fragment: fragments.filter((name) => hasAnchor(target, name)).length / (fragments.length || 1),
    heading: Number(lost.names.some((name) => hasAnchor(target, name))),
  };
}

/** 1 if the longer list of folders ends with the shorter, and half if it has them in their order. */
function pathLikeness(a: string[], b: string[]): number {
  const [part, whole] = a.length < b.length ? [a, b] : [b, a];
  if (whole.slice(-part.length).join("/") === part.join("/")) return 1;
  let found = 0;
  for (const step of whole) if (step === part[found]) found++;
  return found === part.length ? 0.5 : 0;
}
