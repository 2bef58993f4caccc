import { expect, test } from "vitest";
import { deliveryOf } from "../../../worker/crawl/analyse/delivery.ts";
import { parseDate } from "../../../worker/model/dates.ts";
import { analysed, soundPage } from "../../support/health.ts";

const contentOf = (head, headers, body = "") => analysed(soundPage("T", body, head), { headers });
const factsOf = async (...page) => (await contentOf(...page)).facts;
const DAY = Date.UTC(2024, 2, 5);

test.each([
  ['<META NAME="ROBOTS" CONTENT="NOINDEX,FOLLOW">', {}, true],
  ['<meta name="googlebot" content="none">', {}, true],
  ['<meta name="robots" content="index, max-image-preview: none">', {}, false],
  ['<meta name="otherbot" content="noindex">', {}, false],
  ["", { "x-robots-tag": "noarchive, NoIndex" }, true],
  ["", { "x-robots-tag": "googlebot: noindex" }, true],
  ["", { "x-robots-tag": "googlebot: none" }, true],
  ["", { "x-robots-tag": "otherbot: noindex" }, false],
  ["", { "x-robots-tag": "otherbot: nofollow, googlebot: noindex" }, true],
])("%s %j hides a page: %s", async (head, headers, hides) => {
  expect(Boolean((await contentOf(head, headers)).noindex)).toBe(hides);
});

test("alternates are resolved against the base, and feeds are none", async () => {
  const head = `<base href="/b/"><link rel="Alternate" hreflang="de" href="de/">
    <link rel="alternate" type="application/rss+xml" hreflang="en" href="/feed">`;
  expect((await factsOf(head)).alternates).toEqual([["de", "https://site.test/b/de/", 1]]);
});

test("only what holds up the first paint is blocking", async () => {
  const head = `<script src="a.js"></script><link rel="stylesheet" href="a.css">
    <script src="b.js" defer></script><script src="c.js" ASYNC></script><script type="module" src="d.js"></script>
    <link rel="stylesheet" media="print" href="p.css"><link rel="alternate stylesheet" href="q.css">`;
  const { faults } = await factsOf(head, {}, '<p>A</p><script src="late.js"></script>');
  expect(faults.blocking.places.map(({ text }) => text)).toEqual([
    '<script src="a.js">',
    '<link href="a.css">',
  ]);
});

test.each([
  ['<meta property="article:modified_time" content="2024-03-05T10:00:00Z">', { modified: DAY }],
  ['<meta name="DC.date" content="2024-03-05">', { published: DAY }],
  [
    '<script type="application/ld+json">{"@graph":[{"dateModified": "2024-03-05"}]}</script>',
    { modified: DAY },
  ],
  ['<time class="entry updated" datetime="2024-03-05"></time>', { modified: DAY }],
  ['<time datetime="2024-03-05">The concert</time>', {}],
])("%s dates a page", async (markup, dates) => {
  const { modified, published } = (await contentOf("", {}, markup)).dates ?? {};
  expect({ modified, published }).toEqual(dates);
});

test("a Last-Modified that is the moment of the request is no date", async () => {
  const moment = "Tue, 05 Mar 2024 10:00:00 GMT";
  expect((await contentOf("", { "last-modified": moment })).dates.lastModified).toBe(DAY);
  expect((await contentOf("", { "last-modified": moment, date: moment })).dates).toBeUndefined();
});

test.each([" 2024-03-05 ", "2024/3/5", "20240305", "2024-03-05 23:00", "March 5, 2024", "5 Mar 2024"])(
  "%j is a date",
  (text) => expect(parseDate(text)).toBe(DAY),
);

test.each(["03/05/2024", "2024-13-01", "Thu, 01 Jan 1970 00:00:00 GMT", "soon", "", "1709600000"])(
  "%j is no date to go by",
  (text) => expect(parseDate(text)).toBeUndefined(),
);

test.each([
  [{ "cache-control": "public, Max-Age=3600" }, 3600],
  [{ "cache-control": "s-maxage=3600" }, 0],
  [{ "cache-control": "no-cache, max-age=3600" }, 0],
  [{ date: "Tue, 05 Mar 2024 10:00:00 GMT", expires: "Tue, 05 Mar 2024 11:00:00 GMT" }, 3600],
  [{ expires: "0" }, 0],
])("%j lets a browser keep a body for %i seconds", (headers, seconds) => {
  expect(deliveryOf({ header: (name) => headers[name] }).cacheSeconds).toBe(seconds);
});
