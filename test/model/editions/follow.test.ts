import { expect, test } from "vitest";
import { leadsElsewhere } from "../../../worker/model/editions/follow.ts";

const SITE = "https://kettle.test";
const pageOf = (path, lang, links) => ({
  url: SITE + path,
  lang,
  links: Object.entries(links).map(([href, text]) => ({
    url: SITE + href,
    text,
    kind: "page",
    region: "menu",
    rel: "alternate",
  })),
});
const followed = (wanted, start, paths, page = start) =>
  paths.filter((path) => !leadsElsewhere(wanted, start, page)(SITE + path));

const START = pageOf("/", "en", {
  "/de/": "Deutsch",
  "/docs/": "3.0",
  "/docs/2.0/": "2.0",
  "/docs/next/": "Next",
});
const PATHS = ["/blog", "/docs/a", "/docs/2.0/a", "/docs/next/a", "/de/", "/de/docs/a", "/de/docs/2.0/a"];

test.each([
  ["start", ["/blog", "/docs/a"]],
  ["3.0", ["/blog", "/docs/a"]],
  ["2.0", ["/docs/2.0/a"]],
  ["deutsch", ["/de/", "/de/docs/a"]],
  ["de/2.0", ["/de/", "/de/docs/2.0/a"]],
  ["fr", PATHS],
])("a crawl of %s keeps to it by the start page's switchers", (wanted, paths) => {
  expect(followed(wanted, START, PATHS)).toEqual(paths);
});

test("a later page's hreflang tells of translated addresses and of parameters", () => {
  const page = pageOf("/about", "en", { "/wir": "hreflang de", "/about?lang=fi": "hreflang fi" });
  expect(followed("start", pageOf("/", "en", {}), ["/wir", "/jobs?lang=fi", "/jobs"], page)).toEqual([
    "/jobs",
  ]);
});

test.each([
  ["en", ["/en-gb/a"]],
  [undefined, ["/de/a"]],
])("a start page with lang %s that only chooses leads on to one language", (lang, paths) => {
  const start = pageOf("/", lang, { "/de/": "Deutsch", "/en-gb/": "English" });
  expect(followed("start", start, ["/de/a", "/en-gb/a"])).toEqual(paths);
});

test("a start page in none of its links' languages leads on to the first", () => {
  const start = pageOf("/", "en", { "/de/": "Deutsch", "/fr/": "Français" });
  expect(followed("start", start, ["/de/a", "/fr/a"])).toEqual(["/de/a"]);
});

test("the language that the start page's own links carry is the start's", () => {
  const start = pageOf("/", "en", {
    "/?l=en-gb": "English",
    "/?l=de": "Deutsch",
    "/a?l=en-gb": "A",
    "/b?l=en-gb": "B",
  });
  expect(followed("start", start, ["/a?l=en-gb", "/a?l=de"])).toEqual(["/a?l=en-gb"]);
});

test("departments, courses, releases and pagers are no other edition", () => {
  const links = {
    "/it/": "IT",
    "/german/": "German",
    "/releases/1.0/": "1.0",
    "/releases/2.0/": "2.0",
    "/page/2/": "2",
    "/3/": "Next",
  };
  expect(followed("start", pageOf("/", "en", links), Object.keys(links))).toEqual(Object.keys(links));
});
