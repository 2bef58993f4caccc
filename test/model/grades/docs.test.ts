import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { HEALTH_PROFILES } from "../../../worker/model/grades/profiles.ts";
import { GRADED_RULES } from "../../../worker/model/rules/table.ts";

const manual = readFileSync(new URL("../../../docs/grades.md", import.meta.url), "utf8");

function rowsUnder(heading) {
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

test("the manual lists every check with its category and points", () => {
  const expected = GRADED_RULES.map(({ id, category, points, harm }) => [
    id,
    category,
    `${points}${harm ? "*" : ""}`,
  ]);
  expect(rowsUnder("Checks").map((cells) => cells.slice(0, 3).map((cell) => cell.replace("\\", "")))).toEqual(
    expected,
  );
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
  expect(rowsUnder("Profiles")).toEqual(expected);
});
