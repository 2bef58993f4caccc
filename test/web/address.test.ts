import fc from "fast-check";
import { expect, test } from "vitest";
import { optionsIn } from "../../web/options/options.ts";
import { jsonHref, optionsFor, requestAt, requestFrom, visualHref } from "../../web/visual/address.ts";

function read(href) {
  const { pathname, search } = new URL(href, "http://app.test");
  return requestAt(pathname, search);
}

test("any target comes back from the address bar as it was typed", () => {
  const piece = fc.constantFrom("a", "/", "?", "#", "%", "%20", " b", "ü", "..", ".", "&url=", "\\", "+");
  const target = fc.array(piece).map((pieces) => `site.test/${pieces.join("")}`);
  fc.assert(
    fc.property(target, (target) => {
      const request = { target, options: "maxPages=5" };
      expect(read(visualHref(request))).toEqual(request);
    }),
  );
});

test.each([
  ["/visual/https://site.test/a", "https://site.test/a"],
  ["/visual/https:/site.test/a", "https://site.test/a"],
  ["/visual/https%3A%2F%2Fsite.test%2F%3Fa%3D1", "https://site.test/?a=1"],
  ["/visual/%20bücher.example%20", "bücher.example"],
  ["/visual/site.test/100%", "site.test/100%"],
  ["/visual?url=site.test", "site.test"],
  ["/visual/", ""],
])("%s means the target %j", (href, target) => {
  expect(read(href)).toEqual({ target, options: "" });
});

test("the JSON link keeps a target's own query apart from the options", () => {
  expect(jsonHref({ target: "site.test/docs", options: "maxPages=5" })).toBe(
    "/json/site.test/docs?maxPages=5",
  );
  expect(jsonHref({ target: "site.test/?a=1", options: "" })).toBe("/json?url=site.test%2F%3Fa%3D1");
});

test("the form replaces the options that it has fields for, and keeps the others", () => {
  const form = new FormData();
  for (const field of [
    ["maxPages", ""],
    ["include", "a\r\n\r\n b "],
    ["robots", "on"],
  ])
    form.append(...field);
  expect(optionsIn(form, "maxPages=9&rate=2&robots=false")).toBe("rate=2&include=a&include=b&sitemap=false");
});

test("one site's patterns and cookies are not carried to another", () => {
  const shown = { target: "one.test", options: "maxPages=9&exclude=a&cookie=id%3D1" };
  expect(optionsFor("two.test", shown)).toBe("maxPages=9");
  expect(optionsFor(" one.test", shown)).toBe(shown.options);
});

test("a crawl from one of a map's pages keeps secrets only on the same origin", () => {
  const request = { target: "one.test", options: "maxPages=9&scope=domain&cookie=a&header=b&loginUser=c" };
  const shown = { url: "https://one.test/", options: { maxPages: 9, scope: "domain" } };
  const optionsFrom = (target) => requestFrom(target, request, shown).options;
  expect(optionsFrom("https://one.test/docs/")).toBe("maxPages=9&cookie=a&header=b&loginUser=c");
  expect(optionsFrom("https://shop.one.test/")).toBe("maxPages=9");
  expect(optionsFrom("http://one.test/")).toBe("maxPages=9");
});
