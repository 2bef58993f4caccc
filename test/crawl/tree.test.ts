import fc from "fast-check";
import { parse } from "parse5";
import { describe, expect, test } from "vitest";
import { pageText } from "../../worker/crawl/analyse/page-text.ts";
import { scanPage } from "../../worker/crawl/parse/html/html-scan.ts";
import { readTree } from "../../worker/crawl/parse/html/tree.ts";
import { markupOf, select } from "../../worker/crawl/parse/select.ts";
import { numberElements } from "../../worker/crawl/render/selectors.ts";
import { descendants } from "../../worker/model/markup/elements.ts";
import { validPage } from "../support/valid-html.ts";

/** Either kind of tree as nested lists, without comments. */
function outline(node) {
  const tag = node.tag ?? node.tagName.toLowerCase();
  const attributes = node.attributes ?? node.attrs.map(({ name, value }) => [name.toLowerCase(), value]);
  const children = [];
  for (const child of node.children ?? (node.content ?? node).childNodes) {
    const text = child.text ?? child.value;
    if (child.tag ?? child.tagName) children.push(outline(child));
    else if (text && typeof children.at(-1) === "string") children.push(children.pop() + text);
    else if (text) children.push(text);
  }
  return [tag, Object.fromEntries(attributes), ...children];
}

function expectBrowsersTree(html) {
  const root = parse(html, { scriptingEnabled: false }).childNodes.find(({ tagName }) => tagName);
  expect(outline(readTree(html).root)).toEqual(outline(root));
}

describe("the tree is a browser's", () => {
  test("for valid HTML, whichever optional tags it omits", () => {
    fc.assert(fc.property(validPage, expectBrowsersTree), { seed: 23, numRuns: 1500 });
  });

  test.each([
    "<table><thead><tr><th>A<tbody><tr><td>1</table>",
    "<title>T</title>Text<body class=late><html lang=en>",
    "<head><meta charset=utf-8></head><link rel=icon><p>One</body></html>Two",
    "<p>One<div>Two</div></p></br>Three",
    "<div/>One<a href=1>Two<a href=2>Three",
    "<h1>One</h2>Two<h3>Three<h4>Four",
    "<div><table><td>One</div>Two</table>Three</div>",
    "<ul><li>One<ul></li><li>Two</ul></ul>",
    "<p>Cut in a tag</p ",
  ])("for %s", (html) => expectBrowsersTree(`<!doctype html>${html}`));
});

test("the tree and the streaming pass agree on a page's main text", () => {
  const shownLength = (node) => {
    if (!node.tag) return node.standing.isMainText ? node.text.replace(/\s/g, "").length : 0;
    if (/^(title|script|style|template|noscript)$/.test(node.tag)) return 0;
    return node.children.reduce((sum, child) => sum + shownLength(child), 0);
  };
  const property = fc.property(validPage, (page) => {
    // The streaming pass measures text as it is written.
    const html = page.replace(/&|<!\[CDATA\[.*?\]\]>/g, "");
    expect(shownLength(readTree(html).root)).toBe(scanPage(html).measures().textLength);
  });
  fc.assert(property, { seed: 23, numRuns: 500 });
});

test("elements and texts know their places in the source", () => {
  const html = "<title>T</title>\r\n<pre>\r\nOne</pre>\r\n<table><td>Two</table>";
  const { root, elements } = readTree(html);
  expect(elements.map(({ tag, line }) => `${tag} ${line}`)).toEqual(["title 1", "pre 2", "table 4", "td 4"]);
  const texts = descendants(root).filter(({ text }) => text?.trim());
  expect(texts.map(({ text, offset }) => html.substr(offset, text.length))).toEqual(["T", "One", "Two"]);
});

test("no text is lost to the limits of depth and size", () => {
  const deep = readTree(`${"<div>".repeat(600)}One<div>two<script>code()</script>`);
  expect([descendants(deep.root).filter(({ tag }) => tag === "div").length, deep.isCut]).toEqual([
    510,
    false,
  ]);
  expect(pageText(deep)).toBe("One two");

  const large = readTree(`${"<p>".repeat(90_000)}One<p>t<b>w</b>o<script>code()</script>`);
  expect([large.elements.length <= 80_000, large.isCut]).toEqual([true, true]);
  expect(pageText(large)).toBe("One two");
});

test("a repeated body adds nothing", () => {
  const { elements } = readTree(Array.from({ length: 20_000 }, (_, at) => `<body a${at}>`).join(""));
  expect(elements.map(({ attributes }) => Array.from(attributes, ([name]) => name))).toEqual([["a0"]]);
});

test("what scripts built is taken as it is, so that its selectors hold", () => {
  const html = "<html><head></head><body><p><div></div><div><table><tr></tr></table></div></p></body></html>";
  const { selectorAt } = numberElements(html);
  expect(selectorAt(8)).toBe("body > p > div:nth-of-type(2) > table > tr");
});

test.each([
  ["table > tbody > tr > td:last-child", ["<td>2</td>"]],
  ["A[HREF^='/']", ['<a href="/x" hidden>Go</a>']],
  ["td:has(> a) + td", ["<td>2</td>"]],
  [":root > head:empty", ["<head></head>"]],
  ["img", []],
])("the selector %s", async (selector, matches) => {
  const { root } = readTree(
    '<table><tr><td><A HREF="/x" hidden>Go</A><td>2</table><template><img></template>',
  );
  expect((await select(root, selector)).map(markupOf)).toEqual(matches);
});
