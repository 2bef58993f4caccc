import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { localBrowser } from "../../cli/io/browser/local-browser.ts";
import { diff } from "../../worker/model/changes/diff.ts";
import { useBrowser } from "../support/browser/browser.ts";
import { chromiumPath } from "../support/browser/chromium.ts";
import { cli } from "../support/cli.ts";
import { at, findingsOf, graphOf, paths } from "../support/crawl.ts";
import { file, serveSite } from "../support/site.ts";

process.env.SITELUME_BROWSER = chromiumPath();

const newPage = useBrowser();
const html = (body, head = "") =>
  `<!doctype html><html lang="en"><title>Title</title>${head}<main><h1>Heading</h1>${body}</main>`;
const rendered = (url, options) => graphOf(url, { render: "always", ...options }, { browser: localBrowser });
const FAINT = '<p style="color: #bbb">Faint text</p>';
const AXE_RULES = "contrast,wcag,axe-advice";

test("axe-core finds the elements that it finds when Playwright runs it", async () => {
  const site = await serveSite({
    "/": html(`${FAINT}<img src="/a.png"><ul><p>Stray</p></ul><h4></h4><div id="late"></div>
      <script>setTimeout(() => (late.innerHTML = '<button></button><span aria-checked="true">x</span>'), 200)</script>`),
    "/a.png": file("image/png"),
  });
  const page = await newPage();
  await page.goto(site.url);
  await page.locator("#late button").waitFor({ state: "attached" });
  await page.evaluate(readFileSync("node_modules/axe-core/axe.min.js", "utf8"));
  const { violations } = await page.evaluate("axe.run()");
  const expected = violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id} ${target}`));

  const { graph } = await rendered(site.url, { rules: AXE_RULES });
  const found = graph.findings.flatMap(({ kind, from }) =>
    from.map(({ text, selector }) => {
      const id = kind === "contrast" ? "color-contrast" : /\(([\w-]+)\): </.exec(text)[1];
      return `${id} ${selector}`;
    }),
  );
  expect(expected.length).toBeGreaterThan(5);
  expect(found.sort()).toEqual(expected.sort());
});

test("a fault that a rule about markup finds is not counted again for axe-core", async () => {
  const site = await serveSite({
    "/": html('<img src="/a.png"><ul><p>Stray</p></ul>'),
    "/a.png": file("image/png"),
  });
  const graph = await rendered(site.url, { rules: "image-alt,wcag" });
  expect(findingsOf(graph, "image-alt")[0].from).toHaveLength(1);
  expect(findingsOf(graph, "wcag")[0].from).toMatchObject([{ text: expect.stringContaining("(list)") }]);
});

test("axe-core runs on a sample of each template and says so, and a page that it passed over is not mended", async () => {
  const posts = [1, 2, 3, 4, 5].map((n) => `/posts/${n}`);
  const site = await serveSite({
    "/": html(posts.map((path) => `<p><a href="${path}">Post</a></p>`).join("")),
    ...Object.fromEntries(posts.map((path) => [path, html(FAINT + path)])),
  });
  const sample = await rendered(site.url, { rules: "contrast" });
  const all = await rendered(site.url, { rules: "contrast", axe: "always" });
  expect([sample, all].map((graph) => findingsOf(graph, "contrast").length)).toEqual([3, 5]);
  expect([sample, all].map(({ graph }) => graph.notes)).toEqual([
    [expect.stringContaining("axe-core checked 4 of 6 pages")],
    undefined,
  ]);
  expect(diff(all, sample)).toMatchObject({ mendedFindings: [], unknownFindings: [{}, {}] });
  expect(diff(sample, all).newFindings).toEqual([]);
});

test("what only scripts tell a search engine is found, and a page weighs what they load", async () => {
  const site = await serveSite({
    "/": html(`<a href="/plain">Plain</a><script>
      document.title = "Later";
      document.head.insertAdjacentHTML("beforeend", '<meta name="robots" content="noindex">');
      fetch("/data").then(() => document.body.insertAdjacentHTML("beforeend", '<a href="/made">Made</a>'));
      </script>`),
    "/data": file("application/json", " ".repeat(4_000_000)),
    "/plain": html("Plain"),
    "/made": html("Made"),
  });
  const graph = await rendered(site.url, { rules: "script-links,script-title,script-indexing,weight" });
  const places = (kind) => findingsOf(graph, kind).flatMap(({ from }) => from.map(({ text }) => text));
  expect(places("script-links")).toEqual([`${site.origin}/made`]);
  expect(places("script-title")).toEqual(["“Later”, but the server sends “Title”"]);
  expect(places("script-indexing")).toEqual(["Scripts add noindex"]);
  expect(paths(findingsOf(graph, "weight"))).toEqual(["/"]);
  expect(paths(graph.nodes.filter((node) => node.madeByScripts))).toEqual(["/"]);
});

test("thumbnails render every page, with its images", async () => {
  const red =
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="M0 0h1v1H0z" fill="red"/></svg>';
  const site = await serveSite({
    "/": '<!doctype html><a href="/gone"><img src="/red.svg" width="1200"></a>',
    "/red.svg": file("image/svg+xml", red),
  });
  const { stdout } = await cli(["map", site.url, "--thumbnails"]);
  const { nodes } = JSON.parse(stdout);
  const seen = await (await newPage()).evaluate(async (src) => {
    const image = Object.assign(new Image(), { src });
    await image.decode();
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const [red, green] = context.getImageData(160, 100, 1, 1).data;
    return [image.width, image.height, red > 240 && green < 20];
  }, nodes[0].thumbnail);
  expect(seen).toEqual([320, 200, true]);
  expect(at(nodes, "/gone").thumbnail).toBeUndefined();
  expect(await cli(["map", site.url, "--thumbnails", "--render", "never"])).toMatchObject({ code: 2 });
});
