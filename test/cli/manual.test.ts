import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

const DOCS = readdirSync("docs", { recursive: true, encoding: "utf8" }).map((name) => join("docs", name));
const PAGES = ["README.md", "CONTRIBUTING.md", ...DOCS.filter((name) => name.endsWith(".md"))];

const proseOf = (page: string): string => readFileSync(page, "utf8").replace(/^```.*?^```/gms, "");

/** The fragments that GitHub gives a page's headings. */
function anchorsOf(page: string): string[] {
  const headings =
    proseOf(page)
      .toLowerCase()
      .match(/(?<=^#+ ).*/gm) ?? [];
  return headings.map((heading) => heading.replace(/[^\w -]/g, "").replaceAll(" ", "-"));
}

test.each(PAGES)("every relative link in %s leads to a file and a heading that exist", (page) => {
  const links = proseOf(page).match(/(?<=\]\()(?!https?:)[^)]+/g) ?? [];
  const dead = links.filter((link) => {
    const [path, anchor] = link.split("#");
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
  });
  expect(dead).toEqual([]);
});
