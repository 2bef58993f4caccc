import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { fieldsAnalyser } from "../../worker/crawl/analyse/fields.ts";
import { cssLinks } from "../../worker/crawl/parse/css.ts";
import { readHtml } from "../../worker/crawl/parse/html/html.ts";
import { parseRefresh } from "../../worker/crawl/parse/refresh.ts";
import { resolver } from "../../worker/crawl/parse/resolve.ts";
import { analysed } from "../support/health.ts";

const ORIGIN = "http://site.test";
const read = (text) => readHtml({ text, encoding: "UTF-8" }, `${ORIGIN}/dir/page`);
const linksOf = (html) =>
  read(html).links.map(
    ({ kind, url, fragment }) => `${kind} ${url.replace(ORIGIN, "")}${fragment && `#${fragment}`}`,
  );

it("resolves any href as the URL standard does", () => {
  const href = fc.string({
    unit: fc.constantFrom("a", "b.c", "/", "../", "./", "..", "#", "?", "-", " ", "%2e", "\\", "é", "\u00a0"),
    maxLength: 7,
  });
  const base = fc.constantFrom("/", "/a/b/c?q=/x", "/a//b/", "/a").map((path) => ORIGIN + path);
  fc.assert(
    fc.property(href, base, (written, from) => {
      fc.pre(URL.canParse(written, from));
      const [url, ...fragment] = new URL(written, from).href.split("#");
      expect(resolver(from)(written)).toEqual({ url, fragment: fragment.join("#") });
    }),
    { numRuns: 3000 },
  );
});

it("sends a query in the page's encoding, and the path in UTF-8", () => {
  expect(resolver(`${ORIGIN}/`, "windows-1252")("/é?é=日").url).toBe(`${ORIGIN}/%C3%A9?%E9=%26%2326085%3B`);
});

describe("links", () => {
  it.each([
    [
      "the first base, wherever it stands",
      '<a href="x"></a><base target=_top><base href="/one/"><base href="/two/"><a href="#y">',
      ["page /one/x", "page /one/#y"],
    ],
    [
      "tabs on their own page, whatever the base",
      '<base href="/"><a href="#a" data-bs-toggle="tab"></a><a href="#gone" role="tab"></a><a href="#a"></a><p id="a">',
      ["page /dir/page#gone", "page /#a"],
    ],
    [
      "lazy sources, but no templates or settings",
      `<img data-src="a.jpg" data-lazy-srcset="/b 1x, /c 2x"><video data-src="/v"></video><div data-bg="/d.png" data-src="/no"></div>
       <img data-src="/e_{width}.jpg" data-lazy="true"><img data-src="holder.js/10x10"><p data-background="dark">`,
      ["image /dir/a.jpg", "image /b", "image /c", "video /v", "image /d.png"],
    ],
    [
      "sharing images and those of JSON-LD, but no ids",
      `<meta property="og:image" content="/a"><meta name="twitter:image" content="/b"><meta property="og:image:width" content="9">
       <script type="application/ld+json">{"@graph":[{"@type":"Article","@id":"/id","url":"/self","image":["/c",{"@id":"/id"},{"url":"/d"}],
       "publisher":{"@type":"Organization","logo":{"@type":"ImageObject","url":"/e"}}}]}</script><script type="application/ld+json">{</script>`,
      ["other /a", "other /b", "other /c", "other /d", "other /e"],
    ],
    [
      "what nobody can follow, but no app's scheme and no canonical",
      String.raw`<a href="htps://a.test"><a href="ftp://a.test"><a href="zoommtg://a"><a href="tel:123"><img src="C:\a.png">
        <a href="file:///a"><a href="localhost:3000/a"><link rel=canonical href="file:///b">`,
      ["page htps://a.test", "image C:\\a.png", "page file:///a", "page localhost:3000/a"],
    ],
    ["the first of two attributes", '<A HREF=/first href="/second">', ["page /first"]],
    ["references in attributes", '<a href="/?a=1&copy=2&amp;b=&copy;">', ["page /?a=1&copy=2&b=%C2%A9"]],
    [
      "nothing inert",
      "<textarea><a href=/a></textarea><iframe><a href=/b></iframe><template><template></template><a href=/c></template><pre><a href=/d>",
      ["page /d"],
    ],
    [
      "past a style that closes itself in SVG",
      "<svg><style/><image xlink:href=/i.png /></svg><a href=/a>",
      ["image /i.png", "page /a"],
    ],
    [
      "media by its element",
      "<audio><source src=/a></audio><video poster=/p><source src=/v><track src=/t></video>",
      ["audio /a", "image /p", "video /v", "file /t"],
    ],
    [
      "link elements by relation",
      '<link rel="Shortcut Icon" href=/i><link rel=preload as=font href=/f><link rel=next href=/n><link rel=pingback href=/x><link rel=preload imagesrcset="/s 2x">',
      ["image /i", "font /f", "other /n", "image /s"],
    ],
    [
      "no empty source or form",
      '<img src=""><script src=" "></script><form action=/post><svg><use href=#icon /></svg>',
      [],
    ],
    [
      "a slow or noscript refresh as a click",
      '<noscript><meta http-equiv=refresh content="0;/js"></noscript><meta http-equiv=refresh content="600;/bye">',
      ["page /js", "page /bye"],
    ],
    [
      "only the unsound links into the page itself",
      "<p id=a><a name=b></a><a href=#a></a><a href=page#b></a><a href=#Top></a><a href=#/route></a><a href=#A>",
      ["page /dir/page#A"],
    ],
    ["no password", "<a href=http://me:secret@site.test/a>", ["page /a"]],
  ])("takes %s", (_, html, links) => {
    expect(linksOf(html)).toEqual(links);
  });

  it.each(["\n", "\r\n", "\r"])("have their line and text, with %j between lines", (lineBreak) => {
    const html = [
      "<p>",
      "<a href=/a> Fish &amp;",
      " <b>chips</b></a>",
      '<a href=/b><img src=/i alt="Logo"></a>',
      "<style>",
      "p{background:url(/bg)}</style>",
    ];
    expect(read(html.join(lineBreak)).links.map(({ line, text }) => [line, text])).toEqual([
      [2, "Fish & chips"],
      [4, "Logo"],
      [4, "Logo"],
      [6, ""],
    ]);
  });
});

