import { BANDS, bandOf } from "../../grades/words.ts";
import { AMBER, type Colouring, GREEN, GREY, RED } from "./encodings.ts";

const COLOURS = { ok: GREEN, warning: AMBER, error: RED };

/** Colours pages by their grades, which are indexed by node id. */
export function gradeColouring(title: string, grades: (number | null)[]): Colouring {
  const bands = BANDS.map(({ label, tone }) => ({ label, ...COLOURS[tone] }));
  return {
    title,
    classes: [...bands, { label: "Nothing to go on", ...GREY }],
    classOf(id) {
      const grade = grades[id] ?? null;
      return grade === null ? bands.length : bandOf(grade);
    },
  };
}
