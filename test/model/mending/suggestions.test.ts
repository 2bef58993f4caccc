import { describe, expect, test } from "vitest";
import { graphOf, pathOf } from "../../support/crawl.ts";
import { file, redirect, serveSite } from "../../support/site.ts";

const link = (href, text = "here") => `<a href="${href}">${text}</a>\n`;
const doc = (title, ids = [], body = "") =>
  `<!doctype html><title>${title} | Kettles</title><main><h1>${title}</h1>${ids.map((id) => `<h2 id="${id}">${id}</h2>`).join("")}${body}</main>`;

/** What is suggested for the one dead link of a start page, which also links to all of `pages`. */
async function mending(dead, pages, options) {
  const all = { "/about": doc("About us"), "/shop/spouts": doc("Spouts"), ...pages };
  const menu = Object.keys(all).map((path) => link(path, "→"));
  const site = await serveSite({ "/": doc("Home", [], dead + menu.join("")), ...all });
  const { graph } = await graphOf(site.url, options);
  const { fix, suggestions = [] } = graph.findings.find(({ kind }) => /^(broken|missing-anchor)$/.test(kind));
  const shown = (url) => decodeURI(pathOf(url));
  return { fix: fix && shown(fix), suggestions: suggestions.map(shown) };
}

describe("a broken link", () => {
  test.each([
    ["a slip of the pen", link("/care/descalling", "Descaling"), "/care/descaling", doc("Descaling")],
    ["a page in another folder", link("/faq/descaling", "descaling"), "/care/descaling", doc("Descaling")],
    [
      "a relative link that doubles a folder",
      link("/care/care/descaling"),
      "/care/descaling",
      doc("Limescale"),
    ],
    ["a link to the page's source", link("/care/descaling.md"), "/care/descaling/", doc("Limescale")],
    ["words that are joined otherwise", link("/care/SoftWater"), "/care/soft-water", doc("Soft water")],
    [
      "a Japanese address",
      link("/質問/水垢の落とし方", "水垢の落とし方"),
      "/手入れ/水垢の落とし方",
      doc("水垢の落とし方"),
    ],
    [
      "a Chinese address that has gained a word",
      link("/保养/清除水垢", "清除水垢"),
      "/保养/清除水垢法",
      doc("清除水垢法"),
    ],
    [
      "an image that a relative link misses",
      '<img src="/care/img/lid.png">',
      "/img/lid.png",
      file("image/png"),
    ],
  ])("has a fix if it is %s", async (_, dead, path, target) => {
    expect(await mending(dead, { [encodeURI(path)]: target })).toEqual({ fix: path, suggestions: [path] });
  });

  test.each([
    ["a page without a successor", link("/care/vouchers", "Gift vouchers"), "/care/shine", doc("Polishing")],
    ["another release", link("/releases/1.3", "Release 1.3"), "/releases/1.2", doc("Release 1.2")],
    [
      "another script in its folder",
      '<script src="/js/jquery.js"></script>',
      "/js/menu.js",
      file("text/javascript"),
    ],
    ["a Japanese page without a successor", link("/手入れ/返品", "返品"), "/手入れ/磨き方", doc("磨き方")],
    ["another part", link("/blog/tea-part-3", "Tea, part 3"), "/blog/tea-part-2", doc("Tea, part 2")],
  ])("has no suggestion for %s", async (_, dead, path, target) => {
    expect(await mending(dead, { [encodeURI(path)]: target })).toEqual({ fix: undefined, suggestions: [] });
  });

  test.each([
    ["its opposite", link("/app/uninstall", "Uninstall"), "/app/install", doc("Install")],
    ["its opposite in Chinese", link("/app/对称加密算法"), "/app/非对称加密算法", doc("非对称加密算法")],
    ["a sibling", link("/app/install-on-linux"), "/app/install-on-windows", doc("Install on Windows")],
    [
      "a twin in another language",
      link("/de/care/descaling", "Descaling"),
      "/en/care/descaling",
      doc("Descaling"),
    ],
    [
      "a twin in another version",
      link("/v2/care/descaling", "Descaling"),
      "/care/descaling",
      doc("Descaling"),
    ],
    ["a like name in another folder", link("/options/resolve", "Resolve"), "/api/resolver", doc("Resolver")],
    ["another list's second page", link("/tea/page/2", "Older"), "/tags/tea/page/2", doc("Older posts")],
    ["a post of another year", link("/2019/prices", "Prices"), "/2024/prices", doc("Prices")],
    [
      "another post's image",
      '<img src="/tea/cover.png" alt="Cover">',
      "/coffee/cover.png",
      file("image/png"),
    ],
  ])("is not fixed with %s", async (_, dead, path, target) => {
    expect((await mending(dead, { [encodeURI(path)]: target })).fix).toBeUndefined();
  });

  const dead = link("/faq/descaling", "Descaling");

  test("lists two pages that fit alike, and is fixed with neither", async () => {
    const found = await mending(dead, {
      "/steel/descaling": doc("Descaling"),
      "/glass/descaling": doc("Descaling", ["a"]),
    });
    expect(found).toEqual({ fix: undefined, suggestions: ["/steel/descaling", "/glass/descaling"] });
  });

  test("goes to the one of them that has its fragment", async () => {
    const pages = { "/steel/descaling": doc("Descaling"), "/glass/descaling": doc("Descaling", ["lemon"]) };
    expect((await mending(link("/faq/descaling#lemon"), pages)).fix).toBe("/glass/descaling");
  });

  test("goes where a working link with its text leads", async () => {
    const pages = { "/p/17": doc("Hard water"), "/news": doc("News", [], link("/p/17", "Descaling")) };
    expect((await mending(dead, pages)).suggestions).toEqual(["/p/17"]);
  });

  test("stays in its page's language", async () => {
    const pages = {
      "/de/start": doc("Start", [], link("/de/faq/descaling")),
      "/en/care/descaling": doc("Descaling"),
      "/de/care/descaling": doc("Entkalken"),
    };
    expect((await mending("", pages)).suggestions[0]).toBe("/de/care/descaling");
  });

  test("is not fixed with its own page's language if it names none", async () => {
    const pages = {
      "/zh/start": doc("开始", [], link("/care/descaling", "英文版")),
      "/zh/care/descaling": doc("除垢"),
    };
    expect(await mending("", pages)).toEqual({ fix: undefined, suggestions: ["/zh/care/descaling"] });
  });

  test("has no fix if the crawl stopped before it had seen the whole site", async () => {
    const pages = { "/care/descaling": doc("Descaling", [], link("/deeper")) };
    expect(await mending(dead, pages, { maxDepth: 1 })).toEqual({
      fix: undefined,
      suggestions: ["/care/descaling"],
    });
  });

  test("has no fix if a page that could not be read fits as well", async () => {
    const pages = { "/steel/descaling": doc("Care"), "/glass/descaling": { status: 403 } };
    expect(await mending(link("/faq/descaling"), pages)).toEqual({
      fix: undefined,
      suggestions: ["/steel/descaling"],
    });
  });

  test("has no fix in a folder that holds another site", async () => {
    const others = ["traits", "macros", "layout", "patterns"].map((name) => link(`/reference/${name}`, name));
    const pages = { "/descaling": doc("Descaling") };
    expect((await mending(link("/reference/descaling"), pages)).fix).toBe("/descaling");
    expect((await mending(link("/reference/descaling") + others.join(""), pages)).fix).toBeUndefined();
  });

  test("is not mended if its server only fails", async () => {
    const pages = { "/faq/descaling": { status: 500 }, "/care/descaling": doc("Descaling") };
    expect(await mending(dead, pages)).toEqual({ fix: undefined, suggestions: [] });
  });

  test("is mended if it redirects to nothing", async () => {
    const pages = { "/faq/descaling": redirect("/faq/descaling/"), "/care/descaling": doc("Descaling") };
    expect((await mending(dead, pages)).fix).toBe("/care/descaling");
  });
});

