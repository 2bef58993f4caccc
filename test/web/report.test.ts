import fc from "fast-check";
import { parseFragment } from "parse5";
import { expect, test } from "vitest";
import { html, linkTo } from "../../web/explorer/report/html.ts";
import { MOST_MARKS, pictureOf } from "../../web/explorer/report/picture.ts";
import { reportHtml } from "../../web/explorer/report/report.ts";
import { sameThreadRunner } from "../../web/layout/runner.ts";
import { toGraph } from "../../worker/model/graph/graph.ts";
import { projectLazily } from "../../worker/model/graph/project.ts";
import { DEFAULT_YARDSTICK, siteGradesOf } from "../../worker/model/reports/audit/site-grades.ts";
import { atOnce } from "../../worker/model/work.ts";
import { graphOf, manual } from "../support/graphs/site-shapes.ts";
import { fullPage, graded, linksTo } from "../support/health.ts";

/** The text of a site's report, with a space for each tag. */
async function reportOn(routes, options) {
  const { run } = await graded(routes, { options });
  const grades = atOnce(siteGradesOf(run, DEFAULT_YARDSTICK));
  const markup = await reportHtml(toGraph(projectLazily(run)), grades, sameThreadRunner());
  return markup.replace(/<(style|svg).*?<\/\1>|<[^>]*>/gs, " ").replace(/\s+/g, " ");
}

test("any text stays one text, in an element and in an attribute", () => {
  const piece = fc.constantFrom("<", ">", '"', "'", "&", "&lt;", "</p>", "<!--", "<script>", " ", "é", "a");
  fc.assert(
    fc.property(fc.string({ unit: piece, minLength: 1 }), (text) => {
      expect(parseFragment(html`<p title="${text}">${[text]}</p>`.markup).childNodes).toMatchObject([
        { attrs: [{ name: "title", value: text }], childNodes: [{ value: text }] },
      ]);
    }),
    { seed: 1 },
  );
});

test("only an address on the web becomes a link", () => {
  expect(linkTo("javascript:alert(1)", "https://site.test/").markup).toBe("javascript:alert(1)");
  expect(linkTo("https://site.test/caf%C3%A9", "https://site.test/").markup).toBe(
    '<a href="https://site.test/caf%C3%A9">/café</a>',
  );
});

const paths = ["/a", "/b", "/c", "/d", "/e", "/f"];
const SITE = {
  "/": fullPage("Home of the firm", linksTo(...paths)),
  ...Object.fromEntries(
    paths.map((path, at) => {
      const page = fullPage(`${path} of the firm`, `${linksTo("/gone")}<img src="data:,logo">`);
      return [path, at < 2 ? page.replace(/<title>[^<]*/, "<title>One title for two") : page];
    }),
  ),
};

test("the report leads with what costs the score most, and gives each check by its causes", async () => {
  const text = await reportOn(SITE);
  const first = /What to mend first (.*?) Links \d+ /.exec(text)[1];
  expect(first).toMatch(/^Broken links and resources .* Start with \/gone ?, on 6 pages/);
  const gains = Array.from(first.matchAll(/\+([\d.]+) to the score/g), ([, gain]) => Number(gain));
  expect(gains).toEqual(gains.toSorted((a, b) => b - a));
  expect(gains.length).toBeGreaterThan(2);
  expect(text).toMatch(/&lt;img src=&quot;data:,logo&quot;&gt; 6 pages · \+[\d.]+ \/a line 1/);
  expect(text).toContain("&quot;One title for two&quot; 2 pages /a line 1 /b line 1");
  expect(text).toContain("So 100 does not mean accessible.");
  expect(text).not.toContain("that part only");
});

test("a dead link comes with the page that it may mean", async () => {
  const text = await reportOn({
    "/": fullPage(
      "Home of the firm",
      '<a href="/Opening-Hours">Opening hours</a> <a href="/opening-hours">Visit</a>',
    ),
    "/opening-hours": fullPage("Opening hours"),
  });
  expect(text).toMatch(/\/Opening-Hours 404 Not Found\. (Link to|It may mean) \/opening-hours/);
});

test("the report of a crawl that was cut short says so, and one without a score claims nothing", async () => {
  expect(await reportOn(SITE, { maxPages: 2 })).toMatch(/Stopped at the limit of 2 pages.*that part only/);
  const shell = '<title>App</title><div id="root"></div><script src="/app.js"></script>';
  const text = await reportOn({ "/": shell, "/app.js": "" }, { render: "never" });
  expect(text).toContain("too little to go on for a score");
  expect(text).not.toMatch(/Nothing to mend|Looked for/);
});

test("the map of a large site is folded until it can be read", async () => {
  const graph = graphOf(manual(6000));
  const dots = (await pictureOf(graph, [], sameThreadRunner())).match(/<circle data-url/g).length;
  expect(graph.nodes.length).toBeGreaterThan(MOST_MARKS);
  expect(dots).toBeLessThan(MOST_MARKS);
  expect(dots).toBeGreaterThan(100);
});
