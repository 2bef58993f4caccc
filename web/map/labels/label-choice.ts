import type { Emphasis } from "../scene/emphasis.ts";
import type { Mark, Scene } from "../scene/scene.ts";
import type { Font } from "./font.ts";

export interface LabelStyle {
  font: Font;
  widest: number;
  quiet: boolean;
}

const STYLES = {
  start: { font: { size: 14, weight: 700 }, widest: 140, quiet: false },
  major: { font: { size: 12.5, weight: 600 }, widest: 128, quiet: false },
  section: { font: { size: 11, weight: 500 }, widest: 120, quiet: false },
  page: { font: { size: 11, weight: 400 }, widest: 132, quiet: true },
} satisfies Record<string, LabelStyle>;

/** For an important label that found no room in its own style. */
export const COMPACT_STYLE: LabelStyle = { font: { size: 10, weight: 600 }, widest: 84, quiet: false };

/** A section with this share of the map is a major one. */
const MAJOR = { share: 0.06, leastPages: 4 };
/** Further out than these scales, the names of single pages would be accepted for those of sections. */
const LEAST_SCALE = { page: 1.35, pageAmongFew: 0.7, unvisited: 4 };
const LARGE_SECTION = 150;
const FEW_MARKS = 160;
const FEW_FAULTS = 5;
/** A section is named once the root of its page count, times the scale, is this much. */
const LEAST_SECTION_EXTENT = 1.25;
const MOST = {
  farLeaders: 5,
  litWithLeader: 24,
  sectionsWithLeader: 10,
  sectionsOverStems: 24,
  attempts: 900,
};

/** How far a label goes for a place, if none is wholly clear. */
export interface Effort {
  overStems: boolean;
  /** The distances, in pixels, at which it may stand off on a leader line. */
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

/** What deserves a label at this scale, most deserving first: what is lit, then the largest sections. */
export function chooseLabels(
  { marks }: Scene,
  { lit, active }: Emphasis,
  scale: number,
  isInView: (mark: Mark) => boolean,
): Candidate[] {
  const isNear = scale >= (marks.length <= FEW_MARKS ? LEAST_SCALE.pageAmongFew : LEAST_SCALE.page);
  const faults = marks.filter(({ shape }) => shape === "cross");
  const rareFaults = new Set(faults.length <= FEW_FAULTS ? faults : []);
  const leastMajor = Math.max(MAJOR.leastPages, MAJOR.share * (marks[0]?.size ?? 0));

  function weightOf(mark: Mark): number {
    if (!mark.parent) return Number.MAX_VALUE;
    if (rareFaults.has(mark)) return leastMajor;
    return mark.size + mark.children.length / 2 + mark.r / 100;
  }
  function deserves(mark: Mark): boolean {
    if (mark.shape === "ring") return scale >= LEAST_SCALE.unvisited;
    if (isNear || !mark.parent || rareFaults.has(mark)) return true;
    return isSection(mark) && Math.sqrt(weightOf(mark)) * scale >= LEAST_SECTION_EXTENT;
  }
  function styleOf(mark: Mark): LabelStyle {
    if (!mark.parent) return STYLES.start;
    if (mark === active || (mark.size >= leastMajor && mark.id !== null)) return STYLES.major;
    return isSection(mark) || lit?.has(mark) ? STYLES.section : STYLES.page;
  }
  function effortFor(mark: Mark, rank: number): Effort {
    if (mark === active || (rank < MOST.farLeaders && lit?.has(mark))) return EFFORTS.utmost;
    if (lit?.has(mark)) return rank < MOST.litWithLeader ? EFFORTS.much : EFFORTS.some;
    if (weightOf(mark) >= Math.min(leastMajor, LARGE_SECTION) || rank < MOST.sectionsWithLeader)
      return EFFORTS.much;
    return isNear || rank < MOST.sectionsOverStems ? EFFORTS.some : EFFORTS.least;
  }

  const others = marks.filter((mark) => deserves(mark) && !lit?.has(mark) && isInView(mark));
  others.sort((a, b) => weightOf(b) - weightOf(a));
  const chosen = [...[...(lit ?? [])].filter(isInView), ...others].slice(0, MOST.attempts);
  return chosen.map((mark, rank) => ({ mark, style: styleOf(mark), effort: effortFor(mark, rank) }));
}

function isSection({ children, size }: Mark): boolean {
  return children.length > 0 || size > 1;
}
