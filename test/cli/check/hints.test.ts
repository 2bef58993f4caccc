import { expect, test } from "vitest";
import { cli, folder } from "../../support/cli.ts";
import { page } from "../../support/site.ts";

async function findingsIn(files) {
  const { stdout } = await cli(["check", folder(files), "--verify", "internal", "--format", "json"]);
  return JSON.parse(stdout).graph.findings.map(({ kind, severity, url, urls }) =>
    [kind, severity, new URL(url).pathname, urls?.length].join(" ").trim(),
  );
}

test("a bundler's chunks are one hint, and other files that nothing names have their own", async () => {
  const names = ["a/1.js", "a/2.js", "a/2.js.LICENSE.txt", "b/3.css", "data/4.json", "old.png"];
  const files = { "index.html": page("Home"), ...Object.fromEntries(names.map((name) => [name, ""])) };
  expect(await findingsIn(files)).toEqual(["orphan info /a/1.js 5", "orphan info /old.png"]);
});

test("an error page's link to its own address is a hint, and its other dead links are errors", async () => {
  const files = { "index.html": page("Home", "/issues/404"), "404.html": page("Lost", "/de/404/", "/gone") };
  expect(await findingsIn(files)).toEqual([
    "broken error /issues/404",
    "broken error /gone",
    "broken info /de/404/",
  ]);
});
