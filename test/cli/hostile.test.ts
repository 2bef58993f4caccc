import { SaxesParser } from "saxes";
import { afterAll, beforeAll, expect, it } from "vitest";
import { cli } from "../support/cli.ts";
import { page, startSite } from "../support/site.ts";

const TEXT = `=1+1 <img src=x> </script> ]]> "; [a](b) \u001b[2J\u009b\u0007\n::error::x`;
const escaped = TEXT.replaceAll("<", "&lt;").replaceAll('"', "&quot;");

/** Some formats print only addresses. One that is no URL is printed as written, and a working one keeps its `&`. */
const HREFS = [`/gone?${escaped}`, `/#${escaped}`, `http://[${escaped}`, `/fine&amp;x;?${escaped}`];

let site: Awaited<ReturnType<typeof startSite>>;
beforeAll(async () => {
  const links = HREFS.map((href) => `<a href="${href}">${escaped}</a>`).join("");
  site = await startSite({
    "/": `<title>${escaped}</title>${links}`,
    "*": ({ url }) => (url.startsWith("/fine") ? page("Fine") : { status: 404 }),
  });
});
afterAll(() => site.close());

const isXml = (output) => new SaxesParser().write(output).close();
const isNdjson = (output) => {
  for (const line of output.trim().split("\n")) JSON.parse(line);
};
const lacks = (pattern) => (output) => expect(output).not.toMatch(pattern);
const hasNoTag = lacks(/<img src=x/);
const hasNoFormula = lacks(/(^|,)"?=1/m);
const hasNoMarkup = (output) => lacks(/(?<!\\)<img|(?<!\\)\]\(b\)/)(output.replace(/`.*?`/g, ""));

// How the text looks in each kind of output. A row that does not show it would prove nothing.
const AS_TEXT = '=1+1 <img src=x> </script> ]]> "; [a](b) [2J ::error::x';
const IN_QUOTES = String.raw`=1+1 <img src=x> </script> ]]> \"; [a](b) [2J ::error::x`;
const IN_CSV = `"'=1+1 <img src=x> </script> ]]> ""; [a](b) [2J ::error::x"`;
const IN_XML = "=1+1 &lt;img src=x&gt; &lt;/script&gt; ]]&gt; &quot;; [a](b) [2J ::error::x";
const IN_MARKDOWN = String.raw`=1+1 \<img src=x\> \</script\> \]\]\> "; \[a\](b) \[2J ::error::x`;
const IN_SCRIPT = IN_QUOTES.replaceAll("<", "\\u003c");
const IN_SITEMAP = "/fine&amp;x;?=1+1%20%3Cimg%20src=x%3E%20%3C/script%3E%20]]%3E%20%22;";

it.each([
  ["check", "text", AS_TEXT, []],
  ["check", "plain", AS_TEXT, []],
  ["check", "json", IN_QUOTES, [JSON.parse]],
  ["check", "csv", IN_CSV, [hasNoFormula]],
  ["check", "junit", IN_XML, [isXml, hasNoTag]],
  ["check", "github", AS_TEXT, []],
  ["check", "markdown", IN_MARKDOWN, [hasNoMarkup]],
  ["map", "json", IN_QUOTES, [JSON.parse]],
  ["map", "ndjson", IN_QUOTES, [isNdjson]],
  ["map", "csv", IN_CSV, [hasNoFormula]],
  ["map", "dot", IN_QUOTES, [lacks(/> "; \[a/)]],
  ["map", "graphml", IN_XML, [isXml, hasNoTag]],
  ["map", "sitemap", IN_SITEMAP, [isXml, hasNoTag]],
  ["map", "svg", IN_XML, [isXml, hasNoTag]],
  ["map", "html", IN_SCRIPT, [hasNoTag]],
])("a site's text stays text in %s --format %s", async (command, format, shown, assertions) => {
  const { code, stdout, stderr } = await cli([command, site.url, "--format", format]);
  expect(code).toBe(command === "check" ? 1 : 0);
  expect(stdout).toContain(shown);
  lacks(/[^\P{Cc}\t\r\n]|^\s*::error::x/mu)(stdout + stderr);
  for (const assertion of assertions) assertion(stdout);
});