it("takes the page's title, not an SVG's", () => {
  expect(
    read("<svg><title>Icon</title></svg><title>\n A &lt; B </title><title>Later</title>").content.title,
  ).toBe("A < B");
});

it.each([
  ['<link rel=up href=/u><nav class="breadcrumb"><a href=/c>', "/u"],
  ["<a accesskey=U href=/u>", "/u"],
])("finds the parent that %s declares", (html, path) => {
  expect(read(html).up).toBe(ORIGIN + path);
});

it("finds the URLs that CSS loads, and no others", () => {
  const css = `@namespace svg url(/ns); @import "/a.css"; @supports (background: url(/test)) {
    p { content: "/text"; fill: url(#id); background: URL( "/b\\2e png" ), image-set("/c.png" type("image/png")) } }
    @font-face { src: url(/f.woff2?v=1) format("woff2") } /* url(/old) */`;
  expect([...cssLinks(css)].map(({ kind, href }) => `${kind} ${href}`)).toEqual([
    "stylesheet /a.css",
    "image /b.png",
    "image /c.png",
    "font /f.woff2?v=1",
  ]);
});

it.each([
  ["0;url=/a", { seconds: 0, href: "/a" }],
  [" 1.5 , URL = '/a b' x", { seconds: 1, href: "/a b" }],
  ["2 /a", { seconds: 2, href: "/a" }],
  ["30", { seconds: 30, href: "" }],
  ["url=/a", undefined],
  ["5x;url=/a", undefined],
])("reads the refresh %j", (value, refresh) => {
  expect(parseRefresh(value)).toEqual(refresh);
});

it("takes a field from markup of any case, with or without an html element", async () => {
  const analysers = [fieldsAnalyser([{ name: "a", selector: "h1.x, a[href]" }])];
  const { artifacts } = await analysed('<H1 CLASS="x"> One\n two </H1><p><A HREF=/a>link</A>', { analysers });
  expect(JSON.parse(artifacts.fields).fields.a).toEqual(["One two", "link"]);
});

describe("odd attribute values", () => {
  it.each([
    ["a.png\n2x", ["a.png"]],
    ["x", ["x"]],
    [" ,a.png,, b.png 100w,c.png,", ["a.png", "b.png", "c.png"]],
    ["a.png 1x (p,q), b,c.png 2x", ["a.png", "b,c.png"]],
  ])("the srcset %j is split as a browser splits it", (srcset, names) => {
    const urls = read(`<img srcset="${srcset}">`).links.map(({ url }) => url);
    expect(urls).toEqual(names.map((name) => `${ORIGIN}/dir/${name}`));
  });

  it("a delay of a million digits and a letter is no refresh", () => {
    expect(parseRefresh(`${"1".repeat(1_000_000)}x`)).toBeUndefined();
  });

  it("a huge fragment leaves its URL valid", () => {
    expect(resolver(ORIGIN)(`/play#code/${"x".repeat(9000)}`)).toEqual({
      url: `${ORIGIN}/play`,
      fragment: "",
    });
  });

  it("a fragment with a stray % finds its anchor", () => {
    expect(read('<p id="50% off"><a href="#50% off">sale</a>').links).toEqual([]);
  });
});
