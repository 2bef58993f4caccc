import fc from "fast-check";
import { expect, test } from "vitest";
import { analysed, soundPage } from "../../support/health.ts";

const flawsIn = async (html) =>
  Object.fromEntries(
    Object.entries((await analysed(html)).facts.faults).map(([flaw, { count }]) => [flaw, count]),
  );

test.each([
  '<img src="a.png" alt="">',
  "<img src=a.png alt>",
  '<img src="a.png" role="presentation"><img src="b.png" role="NONE">',
  '<div aria-hidden="true"><img src="a.png"><button></button></div>',
  '<p hidden><input></p><p style="color:red; DISPLAY: none"><a href="/"></a></p><dialog><input></dialog>',
  '<noscript><img src="pixel.gif"></noscript><template><input id="a"></template><p id="a"></p>',
  '<IMG SRC="a.png" ALT="A"><LABEL FOR="q">Q</LABEL><INPUT ID="q"><INPUT TYPE="HIDDEN">',
  "<label>Name <span><input></span></label>",
  '<input id="q"><label for="q"><img src="a.png" alt="Search"></label>',
  '<input aria-labelledby="gone b"><span id="b" hidden>Name</span>',
  '<input aria-label="Q"><select title="Q"></select><textarea placeholder="Q"></textarea>',
  '<input type="submit"><input type="reset"><input type="button" value="Go"><input type="image" alt="Go">',
  '<a href="/"><img src="a.png" alt="Home"></a><a href="/"><svg><title>Home</title></svg></a>',
  '<a href="/"><span><i aria-label="Home"></i></span></a><a name="top"></a><a href="/" title="Home"></a>',
  '<button><span class="sr-only">Close</span></button><button><x-icon></x-icon></button>',
  '<svg role="img"><title>Chart</title></svg><div role="checkbox">Agree</div>',
  '<h2>A</h2><h3>B</h3><h1>C</h1><h4 aria-level="2">D</h4><h6 hidden>E</h6><h5 role="tab">F</h5>',
  '<p role="future note"></p><p role="doc-toc"></p><p role="doc-part"></p><p role=""></p><p role=" Navigation "></p>',
  '<p id="a"></p><p id="A"></p><p id=""></p><p id=""></p>',
  '<iframe title="Map"></iframe><iframe tabindex="-1"></iframe>',
  '<meta name="viewport" content="width=device-width, maximum-scale=5, user-scalable=yes">',
])("nothing is wrong with %s", async (body) => {
  expect(await flawsIn(soundPage("T", body))).toEqual({});
});

test.each([
  ['<img src="a.png"><IMG SRC="b.png"><img alt=" "><input type="image"><area href="/">', { "image-alt": 5 }],
  ['<div role="img">:-)</div>', { "image-alt": 1 }],
  ["<input><textarea>Text</textarea><label><select><option>A</option></select></label>", { "form-label": 3 }],
  [
    '<label for="a"></label><input id="a"><input aria-labelledby="gone"><p role="textbox">A</p>',
    { "form-label": 3 },
  ],
  ['<a href="/"> &nbsp; </a><a href="/"><img src="a.png" alt=""></a>', { "link-name": 2 }],
  ['<a href="/"><span aria-hidden="true">→</span></a><a href="/"><style>a{}</style></a>', { "link-name": 2 }],
  ['<button><svg><path/></svg></button><input type="button"><b role="button"></b>', { "button-name": 3 }],
  ['<iframe src="/a">Text</iframe>', { "frame-title": 1 }],
  ['<h1>A</h1><h3>B</h3><p role="heading" aria-level="5">C</p>', { "heading-order": 2 }],
  ['<p role="navigaton"></p><p role="widget"></p>', { "aria-role": 2 }],
  ['<p id="a"></p><P ID="a"></P><p id="a" hidden></p>', { "duplicate-id": 2 }],
  ['<meta name="Viewport" content="user-scalable = no">', { zoom: 1 }],
  ['<meta name="viewport" content="maximum-scale=1.0">', { zoom: 1 }],
])("%s has flaws", async (body, flaws) => {
  expect(await flawsIn(soundPage("T", body))).toEqual(flaws);
});

