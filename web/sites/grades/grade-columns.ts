import type { Grades } from "../../../worker/model/grades/grade.ts";
import { CATEGORIES } from "../../../worker/model/rules/category.ts";
import type { TableColumn } from "../../ui/lists/columns.ts";
import { CATEGORY_LABELS, formatGrade, toneOf } from "../words.ts";

/** A column for each category. Good grades are grey, so that the poor ones stand out. */
export const GRADE_COLUMNS: TableColumn<{ grades: Grades }>[] = CATEGORIES.map((category) => ({
  key: category,
  label: CATEGORY_LABELS[category],
  class: "middle hide-tablet",
  text: ({ grades }) => formatGrade(grades[category]),
  tone: ({ grades }) => (toneOf(grades[category]) === "ok" ? "quiet" : toneOf(grades[category])),
}));
