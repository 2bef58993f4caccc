import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { describe, expect, test } from "vitest";
import { scanPage } from "../../worker/crawl/parse/html/html-scan.ts";
import { markdownOutlineOf } from "../../worker/crawl/parse/markdown/outline.ts";
import { renderMarkdown } from "../../worker/crawl/parse/markdown/render.ts";

const hrefsIn = (text: string, isMdx = false): string[] =>
  markdownOutlineOf(text, isMdx).links.map(({ href }) => href);
const anchorsIn = (text: string, isMdx = false): string[] =>
  scanPage(renderMarkdown(text, isMdx).html).anchors;

describe("the place of a destination", () => {
  // The true place is marked with « and », and the same address stands beside it as a decoy.
  const addresses = fc.constantFrom(
    "a.md",
    "文档/说明.md#安装",
    "😀.png",
    "a%20b.md?x=1&amp;y=2",
    "x\\|y.md",
  );
  const forms = fc.constantFrom(
    "[@](«@»)",
    '`[@](@)` [two\nlines](\n\t«@»\n"@")',
    "[*a* `]`](<«@»> '@')",
    "[![@](«@»)](«@»)",
    "<«https://a.test/@»>",
    "(see «https://a.test/@»).",
    '<a title="@" href="«@»">@</a>',
    "<img alt='@'\n  src='«@»' srcset=\"«@» 1x, «@» 2x\">",
  );
  const phrases = fc.tuple(forms, addresses).map(([form, address]) => form.replaceAll("@", address));
  const oneLine = (text: string): string => text.replaceAll("\n", " ");
  const leaves = fc.oneof(
    fc.array(phrases, { minLength: 1, maxLength: 3 }).map((some) => `Text ${some.join(" and\n   ")}  `),
    phrases.map((phrase) => `## ${oneLine(phrase)} ##`),
    phrases.map((phrase) => `Title ${phrase}\n===`),
    fc
      .tuple(phrases, phrases)
      .map(([a, b]) => `| - | ${oneLine(a)} |\n|-|-|\n\\| ${oneLine(a)}|${oneLine(b)}`),
    addresses.map((address) => `<div>\n\t<a href=«${address}»>${address}</a>\n</div>`),
    fc.constant("```\n[a](a.md)\n```"),
  );
  const nest = (first: string, rest: string) => (text: string) => first + text.replaceAll("\n", `\n${rest}`);
  const containers = fc.constantFrom(
    nest("> ", "> "),
    nest("- ", "  "),
    nest("10. ", "    "),
    nest("[^note]: ", "    "),
  );
  const blocks = fc
    .tuple(leaves, fc.array(containers, { maxLength: 3 }))
    .map(([leaf, around]) => around.reduce((text, wrap) => wrap(`Lead\n\n${text}`), leaf));
  const definition = containers.map((wrap) => `[use][R]\n\n${wrap("Lead\n\n[r]:\n  <«r.md»> 'r.md'")}`);
  const documents = fc
    .tuple(
      fc.constantFrom("", "\uFEFF", "---\ntitle: '[a](a.md)'\n---\n"),
      fc.array(blocks, { maxLength: 4 }),
      definition,
      fc.constantFrom("\n", "\r\n", "\r"),
    )
    .map(([head, body, last, ending]) =>
      (head + [...body, last].join("\n\n***\n\n")).replaceAll("\n", ending),
    );

  test("is exact in quotes, lists, footnotes, tables, headings and HTML, with any line endings", () => {
    const isExact = (marked: string): void => {
      const text = marked.replace(/[«»]/g, "");
      const expected = Array.from(marked.matchAll(/«(.*?)»/g), ({ index, 1: written = "" }, count) => {
        const start = index - 2 * count;
        const line = text.slice(0, start).split(/\r\n|\r|\n/).length;
        return { written, start, end: start + written.length, line };
      });
      expect(markdownOutlineOf(text).links.sort((a, b) => a.start - b.start)).toMatchObject(expected);
    };
    fc.assert(fc.property(documents, isExact), { seed: 27, numRuns: 400 });
  });

  test("holds what markdown-it takes for the link, however the text is jumbled", () => {
    const parser = new MarkdownIt();
    const pieces =
      "[a](b)@![c](<d e>)@[r]@\n[r]: f\\_g\n@[@]@(@)@\n@\n\n@\r\n@> @- @\t@  @|@\\|@\n-|-\n@`@*@# @\\@h@\0";
    const texts = fc.array(fc.constantFrom(...pieces.split("@")), { maxLength: 30, size: "max" });
    const agrees = (parts: string[]): void => {
      const text = parts.join("");
      const { links } = markdownOutlineOf(text);
      const tokens = parser.parse(text, {}).flatMap(({ children }) => children ?? []);
      const expected = tokens.flatMap((token) => token.attrGet("href") || token.attrGet("src") || []);
      const marked = links.filter(({ form }) => form !== "html");
      if (links.length === marked.length && !/<d e>(?!\))|[^(]<d e>/.test(text))
        expect(marked.map(({ href }) => parser.normalizeLink(href))).toEqual(expected);
      const plain = (address: string): string => address.replace(/[\\\0\uFFFD]/g, "");
      for (const { href, written } of marked) expect(plain(written)).toBe(plain(href));
    };
    fc.assert(fc.property(texts, agrees), { seed: 27, numRuns: 2000 });
  });

  test("of a reference is its first definition, and its use is told apart", () => {
    const text = "See [the *guide*][G].\n\n[g]: a\\_b.md\n[g]: second.md\n[unused]: none.md\n";
    expect(markdownOutlineOf(text).links).toEqual([
      {
        kind: "page",
        form: "reference",
        href: "a_b.md",
        written: "a\\_b.md",
        start: 28,
        end: 35,
        line: 3,
        use: { offset: 4, line: 1 },
        text: "the guide",
      },
    ]);
  });
});

