import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { pageBlocks } from "../../../worker/crawl/analyse/markdown/page-blocks.ts";
import { readTree } from "../../../worker/crawl/parse/html/tree.ts";
import { at, graphOf } from "../../support/crawl.ts";
import { serveSite } from "../../support/site.ts";

const markdownOf = (html) => pageBlocks(readTree(html), "http://a.test/docs/page").blocks.join("\n\n");
const prose = (topic) =>
  `A sentence about ${topic} that is long enough for anyone to take it for real prose.`;

describe("a page's Markdown", () => {
  test.each([
    [
      "<h2>Title<a href='#t'>¶</a></h2><p>Some <b>bold</b> <code>a_b</code>",
      "## Title\n\nSome **bold** `a_b`",
    ],
    ["<p><a href='../x?a=1'>Up</a> <a href='javascript:go()'>Go</a>", "[Up](http://a.test/x?a=1) Go"],
    [
      "<base href='/v2/'><p><img src='a.png' alt='Plan'><img src='b.png'>",
      "![Plan](http://a.test/v2/a.png)![](http://a.test/v2/b.png)",
    ],
    ["<p><del>£20</del> <ins>£18</ins>", "~~£20~~ £18"],
    [
      "<a href='/a'><img src='a.png'><h2>Tea</h2></a>",
      "[![](http://a.test/docs/a.png)](http://a.test/a)\n\n## [Tea](http://a.test/a)",
    ],
    ["<ol start=3><li>One<ul><li>Inner</ul><li>Two</ol>", "3. One\n   - Inner\n4. Two"],
    [
      "<div class='highlight-python'><pre>if a:\n    b &lt; c</pre></div>",
      "```python\nif a:\n    b < c\n```",
    ],
    ["<pre><code class='language-md'>```\nx</code></pre>", "````md\n```\nx\n````"],
    ["<table><tr><th>A<th>B<tr><td colspan=2>x|y</table>", "| A | B |\n| --- | --- |\n| x\\|y |  |"],
    ["<p>&lt;script&gt;go()&lt;/script&gt; \u001b[2J", "\\<script>go()\\</script> \\[2J"],
  ])("of %s", (html, markdown) => {
    expect(markdownOf(html)).toBe(markdown);
  });

  test.each(["main", "div"])("leaves out what stands around its %s", (tag) => {
    const markdown = markdownOf(`<header><a href="/">Logo</a></header><nav><a href="/a">Menu</a></nav>
      <div class="cookie-banner">${prose("cookies")}</div>
      <${tag}><h1>Tea</h1><p>${prose("tea")}</p></${tag}><div class="share"><a href="/s">Share</a></div>
      <footer>${prose("the law")}</footer>`);
    expect(markdown).toBe(`# Tea\n\n${prose("tea")}`);
  });

  test("keeps the title and subtitle that stand apart from the text", () => {
    const text = `<div><h1>Part</h1>${`<p>${prose("tea")}`.repeat(20)}</div>`;
    const markdown = markdownOf(`<main><div><h1>Tea</h1><p>A guide</p></div>${text}</main>`);
    expect(markdown).toMatch(/^# Tea\n\nA guide\n\n# Part/);
  });

  test("is made of any soup of tags, however deep", () => {
    const tags = "p ul li table tr td pre a h1 main nav code blockquote".split(" ");
    const piece = fc.constantFrom(...tags.flatMap((tag) => [`<${tag}>`, `</${tag}>`]), "word ", "&lt;i ");
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 60 }), (pieces) => {
        expect(markdownOf(pieces.join(""))).not.toMatch(/<(p|ul|li|table|td|pre|a|nav)>/);
      }),
    );
    expect(markdownOf(`${"<div>".repeat(4000)}Deep`)).toBe("Deep");
  });
});

test("a block on most pages is the template, and a copy has no text", async () => {
  const names = ["a", "b", "c", "d"];
  const article = (name) =>
    `<main><h1>${name}</h1><p>${prose(name).repeat(6)}<p>${prose("free shipping")}</main>`;
  const site = await serveSite({
    "/": [...names, "a?print"].map((name) => `<a href="/${name}">${name}</a>`).join(" "),
    ...Object.fromEntries(names.map((name) => [`/${name}`, article(name)])),
    "/a?print": article("a"),
  });
  const { nodes } = await graphOf(site.url, { content: "markdown" });
  expect(at(nodes, "/b").markdown).toBe(`# b\n\n${prose("b").repeat(6)}`);
  expect(at(nodes, "/a?print")).not.toHaveProperty("markdown");
});

test("what most pages repeat amid their own text stays, and so does each page's own image", async () => {
  const names = ["a", "b", "c", "d"];
  const cake = (name) =>
    `<main><h1>${name}</h1><p>${prose("nuts")}<p>${prose(name).repeat(6)}<p><img src=/${name}.png>`;
  const site = await serveSite({
    "/": names.map((name) => `<a href="/${name}">${name}</a>`).join(" "),
    ...Object.fromEntries(names.map((name) => [`/${name}`, cake(name)])),
  });
  const { markdown } = at((await graphOf(site.url, { content: "markdown" })).nodes, "/b");
  expect(markdown).toContain(prose("nuts"));
  expect(markdown).toContain("/b.png)");
});

test("a page has the same text however far the crawl goes on", async () => {
  const numbers = Array.from({ length: 130 }, (_, number) => number);
  const page = (number) => `<main><h1>${number}</h1><p>${prose(number)}<p>${number >= 40 ? prose("us") : ""}`;
  const site = await serveSite({
    "/": numbers.map((number) => `<a href="/${number}">${number}</a>`).join(" "),
    ...Object.fromEntries(numbers.map((number) => [`/${number}`, page(number)])),
  });
  const textOf = async (maxPages) =>
    at((await graphOf(site.url, { content: "markdown", maxPages })).nodes, "/45").markdown;
  expect(await textOf(200)).toBe(await textOf(60));
});

test("fields take texts and attributes, and whatever is cut is marked", async () => {
  const site = await serveSite({
    "/": `<meta property="og:title" content="Tea"><i>1</i><i>2</i><pre>a\n  b</pre>${`<p>${prose("it")}`.repeat(9000)}`,
  });
  const field = ["og=meta[property='og:title']@content", "n=i", "code=pre", "none=u", "all=p"];
  const [node] = (await graphOf(site.url, { field, content: "markdown" })).nodes;
  expect(node.fields).toMatchObject({ og: ["Tea"], n: ["1", "2"], code: ["a\n  b"], none: [] });
  expect(node.cut).toEqual(["fields.all", "markdown"]);
  expect(node.markdown).toMatch(/\*Truncated: [^*]+\*$/);
});
