import { SaxesParser } from "saxes";
import { afterAll, beforeAll, expect, it } from "vitest";
import { cli } from "../support/cli.ts";
import { startSite } from "../support/site.ts";

const TEXT = `=1+1 <img src=x> </script> ]]> "; [a](b) \u001b[2J\u009b\u0007\n::error::x`;
const escaped = TEXT.replaceAll("<", "&lt;").replaceAll('"', "&quot;");

let site: Awaited<ReturnType<typeof startSite>>;
beforeAll(async () => {
  const links = `<a href="/gone?${escaped}">${escaped}</a><a href="/#${escaped}">${escaped}</a>`;
  site = await startSite({ "/": `<title>${escaped}</title>${links}` });
});
afterAll(() => site.close());

const isXml = (output) => new SaxesParser().write(output).close();
const lacks = (pattern) => (output) => expect(output).not.toMatch(pattern);
const hasNoTag = lacks(/<img src=x/);
const hasNoFormula = lacks(/(^|,)"?=1/m);

it.each([
  ["check", "text", []],
  ["check", "plain", []],
  ["check", "json", [JSON.parse]],
  ["check", "csv", [hasNoFormula]],
  ["check", "junit", [isXml, hasNoTag]],
  ["check", "github", []],
  ["check", "markdown", [(output) => lacks(/(?<!\\)<img|(?<!\\)\]\(b\)/)(output.replace(/`.*?`/g, ""))]],
  ["map", "json", [JSON.parse]],
  [
    "map",
    "ndjson",
    [
      (output) =>
        output
          .trim()
          .split("\n")
          .map((line) => JSON.parse(line)),
    ],
  ],
  ["map", "csv", [hasNoFormula]],
  ["map", "dot", [lacks(/> "; \[a/)]],
  ["map", "graphml", [isXml, hasNoTag]],
  ["map", "sitemap", [isXml, hasNoTag]],
  ["map", "svg", [isXml, hasNoTag]],
  ["map", "html", [hasNoTag]],
])("a site's text stays text in %s --format %s", async (command, format, assertions) => {
  const { code, stdout, stderr } = await cli([command, site.url, "--format", format]);
  expect([code, stdout.length > 0]).toEqual([command === "check" ? 1 : 0, true]);
  lacks(/[^\P{Cc}\t\r\n]|^\s*::error::x/mu)(stdout + stderr);
  for (const assertion of assertions) assertion(stdout);
});
