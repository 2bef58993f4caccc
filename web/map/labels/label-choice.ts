import type { Emphasis } from "../scene/emphasis.ts";
import { type Mark, Satellite, type Scene } from "../scene/scene.ts";
import type { LabelStyle } from "./label.ts";

export const STYLES = {
  start: { font: { size: 14, weight: 700 }, widest: 140, quiet: false },
  edition: { font: { size: 12, weight: 700 }, widest: 128, quiet: false },
  major: { font: { size: 12.5, weight: 600 }, widest: 128, quiet: false },
  section: { font: { size: 11, weight: 500 }, widest: 120, quiet: false },
  quietSection: { font: { size: 11, weight: 500 }, widest: 120, quiet: true },
  page: { font: { size: 11, weight: 400 }, widest: 132, quiet: true },
} satisfies Record<string, LabelStyle>;

/** For an important label that found no room in its own style. */
export const COMPACT_STYLE: LabelStyle = { font: { size: 10, weight: 600 }, widest: 84, quiet: false };

/** A section with this share of the map is a major one. */
const MAJOR = { share: 0.06, leastPages: 4 };
/**
 * Single pages are labelled only from these scales on. Further out, their labels would seem to name sections.
 */
const LEAST_SCALE = { page: 1.35, pageAmongFew: 0.7, quiet: 4 };
const LARGE_SECTION = 150;
const FEW_MARKS = 160;
/** If no more than this many pages are broken, each is labelled at any scale. */
const FEW_FAULTS = 5;
/** If the map's top has no more sections than this, they come before larger ones that lie deeper. */
const FEW_CHAPTERS = 30;
/** A section is labelled once the square root of its size, times the scale, reaches this. */
const LEAST_SECTION_EXTENT = 1.25;
/** By rank, how many labels get each kind of effort, and how many are tried at all. */
const MOST = {
  farLeaders: 5,
  litWithLeader: 24,
  sectionsWithLeader: 10,
  sectionsOverStems: 24,
  attempts: 900,
};

/** What a label may resort to if there is no wholly clear place beside its mark. */
export interface Effort {
  overStems: boolean;
  /** The lengths of leader line to try, in pixels. */
  leaders: number[];
}

const EFFORTS = {
  least: { overStems: false, leaders: [] },
  some: { overStems: true, leaders: [] },
  much: { overStems: true, leaders: [12, 24, 40] },
  utmost: { overStems: true, leaders: [12, 24, 40, 60, 90, 130, 190] },
} satisfies Record<string, Effort>;

interface Candidate {
  mark: Mark;
  style: LabelStyle;
  effort: Effort;
}

/**
 * The marks that should get a label at this scale, in order: those that are lit, then the largest sections.
 */
export function chooseLabels(
  { marks }: Scene,
  nearby: Mark[],
  { lit, active }: Emphasis,
  scale: number,
  isInView: (mark: Mark) => boolean,
): Candidate[] {
  const isNear = scale >= (marks.length <= FEW_MARKS ? LEAST_SCALE.pageAmongFew : LEAST_SCALE.page);
  const faults = (marks.length > nearby.length ? [] : marks).filter(
    ({ shape, isQuiet }) => shape === "cross" && !isQuiet,
  );
  const rareFaults = new Set(faults.length <= FEW_FAULTS ? faults : []);
  const leastMajor = Math.max(MAJOR.leastPages, MAJOR.share * (marks[0]?.weight ?? 0));

  const topSections = marks[0]?.children.filter(isChapter) ?? [];
  const chapters = new Set(topSections.length <= FEW_CHAPTERS ? topSections : []);

  function weightOf(mark: Mark): number {
    if (!mark.parent) return Number.MAX_VALUE;
    if (mark.isFront) return marks.length + mark.size;
    if (rareFaults.has(mark)) return leastMajor;
    const weight = mark.weight + (mark.isQuiet ? 0 : mark.children.length / 2) + mark.r / 100;
    return chapters.has(mark) ? weight + leastMajor : weight;
  }
  function deserves(mark: Mark): boolean {
    if (mark.isFront) return true;
    if (mark.isElsewhere) return isNear;
    if (mark.shape === "ring" || (mark.isQuiet && !isSection(mark))) return scale >= LEAST_SCALE.quiet;
    if (mark.isQuiet && mark.parent?.isQuiet && scale < LEAST_SCALE.page) return false;
    if (isNear || !mark.parent || rareFaults.has(mark)) return true;
    return isSection(mark) && Math.sqrt(weightOf(mark)) * scale >= LEAST_SECTION_EXTENT;
  }
  function styleOf(mark: Mark): LabelStyle {
    if (!mark.parent) return STYLES.start;
    if (mark.isFront) return STYLES.edition;
    if (mark === active || (mark.weight >= leastMajor && mark.section !== null && !mark.isQuiet))
      return STYLES.major;
    if (mark.isQuiet && isSection(mark) && !lit?.has(mark)) return STYLES.quietSection;
    return isSection(mark) || lit?.has(mark) ? STYLES.section : STYLES.page;
  }
  function effortFor(mark: Mark, rank: number): Effort {
    if (mark === active || mark.isFront || (rank < MOST.farLeaders && lit?.has(mark))) return EFFORTS.utmost;
    if (lit?.has(mark)) return rank < MOST.litWithLeader ? EFFORTS.much : EFFORTS.some;
    if (mark.size >= leastMajor && mark.isQuiet && !mark.parent?.isQuiet) return EFFORTS.much;
    if (weightOf(mark) >= Math.min(leastMajor, LARGE_SECTION) || rank < MOST.sectionsWithLeader)
      return EFFORTS.much;
    return isNear || rank < MOST.sectionsOverStems ? EFFORTS.some : EFFORTS.least;
  }

  // A satellite would only repeat the name of its page.
  const isNamed = (mark: Mark): boolean =>
    (mark === active || !(mark instanceof Satellite)) && isInView(mark);
  const others = nearby.filter((mark) => deserves(mark) && !lit?.has(mark) && isInView(mark));
  others.sort((a, b) => weightOf(b) - weightOf(a));
  const chosen = [...[...(lit ?? [])].filter(isNamed), ...others].slice(0, MOST.attempts);
  return chosen.map((mark, rank) => ({ mark, style: styleOf(mark), effort: effortFor(mark, rank) }));
}

/** A page with only a few dead links below it is still a page. */
function isSection({ children, hidden }: Mark): boolean {
  return hidden !== null || children.length > FEW_FAULTS || children.some(({ shape }) => shape !== "cross");
}

function isChapter({ isQuiet, children }: Mark): boolean {
  return (
    !isQuiet && children.some(({ shape, isQuiet }) => !isQuiet && (shape === "dot" || shape === "junction"))
  );
}
