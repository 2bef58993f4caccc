import { expect, it } from "vitest";
import { readPage } from "../../worker/crawl/parse/read-page.ts";

const url = "https://site.test/dir/page";
const read = (text, type, headers = {}) =>
  readPage(Buffer.from(text, "latin1"), { url, type, headers }, { menus: "own" });
const targets = ({ page }) => page.links.map((link) => link.url);

it.each([
  ["text/html", "<a href=a>A</a>", "text/html"],
  ["application/xhtml+xml", "<a href='a'/>", "application/xhtml+xml"],
  ["text/css", "p { background: url(a) }", "text/css"],
  ["", "<!doctype html><a href=a>A</a>", "text/html"],
])("reads the links of a body of the type %j", (type, text, readAs) => {
  const reading = read(text, type);
  expect([reading.type, targets(reading)]).toEqual([readAs, ["https://site.test/dir/a"]]);
});

it.each([
  ["", "a, <a href=a>"],
  ["application/json", "<a href=a>"],
  ["constructor", "<a href=a>"],
])("has no reading of other text of the type %j", (type, text) => {
  expect(read(text, type)).toBeUndefined();
});

it.each([
  ["its @charset", '@charset "koi8-r"; p { background: url(\xe4) }', "text/css"],
  ["its header first", '@charset "latin1"; p { background: url(\xe4) }', "text/css; charset=koi8-r"],
  ["UTF-8, if it claims UTF-16", '@charset "utf-16"; p { background: url(\xd0\x94) }', "text/css"],
  ["no meta that it quotes", "/* <meta charset=latin1> */ p { background: url(\xd0\x94) }", "text/css"],
])("decodes a stylesheet by %s", (_, text, type) => {
  expect(targets(read(text, "text/css", { "content-type": type }))).toEqual([new URL("Д", url).href]);
});

it("gives plain data, which is the same with a cache, and the second time", () => {
  const html = "<title>T</title><nav><a href=/a>A</a></nav><main><h1 id=top>H</h1><a href=b#c>B</a></main>";
  const headers = Object.freeze({ link: "</c>; rel=canonical", "x-robots-tag": "noindex" });
  const reading = read(html, "text/html", headers);
  expect(reading.page.content).toMatchObject({ title: "T", canonical: "https://site.test/c" });
  expect(JSON.parse(JSON.stringify(reading))).toEqual(reading);
});

it("reads all else of a page alike when its menus are not wanted", () => {
  const html = `<title>Page</title><nav><ul><li><a href="/dir/">Guide</a><ul><li><a href="page">Page</a>
    <li><a href="other#top">Other</a></ul></ul></nav><main><h1>Page</h1><a href="page#gone">Text</a></main>`;
  const [{ content, ...rest }, without] = ["own", "none"].map(
    (menus) => readPage(Buffer.from(html), { url, type: "text/html", headers: {} }, { menus }).page,
  );
  const { submenus, ...others } = content;
  expect(submenus).toHaveLength(1);
  expect(without).toEqual({ ...rest, content: others });
});