describe("what counts as a link", () => {
  test.each([
    ["code", "`[a](no)`\n\n    [a](no)\n\n~~~\n<a href=no>\n~~~\n[a](yes)"],
    ["a comment", "<!--\n\n[a](no) <a href=no>\n-->\n[a](yes) <!-- [a](no) -->"],
    ["YAML", "---\n# About\nsee: '[a](no)'\n...\n[a](yes)"],
    ["TOML", "+++\nsee = 'https://no.test'\n+++\n[a](yes)"],
    ["two rules, which are no front matter", "---\n[a](yes)\n\n---\n"],
    ["a footnote of one word", "Text[^1]\n\n[^1]: Ibid.\n[^2]: More\n\n    [a](yes)"],
    ["a tag that prose mentions", "Use <script>, <title> or <template>.\n\n[a](yes)"],
    ["a hundred levels", `${"- ".repeat(60)}deep\n\n[a](yes)`],
  ])("beside %s", (_name, text) => {
    expect(hrefsIn(text)).toEqual(["yes"]);
  });

  test("a bare address ends where GitHub ends it", () => {
    const text =
      "www.a.test/x, (https://b.test/a_(b)) **https://c.test/_d_e**. xwww.no.test no.test [https://d.test](e)";
    expect(hrefsIn(text)).toEqual([
      "http://www.a.test/x",
      "https://b.test/a_(b)",
      "https://c.test/_d_e",
      "e",
    ]);
  });

  test("MDX has Markdown in its components, and none in its code", () => {
    const text = [
      "import Tabs from 'https://no.test/tabs'\n",
      "{/* [a](no)\n\n[a](no) */}\n",
      "<Tabs>\n  <Tab label='a'>\n    [a](one) {/* [a](no) */}\n\n    ```\n    [a](no)\n\n    ```\n  </Tab>\n</Tabs>\n",
      "<img src={logo} /> <img src='two' />",
    ].join("\n");
    expect(hrefsIn(text, true)).toEqual(["one", "two"]);
  });

  test.each([
    "{a[0](b)} and {list.map((x) => ({ y: x[1](z) }))} [a](one)",
    "<Card\n  onClick={() => handlers[0](event)}\n/>\n\n[a](one)",
    "export function f() {\n  const a = 1;\n\n  return g[a](b);\n\n}\n\n[a](one)",
    "export const smile = ':('\n\n[a](one)",
    "export const a = 1\n\n  [a](one)",
    "\\{ [a](one) }",
    "{ [a](one)",
    "{isNew && <a href='one'>New</a>}",
  ])("MDX's code is no link, and hides none, in %j", (text) => {
    expect(hrefsIn(text, true)).toEqual(["one"]);
  });

  test("a long reference that is used again and again does not hide the next one", () => {
    const text = `${"[a] ".repeat(2000)}[b]\n\n[a]: ${"x".repeat(10_000)}\n[b]: last`;
    const hrefs = hrefsIn(text);
    expect(hrefs.at(-1)).toBe("last");
    expect(hrefs.length).toBeLessThan(1000);
  });
});

test("headings have GitHub's slugs, numbered along with those in HTML", () => {
  const text =
    "# Use `it` *now*!\n\n<h2>Use it now</h2>\n\n安装 &amp; 配置\n---\n## ![logo](a.png) Use {#own}\n<a name=old></a>";
  const { headings } = markdownOutlineOf(text);
  expect(headings).toEqual([
    { level: 1, text: "Use it now!", slug: "use-it-now", line: 1 },
    { level: 2, text: "Use it now", slug: "use-it-now-1", line: 3 },
    { level: 2, text: "安装 & 配置", slug: "安装--配置", line: 5 },
    { level: 2, text: "Use", slug: "-use-own", id: "own", line: 7 },
  ]);
  expect(anchorsIn(text)).toEqual([...headings.map(({ slug }) => slug), "old"]);
  expect(anchorsIn(text, true)).toContain("own");
  expect(anchorsIn("## Use {/* #own */}", true)).toContain("own");
});
