import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { patched } from "../../../cli/commands/fix/patched.ts";
import { respell } from "../../../cli/commands/fix/respell.ts";
import { LinkingFile } from "../../../cli/tracing/linking-file.ts";
import { folder } from "../../support/cli.ts";

const SITE = "https://site.test";

function fileWith(root, name, content) {
  writeFileSync(join(root, name), content);
  return new LinkingFile(join(root, name));
}

test.each([
  ["../guide/old.md#top", "/guide/old.md", "/guide/new.md", "../guide/new.md#top"],
  ["../guide/old.md", "/guide/old.md", "/faq/new.md", "new.md"],
  ["./old.md", "/faq/old.md", "/faq/more/new.md", "./more/new.md"],
  ["old.md?plain=1", "/faq/old.md", "/new.md", "../new.md?plain=1"],
  ["/guide/old.md", "/guide/old.md", "/care/new.md", "/care/new.md"],
  [`${SITE}/old`, "/old", "/a/new/", `${SITE}/a/new/`],
  ["//site.test/old", "/old", "/new", "//site.test/new"],
  ["old/", "/faq/old/", "/faq/", "./"],
  ["#old", "/faq/a.md#old", "/faq/a.md#new", "#new"],
  ["#old", "/faq/a.md#old", "/guide/b.md#old", "../guide/b.md#old"],
  ["my\\_file.md#old", "/faq/my_file.md#old", "/faq/my_file.md#新", "my\\_file.md#新"],
  ["%E5%AE%89.md", "/faq/%E5%AE%89.md", "/faq/装.md", "%E8%A3%85.md"],
  ["old.md", "/faq/old.md", "/faq/a (b.md", "a%20%28b.md"],
  ["<my notes/Plan a.md>", "/faq/my notes/Plan a.md", "/faq/my notes/plan a.md", "my notes/plan a.md"],
  ["old.md", "/faq/old.md", "/faq/a:b.md", "./a:b.md"],
  ["www.shop.test", "/faq/www.shop.test", "https://www.shop.test", "https://www.shop.test/"],
  // As under <base href="/docs/">.
  ["guide/old.html", "/docs/guide/old.html", "/blog/new.html", "../blog/new.html"],
])("%s, which led to %s, leads to %s as %s", (written, from, to, expected) => {
  const [spelling] = fileWith(folder(), "a.md", `[A](${written})`).links;
  const [page, was, now] = ["/faq/a.md", from, to].map((path) => new URL(path, SITE).href);
  expect(respell(spelling, { page, from: was, to: now, isRedirect: false })).toBe(expected);
});

test.each([
  ["[A](../guide/old.md#x)", "/v2/guide/old/", "/v2/care/new/", "../02-care/new.md#x"],
  ["[A](/guide/old.md)", "/v2/guide/old/", "/v2/care/new/", "/02-care/new.md"],
  ["[A](../guide/old)", "/v2/guide/old.html", "/v2/care/new.html", "../care/new"],
  ["[A](/guide/old)", "/v2/guide/old.html", "/v2/care/new.html", "/care/new"],
  ["[A](/guide/old)", "/v2/guide/old.html", "/v1/new.html", undefined],
  ['[A]({{< ref "old.md" >}}#x)', "/v2/faq/old/", "/v2/care/new/", '../02-care/new.md" >}}#x'],
  ['[A]({{< ref "b.md" >}}#x)', "/v2/faq/b/#x", "/v2/faq/b/#y", 'b.md" >}}#y'],
])("in a source, %s, which led to %s, leads to %s as %s", (markdown, from, to, expected) => {
  const root = folder({ "faq/a.md": markdown });
  const { links, mentions } = new LinkingFile(join(root, "faq/a.md"));
  const sources = { target: join(root, "02-care/new.md") };
  const retarget = {
    page: `${SITE}/v2/faq/a.html`,
    from: SITE + from,
    to: SITE + to,
    isRedirect: false,
    sources,
  };
  expect(respell(links[0] ?? mentions[0], retarget)).toBe(expected);
});

const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
const ENCODINGS = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\ufeff${text}`),
  utf16,
  (text) => utf16(text).swap16(),
  // Latin-1 that is read as UTF-8, whose stray bytes must survive.
  (text) => Buffer.from(text.replace(/[^\0-\xff]/gu, "?"), "latin1"),
];
const LINKS = [
  '[a](@ "old.md")',
  "![a](<@>)",
  "<a title='old.md' href='@'>a</a>",
  "> - [é😀](@)",
  "| a |\n|-|\n| [a](@) |",
];
const OTHERS = [
  "`[a](old.md)`",
  "```\n[a](old.md)\n```",
  "old.md é 安装 😀\t ",
  "[a](other/old.md)",
  "<!-- [a](old.md) -->",
];

test("nothing but the links changes, in any encoding and with any line ends", () => {
  const root = folder();
  const blocks = fc.array(fc.constantFrom(...LINKS, ...OTHERS), { maxLength: 12 });
  const lineEnd = fc.constantFrom("\n", "\r\n", "\r");
  fc.assert(
    fc.property(blocks, lineEnd, fc.constantFrom(...ENCODINGS), (chosen, end, encode) => {
      const text = [...chosen, "[one][r] [two][r]", "[r]: @ 'old.md'"].join("\n\n").replaceAll("\n", end);
      const file = fileWith(root, "a.md", encode(text.replaceAll("@", "old.md#x")));
      const retarget = {
        page: `${SITE}/a.md`,
        from: `${SITE}/old.md`,
        to: `${SITE}/b/new.md`,
        isRedirect: false,
      };
      const places = new Map(
        file.links.filter(({ href }) => href === "old.md#x").map((link) => [link.start, link]),
      );
      const edits = [...places.values()].map((spelling) => ({ spelling, text: respell(spelling, retarget) }));
      expect(patched(file, edits)).toEqual(encode(text.replaceAll("@", "b/new.md#x")));
    }),
    { numRuns: 300 },
  );
});

test("a page in Shift_JIS keeps its bytes, and gets escapes for new letters", () => {
  const japan = "\x93\xfa\x96\x7b";
  const html = (name) =>
    Buffer.from(`<meta charset=shift_jis>${japan}<a href=${name}.html#${japan}>${japan}</a>`, "latin1");
  const file = fileWith(folder(), "a.html", html("old"));
  const [spelling] = file.links;
  const text = respell(spelling, {
    page: `${SITE}/`,
    from: `${SITE}/old.html`,
    to: `${SITE}/新.html`,
    isRedirect: false,
  });
  expect(patched(file, [{ spelling, text }])).toEqual(html("%E6%96%B0"));
});
