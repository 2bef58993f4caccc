import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readList } from "../../../cli/sources/list/urls.ts";

const A = "https://a.test/x,y;z";
const B = "https://b.test/";
const urlsOf = (...args) => readList(...args).links.map(({ url }) => url);

test.each([
  ["plain lines", `${A}\n${B}`],
  ["padding, comments and empty lines", `# Ours\r\n\r\n  ${A}\u00a0 # old\r\n\r\n\t${B}\r\n`],
  ["pasted bullets and brackets", `My links\n- <${A}>\n- "B.test"`],
  ["a Markdown code block", ["```text", A, B, "```"].join("\n")],
  ["a stray quote", `"${A}\n${B}`],
  ["no scheme", "a.test/x,y;z\nb.test"],
  ["one column with a heading", `URL\n"${A}"\n${B}`],
  ["a URL column among others", `Name,URL,Note\nA,"${A}",see c.test\nB,${B},"two\nlines"`],
  ["semicolons and a title", `Links, March;;\n;;\nName;Size, kB;Link\nA;1,5;"${A}"\nB;2;${B}\nTotal;3,5;`],
  ["Excel's separator line", `sep=;\nName;Seite\nA;"${A}"\nB;${B}`],
  ["a separator line instead of headings", `sep=|\n${A}|1\n${B}|2`],
  ["tabs without headings", `A\t${A}\nB\t${B}`],
  [
    "a title that holds an address",
    `Site,https://c.test/\n\nurl,image url\n"${A}",https://c.test/a.png\n${B},`,
  ],
  ["file names beside the URLs", `a.html,"${A}"\nb.html,${B}`],
  ["a repeated heading and an empty cell", `#,url\n1,"${A}"\n#,url\n2,n/a\n3,${B}`],
])("reads %s", (_, text) => {
  expect(urlsOf(text)).toEqual([A, B]);
});

test("any table gives its URL column", () => {
  const note = fc.string({ unit: fc.constantFrom(...'ab ,;"\t') });
  const rows = fc.array(fc.tuple(note, fc.constantFrom(A, B), note), { minLength: 1 });
  fc.assert(
    fc.property(rows, fc.constantFrom(",", ";", "\t"), fc.boolean(), (rows, delimiter, quoted) => {
      const text = stringify([["name", "url", "note"], ...rows], { delimiter, quoted });
      expect(urlsOf(text)).toEqual(rows.map(([, url]) => url));
    }),
  );
});

test("an entry keeps its line and fragment, and loses its password", () => {
  const { links, notes } = readList(
    `url,note\n${B}#top,"a\nb"\n\nhttps://me:pw@b.test,\nmailto:a@b.test,\nhtp://me:pw@b,`,
  );
  expect(links).toMatchObject([
    { url: B, fragment: "top", line: 2 },
    { url: B, line: 5 },
    { url: "htp://b", invalid: true, line: 7 },
  ]);
  expect(notes).toEqual(["1 entry not checked: not http or https. See line 6."]);
});

test("paths are read against a base", () => {
  const urls = urlsOf("/a\nabout.html\nguide/b\nb.test", "https://a.test/docs/");
  expect(urls).toEqual([
    "https://a.test/a",
    "https://a.test/docs/about.html",
    "https://a.test/docs/guide/b",
    B,
  ]);
});

test("a column is chosen by its heading or number", () => {
  const text = `Source,Destination\nhttps://a.test/,${B}`;
  expect([urlsOf(text, undefined, "destination"), urlsOf(text, undefined, "2")]).toEqual([[B], [B]]);
});

test.each([
  ["", "holds no URL"],
  ["name,size\na,1", "holds no URL"],
  ["/about", "--base"],
  [`From,To\n${B},${B}`, '"From" and "To" hold URLs'],
  [`${B}a,b\n${B}c,d`, "Add a first line"],
  [`url,note\n${B},a\n${B},"b`, "Line 3 has a quote"],
])("%j is refused with its cause", (text, message) => {
  expect(() => readList(text)).toThrow(message);
});
