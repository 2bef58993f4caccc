import { describe, expect, it } from "vitest";
import { findingsOf, graphOf } from "../support/crawl.ts";
import { file, page, serveSite } from "../support/site.ts";

const MONTHS = [
  "January",
  "février",
  "März",
  "abril",
  "maggio",
  "juni",
  "July",
  "août",
  "September",
  "ottobre",
  "noviembre",
  "Dezember",
];
const day = (date, days) => new Date(Date.parse(date) + days * 86_400_000).toISOString().slice(0, 10);
const monthPath = (months) => `/s/${Math.floor(months / 12)}/${(months % 12) + 1}/`;
const monthsIn = (url) => url.split("/")[2] * 12 + (url.split("/")[3] - 1);

async function crawlFrom(first, answer, maxPages = 3000) {
  const site = await serveSite({
    "/": page("Home", first),
    "*": ({ url }) =>
      (url.startsWith("/s/") && answer(url, new URL(url, "http://s").searchParams)) || { status: 410 },
  });
  return graphOf(site.url, { maxPages });
}

describe("a trap is left and named", () => {
  it.each([
    [
      "months",
      "/s/2020/6/",
      (url) => page(`Events ${url}`, monthPath(monthsIn(url) - 1), monthPath(monthsIn(url) + 1)),
      /calendar/,
      60,
    ],
    [
      "months named in any language",
      "/s/2020/6/",
      (url) => page(MONTHS[monthsIn(url) % 12], monthPath(monthsIn(url) + 1)),
      /calendar/,
      400,
    ],
    [
      "days, in several views",
      "/s/?view=day&date=2020-06-01",
      (_, query) =>
        page(
          "Events",
          ...["day", "week"].flatMap((view) =>
            [-1, 1].map((step) => `?view=${view}&date=${day(query.get("date"), step)}`),
          ),
        ),
      /calendar/,
      120,
    ],
    [
      "a numbered calendar",
      "/s/calendar?month=1",
      (_, query) => page(`Month ${query.get("month")}`, `?month=${Number(query.get("month")) + 1}`),
      /calendar/,
      30,
    ],
    ["a menu of relative links", "/s/", () => page("Folder", "a/", "b/", "c/", "d/", "e/"), /repeat/, 200],
    ["repeating folders", "/s/", () => page("Folder", "a/", "b/"), /repeat/, 100],
    [
      "a growing query",
      "/s/?next=",
      (url) => page("Login", `/s/?next=${encodeURIComponent(url)}`),
      /grow/,
      100,
    ],
    [
      "facets",
      "/s/",
      (_, query) =>
        page(
          "Shop",
          ...["a", "b", "c", "d", "e", "f"].flatMap((name) =>
            [1, 2, 3].map(
              (value) => `?${new URLSearchParams({ ...Object.fromEntries(query), [name]: value })}`,
            ),
          ),
        ),
      /filters/,
      400,
    ],
    [
      "empty numbered pages",
      "/s/?page=1",
      (_, query) => page("Nothing here", `?page=${Number(query.get("page")) + 1}`),
      /numbered/,
      1010,
    ],
    [
      "session ids",
      "/s/a?PHPSESSID=0",
      () => page("Shop", ...["a", "b"].map((name) => `${name}?PHPSESSID=${crypto.randomUUID()}`)),
      /session id/,
      3,
    ],
  ])("%s", async (_, first, answer, name, mostPages) => {
    const graph = await crawlFrom(first, answer);
    expect(graph.graph.stop).toBe("complete");
    expect(graph.nodes.length).toBeLessThanOrEqual(mostPages);
    expect(findingsOf(graph, "trap").map(({ message }) => message)).toEqual([expect.stringMatching(name)]);
  });
});

describe("a long list of real pages is no trap", () => {
  const word = (n) =>
    n
      .toString(26)
      .replace(/\d/g, (digit) => "qrstuvwxyz"[digit])
      .padStart(3, "z");
  const numberIn = (url) => Number(/\d+/.exec(url));

  it.each([
    [
      "pagination",
      "/s/page/1",
      (url) =>
        url.includes("item") || numberIn(url) === 1100
          ? page("Item")
          : page("List", `/s/page/${numberIn(url) + 1}`, `/s/item/${numberIn(url)}`),
      2200,
    ],
    [
      "a chain of chapters",
      "/s/1",
      (url) => page(word(numberIn(url)), `/s/${Math.min(numberIn(url) + 1, 1100)}`),
      1101,
    ],
    [
      "monthly archives with posts",
      "/s/2020/12/",
      (url) =>
        url.endsWith("/")
          ? page("Archive", monthPath(Math.max(monthsIn(url) - 1, 2011 * 12)), word(monthsIn(url)))
          : page("Post"),
      241,
    ],
    [
      "a diary",
      "/s/2020-12-31",
      (url) =>
        page(
          word(Date.parse(url.slice(3)) / 86_400_000),
          url.endsWith("2020-01-01") ? "/" : `/s/${day(url.slice(3), -1)}`,
        ),
      367,
    ],
  ])("%s", async (_, first, answer, pages) => {
    const graph = await crawlFrom(first, answer);
    expect([graph.nodes.length, findingsOf(graph, "trap")]).toEqual([pages, []]);
  });
});

it("crawls the whole of a site that routes by query", async () => {
  const site = await serveSite({
    "*": ({ url }) => {
      const next = Math.min(Number(/p=(\d+)/.exec(url)?.[1] ?? 0) + 1, 9);
      return page("Blog", `/?p=${next}`, "/?cat=1", "/?author=1", "/?page_id=2");
    },
  });
  expect((await graphOf(site.url)).nodes).toHaveLength(13);
});

it("crawls the whole of a wiki whose pages each offer several views", async () => {
  const names = ["Ant", "Bee", "Cat", "Dog", "Eel", "Fox"];
  const site = await serveSite({
    "*": ({ url }) => {
      const name = /title=(\w+)/.exec(url)?.[1] ?? "Ant";
      const next = names[names.indexOf(name) + 1] ?? name;
      return page(name, `/?title=${next}`, `/?title=${name}&action=edit`, `/?title=${name}&print=1`);
    },
  });
  expect((await graphOf(`${site.url}?title=Ant`)).nodes).toHaveLength(3 * names.length);
});

it.each([
  ["stylesheets", "/n.css", (next) => file("text/css", `@import "${next}";`)],
  ["sitemaps", "/sitemap.xml", (next) => file("application/xml", `<sitemap><loc>${next}</loc></sitemap>`)],
])("leaves %s that name new ones without end", async (_, path, naming) => {
  let named = 0;
  const site = await serveSite({
    "/": '<link rel="stylesheet" href="/n.css">',
    "*": ({ url }) => (url.startsWith(path) ? naming(`${path}?n=${++named}`) : { status: 410 }),
  });
  expect(findingsOf(await graphOf(site.url), "trap")).toHaveLength(1);
  expect(named).toBe(10);
});
