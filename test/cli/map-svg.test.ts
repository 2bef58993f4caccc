import { DOMParser } from "linkedom";
import { expect, test } from "vitest";
import { cli } from "../support/cli.ts";
import { page, serveSite } from "../support/site.ts";

test("map --format svg draws each page, and a line from its parent", async () => {
  const site = await serveSite({ "/": page("Home", "/a", "/gone"), "/a": page("A", "/b"), "/b": page("B") });
  const { code, stdout } = await cli(["map", site.url, "--format", "svg"]);
  const svg = new DOMParser().parseFromString(stdout, "image/svg+xml");
  const all = (selector) => [...svg.querySelectorAll(selector)];
  const pathOf = (element) => element?.getAttribute("data-url").replace(site.origin, "");
  const pageAt = (x, y) => pathOf(all(`circle[cx="${x}"][cy="${y}"]`)[0]);
  const ends = (line) =>
    [1, 2].map((end) => pageAt(line.getAttribute(`x${end}`), line.getAttribute(`y${end}`)));

  expect(code).toBe(0);
  expect(all("[data-url]").map(pathOf).sort()).toEqual(["/", "/a", "/b", "/gone"]);
  expect(all("circle").map(pathOf).sort()).toEqual(["/", "/a", "/b"]);
  expect(all("line").map(ends).sort()).toEqual([
    ["/", undefined],
    ["/", "/a"],
    ["/a", "/b"],
  ]);
  expect(all("[transform]")).toEqual([]);
  expect(all("text").map((text) => text.textContent)).toEqual(expect.arrayContaining(["Home", "Broken"]));
});

test("on a flat site, where pages hang from groups, lines still lead from the start to every page", async () => {
  const paths = Array.from({ length: 90 }, (_, n) => `/${["git", "api", "faq"][n % 3]}-${n}`);
  const site = await serveSite({ "/": page("Home", ...paths), "*": page("Page") });
  const { stdout } = await cli(["map", site.url, "--format", "svg", "--no-sitemap"]);
  const svg = new DOMParser().parseFromString(stdout, "image/svg+xml");
  const point = (element, ...names) => names.map((name) => element.getAttribute(name)).join();
  const lines = [...svg.querySelectorAll("line")];
  const parents = new Map(lines.map((line) => [point(line, "x2", "y2"), point(line, "x1", "y1")]));
  const top = (at) => (parents.has(at) ? top(parents.get(at)) : at);
  const pages = [...svg.querySelectorAll("circle")].map((circle) => point(circle, "cx", "cy"));

  expect(lines.length).toBeGreaterThan(paths.length);
  expect(pages).toHaveLength(91);
  expect(new Set(pages.map(top)).size).toBe(1);
});
