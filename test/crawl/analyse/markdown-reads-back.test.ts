// Whatever a page says, a CommonMark reader gets the same text and structure from its Markdown.
import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { parseFragment } from "parse5";
import { expect, test } from "vitest";
import { pageBlocks } from "../../../worker/crawl/analyse/markdown/page-blocks.ts";
import { readTree } from "../../../worker/crawl/parse/html/tree.ts";

const reader = new MarkdownIt({ html: true });
const markdownOf = (html) =>
  pageBlocks(readTree(`<main>${html}</main>`), "http://a.test/").blocks.join("\n\n");

const UNPRINTABLE = /[^\P{C}\n]/gu;
const PIECES = [
  ..."ab1字é😀 \n\u00a0\u3000*_`~[]()<>!#&;\\|-+=.:\"'：。\u0007\u00ad\u202a",
  ...["word", " ", "**", "```", "~~~", "1. ", "---", "amp;", "<img src=x>", "<!--", "](x)", "]: ", "-|-"],
];
const textOf = (pieces) =>
  fc
    .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 5 })
    .map((parts) => parts.join("").replaceAll("&", "&amp;").replaceAll("<", "&lt;"));
const joined = (part, maxLength = 4) =>
  fc.array(part, { minLength: 1, maxLength }).map((all) => all.join(""));
const within = (tags, content) =>
  fc.tuple(fc.constantFrom(...tags), content).map(([tag, html]) => `<${tag}>${html}</${tag.split(" ")[0]}>`);

/** Valid HTML. Each block begins with a word, since Markdown has no empty ones. */
function pagesOf(text) {
  const styled = (leaf, depth) =>
    depth === 0 ? leaf : joined(fc.oneof(leaf, within(["b", "i", "del", "span"], styled(leaf, depth - 1))));
  const leaf = fc.oneof(
    { arbitrary: text, weight: 4 },
    within(["code"], text),
    fc.constant("<img src=/i.png>"),
  );
  const link = within(['a href="/a_(b)"', 'a href="/c?d&amp;copy;`"'], styled(leaf, 1));
  const words = styled(fc.oneof({ arbitrary: leaf, weight: 5 }, link), 2).map((html) => `${html} end`);
  const lines = fc.array(words, { minLength: 1, maxLength: 2 }).map((all) => all.join("<br>"));
  const row = (tag) =>
    within(
      ["tr"],
      fc.tuple(within([tag], lines), within([tag], words)).map((all) => all.join("")),
    );
  const table = within(
    ["table"],
    fc.tuple(row("th"), joined(row("td"), 2)).map((all) => all.join("")),
  );
  const code = within(
    ["pre"],
    joined(text).map((html) => `${html}x`),
  );
  const flat = fc.oneof(within(["p"], lines), within(["h2", "h3"], words), code, table);
  const blocks = (depth) => {
    if (depth === 0) return joined(flat, 2);
    const list = within(["ul", "ol", "ol start=7"], joined(within(["li"], blocks(depth - 1)), 2));
    return joined(fc.oneof(flat, list, within(["blockquote"], blocks(depth - 1))), 3);
  };
  return blocks(2);
}

const BLOCKS = /^(h\d|ul|ol|li|blockquote|table|tr|th|td|pre)$/;

/** Each character with what holds it, but for emphasis and struck punctuation, which may have to give way. */
function outlineOf(html) {
  const outline = [];
  function read(node, around) {
    const attribute = (name) => node.attrs.find((one) => one.name === name)?.value;
    const tag = node.tagName === "s" ? "del" : node.tagName;
    const marks = Object.values(around).filter(Boolean).sort().join("");
    if (node.nodeName === "#comment") outline.push("a comment");
    else if (node.value)
      outline.push(
        ...Array.from(
          node.value.replace(UNPRINTABLE, "").replace(/\s/g, ""),
          (one) => one + (/[\p{P}\p{S}]/u.test(one) ? marks.replace("del", "") : marks),
        ),
      );
    else if (tag === "img") outline.push(new URL(attribute("src"), "http://a.test/").href + marks);
    else if (BLOCKS.test(tag)) outline.push(`<${tag} ${attribute("start") ?? ""}>`);
    const inner = { ...around };
    if (tag === "a") inner.link = decodeURI(new URL(attribute("href"), "http://a.test/").href);
    if (tag === "del") inner.del = tag;
    if (tag === "code" || tag === "pre") inner.code = "code";
    for (const child of node.childNodes ?? []) read(child, inner);
    outline.push(...(BLOCKS.test(tag) ? [`</${tag}>`] : []));
  }
  read(parseFragment(html), {});
  return outline;
}

test("the text and the structure read back as the page has them", () => {
  fc.assert(
    fc.property(pagesOf(textOf(PIECES)), (html) => {
      const markdown = markdownOf(html);
      expect(outlineOf(reader.render(markdown)), markdown).toEqual(outlineOf(html));
    }),
    { numRuns: 150 },
  );
});

test("a style that has spaces around it reads back, and so does each space", () => {
  const word = textOf(PIECES).map((text) => `(${text})`);
  fc.assert(
    fc.property(joined(within(["strong", "em", "s", "code"], word).map((html) => `a ${html} `)), (html) => {
      const expected = `<p>${html.replace(UNPRINTABLE, "").replace(/\s+/g, " ").trim()}</p>\n`;
      expect(reader.render(markdownOf(html)).replaceAll("&quot;", '"').replaceAll("&gt;", ">")).toBe(
        expected,
      );
    }),
  );
});

test("nothing becomes live HTML, a link or an image, in a formula either", () => {
  const text = textOf([...PIECES, "$", "$$", "x^2", "\\(", "\\)", "![", "<a@b.c>", "<http://b.test>"]);
  const tags = [
    "span",
    "code",
    "b",
    "math",
    "sup",
    "sub",
    "pre",
    "p",
    "li",
    "h2",
    "rt",
    "span class='math inline'",
  ];
  fc.assert(
    fc.property(joined(fc.oneof(text, within(tags, joined(text))), 6), (html) => {
      const markdown = markdownOf(html);
      const tokens = reader.parse(markdown, {}).flatMap((token) => [token, ...(token.children ?? [])]);
      expect(
        tokens.filter(({ type }) => /html|link|image/.test(type)),
        markdown,
      ).toEqual([]);
    }),
    { numRuns: 2000 },
  );
});
