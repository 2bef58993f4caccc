import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { HEALTH_PROFILES } from "../../../worker/model/grades/profiles.ts";
import { severityOf } from "../../../worker/model/rules/rule.ts";
import { RULES } from "../../../worker/model/rules/table.ts";

function rowsUnder(page, heading) {
  const manual = readFileSync(new URL(`../../../docs/${page}`, import.meta.url), "utf8");
  const [section] = manual.split(`\n## ${heading}\n`)[1].split("\n## ");
  const rows = section.split("\n").filter((line) => line.startsWith("| `"));
  return rows.map((row) =>
    row
      .replaceAll("`", "")
      .split("|")
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
}

test("the manual lists every rule as the table has it", () => {
  const expected = RULES.map((rule) => {
    const { id, category, byDefault, points = "", harm } = rule;
    return [id, category, severityOf(rule), byDefault ? "yes" : "", `${points}${harm ? "\\*" : ""}`];
  });
  expect(rowsUnder("rules.md", "The table").map((cells) => cells.slice(0, 5))).toEqual(expected);
});

test("the manual gives every profile's settings", () => {
  const columns = Object.values(HEALTH_PROFILES).map(({ weights, thresholds, ignore }) => ({
    ...weights,
    ...thresholds,
    ignore: ignore.join(", ") || "none",
  }));
  const expected = Object.keys(columns[0]).map((name) => [
    name,
    ...columns.map((column) => String(column[name])),
  ]);
  expect(rowsUnder("grades.md", "Profiles")).toEqual(expected);
});