test.each([
  ['<!-- a --><!DOCTYPE html><HTML LANG="pt-BR">', {}],
  ['<?xml version="1.0"?>\n<!DOCTYPE html>\n<html lang="zh-Hant">', {}],
  ['<html lang="english">', { language: 1 }],
  ['<html lang="en_US">', { language: 1 }],
  ["<title>T</title><p>A</p><img>", { language: 1, "image-alt": 1 }],
  ["", { language: 1 }],
])("the language of %j is judged", async (html, flaws) => {
  expect(await flawsIn(html)).toEqual(flaws);
});

test("xml:lang counts only in a page that is served as XML", async () => {
  const html = '<html xml:lang="en">';
  expect(await flawsIn(html)).toEqual({ language: 1 });
  expect((await analysed(html, { type: "application/xhtml+xml" })).facts.faults).toEqual({});
});

test("each element at fault comes with its line, and enough of its tag to find it", async () => {
  const body =
    '\n<img width="1" src="a.png">\r\n<template><p>\n<b></template></p></br><svg><g/></svg>\n<img\nsrc="b.png">';
  const { facts } = await analysed(soundPage("T", body));
  expect(facts.faults["image-alt"]).toEqual({
    count: 2,
    places: [
      { line: 2, text: '<img src="a.png">' },
      { line: 5, text: '<img src="b.png">' },
    ],
  });
});

test("whatever markup stands before an element, its line is right", async () => {
  const pieces = [
    "\n",
    "<p>",
    "</p>",
    "</br>",
    "<li>",
    "<br/>",
    "<svg>",
    "</svg>",
    "<g/>",
    "<template><i></template>",
    "<!-- <b>\n -->",
    "<table><td>",
    "<script>'<a>'</script>",
    "<x y='\n'>",
    "<form>",
    "</div>",
  ];
  await fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom(...pieces), { maxLength: 30, size: "max" }), async (before) => {
      const { facts } = await analysed(`${before.join("")}<img>`);
      expect(facts.faults["image-alt"].places).toEqual([
        { line: before.join("").split("\n").length, text: "<img>" },
      ]);
    }),
  );
});

test("a page's places are bounded, and its faults are all counted", async () => {
  const { count, places } = (await analysed("<img>".repeat(500))).facts.faults["image-alt"];
  expect([count, places.length]).toEqual([500, 100]);
});

test("a page nested without end is read as far as is affordable, with no false alarm at the cut", async () => {
  const body = `<img><a href="/">${"<b>".repeat(300_000)}Home`;
  expect(await flawsIn(soundPage("T", body))).toEqual({ "image-alt": 1 });
});

test("a page longer than a tree may be raises no false alarm at the cut", async () => {
  const body = `<a href="/"><img src="data:,${"x".repeat(1_100_000)}" alt="Home"></a>`;
  expect(await flawsIn(soundPage("T", body))).toEqual({});
});

test("any markup gives small facts that survive JSON", async () => {
  const tags = [
    "a",
    "img",
    "label",
    "input",
    "svg",
    "link",
    "meta",
    "base",
    "time",
    "script",
    "html",
    "h4",
    "template",
  ];
  const names = [
    "href",
    "id",
    "for",
    "role",
    "srcset",
    "hreflang",
    "content",
    "aria-labelledby",
    "__proto__",
    'rel="alternate" x',
  ];
  const open = fc
    .tuple(
      fc.constantFrom(...tags),
      fc.array(fc.tuple(fc.constantFrom(...names), fc.string()), { maxLength: 4 }),
    )
    .map(([tag, pairs]) => `<${tag} ${pairs.map(([name, value]) => `${name}="${value}"`).join(" ")}>`);
  const piece = fc.oneof(
    open,
    fc.constantFrom(...tags).map((tag) => `</${tag}>`),
    fc.string(),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 40, size: "max" }), async (pieces) => {
      const { facts } = await analysed(pieces.join(""));
      expect(JSON.parse(JSON.stringify(facts))).toEqual(facts);
      expect(JSON.stringify(facts).length).toBeLessThan(4000);
    }),
  );
});