describe("a missing anchor", () => {
  const others = ["what-you-need", "how-often", "safety"];

  test.each([
    ["asgitransport", "asgi-transport"],
    ["rinsing_the_lid", "rinsing-the-lid"],
    ["vinegar", "using-vinegar"],
    ["descaling-agnets", "descaling-agents"],
    ["クエン酸の使い方", "クエン酸の使い方と注意"],
  ])("#%s has the fix #%s", async (fragment, id) => {
    const found = await mending(link(`/care#${fragment}`), { "/care": doc("Care", [...others, id]) });
    expect(found.fix).toBe(`/care#${id}`);
  });

  test.each([
    ["returns", ["descaling"]],
    ["version-1.3", ["version-1.2"]],
    ["fn12", ["fn1", "fn2"]],
    ["steel-kettles", ["glass-kettles"]],
    ["Options-", ["options", "options-1"]],
    ["€", ["§"]],
    ["安装驱动", ["卸载驱动"]],
    ["インストール", ["アンインストール"]],
    ["第三章", ["第二章"]],
    ["how-to-install", ["how-to-uninstall"]],
    ["blocking-calls", ["non-blocking-calls"]],
  ])("#%s is not fixed with %j", async (fragment, ids) => {
    const found = await mending(link(`/care#${fragment}`), { "/care": doc("Care", [...others, ...ids]) });
    expect(found.fix).toBeUndefined();
  });

  test("is found on another page, and is sure there only if its name is long", async () => {
    const pages = {
      "/care": doc("Care", others),
      "/care/lime": doc("Lime", ["descaling-with-citric-acid", "tips"]),
    };
    const moved = await mending(link("/care#descaling-with-citric-acid"), pages);
    expect(moved.fix).toBe("/care/lime#descaling-with-citric-acid");
    expect(await mending(link("/care#tips"), pages)).toEqual({
      fix: undefined,
      suggestions: ["/care/lime#tips"],
    });
  });

  test("may mean the one before it if its heading is repeated, but not if it is numbered", async () => {
    const pages = { "/care": doc("Care", ["tips", "tips-1", "step-1", "step-2"]) };
    expect((await mending(link("/care#tips-2"), pages)).suggestions[0]).toBe("/care#tips-1");
    expect((await mending(link("/care#step-3"), pages)).suggestions).toEqual([]);
  });

  test("is not fixed with a name that its link's text tells apart", async () => {
    const pages = { "/care": doc("Care", [...others, "recordspath"]) };
    expect((await mending(link("/care#recordsinputpath", "recordsInputPath"), pages)).fix).toBeUndefined();
  });

  test("is not sure on the page that links to it", async () => {
    const id = "descaling-with-citric-acid";
    const pages = { "/care": doc("Care", others), "/news": doc("News", [id], link(`/care#${id}`)) };
    expect(await mending("", pages)).toEqual({ fix: undefined, suggestions: [`/news#${id}`] });
  });

  test("is not sure on a page that is built like its own", async () => {
    const pages = {
      "/steel": doc("Steel", others),
      "/glass": doc("Glass", [...others, "descaling-with-citric-acid"]),
    };
    expect(await mending(link("/steel#descaling-with-citric-acid"), pages)).toEqual({
      fix: undefined,
      suggestions: ["/glass#descaling-with-citric-acid"],
    });
  });

  test("is not looked for in another edition", async () => {
    const pages = {
      "/v1/care": doc("Care", others),
      "/v2/care": doc("Care", ["descaling-with-citric-acid"]),
    };
    expect((await mending(link("/v1/care#descaling-with-citric-acid"), pages)).suggestions).toEqual([]);
  });
});
