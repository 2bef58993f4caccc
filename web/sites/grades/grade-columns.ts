import type { Grades } from "../../../worker/model/grades/grade.ts";
import { CATEGORIES } from "../../../worker/model/rules/category.ts";
import { CATEGORY_LABELS, formatGrade, toneOf } from "../../grades/words.ts";
import type { TableColumn } from "../../ui/lists/columns.ts";

/** A column for each category. Good grades are grey, so that the poor ones stand out. */
function gradeColumns<Row>(gradesOf: (row: Row) => Grades, keyPrefix = ""): TableColumn<Row>[] {
  return CATEGORIES.map((category) => ({
    key: keyPrefix + category,
    label: CATEGORY_LABELS[category],
    class: "middle hide-tablet",
    text: (row) => formatGrade(gradesOf(row)[category]),
    tone(row) {
      const tone = toneOf(gradesOf(row)[category]);
      return tone === "ok" ? "quiet" : tone;
    },
  }));
}

export const GRADE_COLUMNS = gradeColumns<{ grades: Grades }>(({ grades }) => grades);

/** These go beside a normalised score. */
export const NORMALISED_COLUMNS = gradeColumns<{ normalisedGrades: Grades }>(
  ({ normalisedGrades }) => normalisedGrades,
  "normalised.",
);
