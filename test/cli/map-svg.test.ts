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
