import { describe, expect, test } from "vitest";
import { examine, replyTo } from "../../worker/model/questions/reply.ts";
import { MemoryStore } from "../../worker/model/store/memory-store.ts";
import { atOnce } from "../../worker/model/work.ts";
import { crawlInto, paths } from "../support/crawl.ts";
import { page, serveSite } from "../support/site.ts";

/** Crawls pages that are given as `path: [title, ...paragraphs]`, and gives a function that searches them. */
async function searchOf(pages: Record<string, string[]>, lang = "en") {
  const routes = Object.entries(pages).map(([path, [title, ...paragraphs]]) => [
    path,
    `<html lang=${lang}><title>${title}</title><main><h1>${title}</h1><p>${paragraphs.join("<p>")}</main>`,
  ]);
  const home = page("Home", ...Object.keys(pages)).replace(/>to [^<]*/g, ">·");
  const { url } = await serveSite({ "/": `<html lang=${lang}>${home}`, ...Object.fromEntries(routes) });
  const store = new MemoryStore();
  await crawlInto(store, url, { content: "markdown" });
  const crawl = atOnce(examine(store));
  return (query: string) => {
    const reply = atOnce(replyTo(crawl, { kind: "search", query, url, offset: 0, limit: 50 }));
    return { ...reply, pages: reply.fromSite.pages, paths: paths(reply.fromSite.pages) };
  };
}

describe("in English", () => {
  const MANUAL = {
    "/log": [
      "Changelog",
      ...Array.from({ length: 60 }, (_, n) => `Version ${n}: how do I put it, we do fix and do test more.`),
      "SSL is faster. You can disable the cache. A verification of sizes was added.",
    ],
    "/ssl": ["SSL", "Certificates are verified by default.", "Disabling SSL verification is unsafe."],
    "/proxies": ["Proxies", "All requests can go through one, which steam engines lack."],
    "/tea": ["Drinks", "Green tea is brewed in C++ with --force."],
    "/c": ["Languages", "C is a force of nature, and green."],
  };

  test("a question finds the page that is about it, though that has other words and forms", async () => {
    const search = await searchOf(MANUAL);
    expect(search("how do I disable SSL verification?").paths).toEqual(["/ssl", "/log"]);
    expect(search("how do I disable SSL verification?").pages[0].snippets[0]).toMatch(/^Disabling SSL/);
    expect(search("proxy").paths).toEqual(["/proxies"]);
    const partly = search("turn off certificate verification");
    expect(partly.pages[0]).toMatchObject({ title: "SSL", lacks: ["turn", "off"] });
    expect(partly.notes).toEqual(["No page has these words of the query: turn, off."]);
  });

  test("one or two words must all be there, if only as parts, and a whole word ranks first", async () => {
    const search = await searchOf(MANUAL);
    expect(search("green tea").paths).toEqual(["/tea"]);
    expect(search("tea xyzzy").paths).toEqual([]);
    expect(search("tea").paths).toEqual(["/tea", "/proxies"]);
    expect(search("ERTIFIC").paths).toEqual(["/ssl"]);
    for (const query of ["C++", "--force"]) expect(search(query).paths).toEqual(["/tea"]);
  });

  test("a page's other versions do not crowd out the next page", async () => {
    const versions = [1, 2, 3].map((n) => [`/v${n}`, ["Kettles", `Kettles boil in ${n} minutes.`]]);
    const search = await searchOf({
      ...Object.fromEntries(versions),
      "/care": ["Care of kettles", "Dry kettles after you have used them."],
    });
    expect(search("kettles").paths.slice(0, 2)).toEqual(["/v1", "/care"]);
  });
});

test("Chinese is split into words", async () => {
  const search = await searchOf(
    {
      "/news": ["新闻", "我们如何看待网络？申请加入我们。"],
      "/refund": ["退款说明", "收到商品七天内可以**退款**。退款会在三天内到账。"],
    },
    "zh",
  );
  expect(search("如何申请退款？").paths[0]).toBe("/refund");
  expect(search("商品退款").paths).toEqual(["/refund"]);
});

test("Japanese is split into words, which are found in any width and under their readings", async () => {
  const search = await searchOf(
    {
      "/tokyo": ["案内", "東京都の店は東京都庁の隣です。かぎを持ってください。"],
      "/kyoto": ["お店", "京都にも店があります。ｻｰﾊﾞｰは<ruby>倉庫<rt>そうこ</rt></ruby>番が使います。"],
      "/returns": ["返品", "商品は七日以内なら返品できます。"],
    },
    "ja",
  );
  expect(search("京都").paths).toEqual(["/kyoto", "/tokyo"]);
  expect(search("返品するにはどうすればいいですか").paths).toEqual(["/returns"]);
  expect(search("サーバを使う").paths).toEqual(["/kyoto"]);
  for (const query of ["倉庫番", "そうこ"]) expect(search(query).pages).toMatchObject([{ title: "お店" }]);
  expect(search("かき").paths).toEqual([]);
});

test("Arabic's vowel marks, letter variants and article hide no word", async () => {
  const search = await searchOf(
    {
      "/school": ["أخبار", `${"كَتَبَ ".repeat(100)}إِدَارَةُ المَـدْرَسَةِ في مبنى ٢٥`],
      "/password": ["كلمة المرور", "يمكن تغيير كلمة المرور من الإعدادات."],
    },
    "ar",
  );
  for (const query of ["ادارة", "مدرسه", "بالمدرسة", "مبني 25"])
    expect(search(query).paths).toEqual(["/school"]);
  expect(search("ادارة").pages[0].snippets[0]).toContain("إِدَارَةُ");
  expect(search("كيف أغير كلمة مرور؟").paths).toEqual(["/password"]);
});

test("soft hyphens, bold and indices hide no word, in a title or in a text", async () => {
  const search = await searchOf(
    { "/a": ["Haft&shy;pflicht", "Die Straße ist <b>Aus</b>land, voll H<sub>2</sub>O."] },
    "de",
  );
  for (const query of ["Haftpflicht", "Aus\u00adland", "strasse", "H2O", "H₂O"])
    expect(search(query).paths).toEqual(["/a"]);
});
