import fc from "fast-check";
import { expect, test } from "vitest";
import { resolveLinks } from "../../worker/crawl/parse/found-links.ts";
import { resolver } from "../../worker/crawl/parse/resolve.ts";
import { fromRow, toRow } from "../../worker/model/store/events.ts";
import { unpackHref } from "../../worker/model/store/packed-href.ts";
import { LinkPacker } from "../../worker/model/store/packed-links.ts";
import { readableUrl } from "../../worker/model/url/readable-url.ts";
import { findingsOf, graphOf } from "../support/crawl.ts";
import { page, serveSite } from "../support/site.ts";

const found = (href) =>
  resolveLinks([{ href, kind: "page", line: 1, text: "A" }], resolver("http://site.test/a/b/c"))[0];

test("any link comes back as it was written, from a row and from memory", () => {
  const piece = fc.constantFrom(..."/ ../ ./ a b.html 安装 %E5%AE%89 %e5 %2F # ?x=1 //o.test".split(" "));
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 20 }), (pieces) => {
      const { url, ...link } = found(pieces.join(""));
      const packer = new LinkPacker();
      const [stored] = packer.unpack(packer.pack([fromRow(toRow({ ...link, to: 2 ** 24 - 1 }))]));
      expect([stored.to, unpackHref(stored.href, url, stored.fragment)]).toEqual([
        2 ** 24 - 1,
        pieces.join(""),
      ]);
    }),
    { numRuns: 2000 },
  );
});

test.each(["d.html#x", "../../d/", "/a/d?x=1", "./d", "https://o.test/d", "安装.md#步骤", "%E5%AE%89"])(
  "%s is kept without a string",
  (href) => expect(found(href).href).toBeTypeOf("number"),
);

test("each place has its own spelling of a link, but never a password", async () => {
  const routes = {};
  const { url, origin } = await serveSite(routes);
  const hrefs = ["安", "/%e5%ae%89", "./%E5%AE%89#x", `${origin}/安`, "http://old.test/安"];
  routes["/"] = page("Home", ...hrefs, `${origin.replace("//", "//me:secret@")}/安`);
  const [broken] = findingsOf(await graphOf(url, { remap: [`http://old.test=${origin}`] }), "broken");
  const byLine = broken.from.toSorted((a, b) => a.line - b.line);
  expect(byLine.map(({ href }) => href)).toEqual([...hrefs, undefined]);
});

test("an address shows its letters, and keeps the escapes of what cannot be seen or would change it", () => {
  expect(readableUrl("/%E5%AE%89%E2%80%AE%C2%9B%C2%A0%2F%0A%FF")).toBe("/安%E2%80%AE%C2%9B%C2%A0%2F%0A%FF");
});
