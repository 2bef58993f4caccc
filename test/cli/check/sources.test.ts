import { expect, test } from "vitest";
import { cli, folder } from "../../support/cli.ts";
import { serveSite } from "../../support/site.ts";

const a = (href, text) => `<a href="${href}">${text}</a>`;
const built = (title, body, menu = "") =>
  `<title>${title} | Kettle</title><nav>${menu}</nav><main><h1>${title}</h1>${body}</main>`;

/** Each place of an error, as "page href source:line". */
async function traced(files, target = "site", sources = ["docs"]) {
  const flags = sources.flatMap((name) => ["--sources", name]);
  const { stdout, stderr } = await cli(["check", target, ...flags, "-f", "json"], { cwd: folder(files) });
  expect(stderr).toBe("");
  const errors = JSON.parse(stdout).graph.findings.filter(({ severity }) => severity === "error");
  const places = errors.flatMap(({ from }) => from);
  return places
    .map(({ url, href, sourceFile, sourceLine }) => {
      return `${new URL(url).pathname} ${href} ${sourceFile ? `${sourceFile}:${sourceLine}` : "template"}`;
    })
    .sort();
}

test("number prefixes, slugs and references are followed, and a menu's link is not blamed on Markdown", async () => {
  const menu = `${a("/gone/", "Gone")}\n${a("/guide/setup/", "Setup")}${a("/hot-water/", "Boiling")}\n`;
  expect(
    await traced({
      "docs/index.md": "# Home\n",
      "docs/01-guide/02-setup.md": "# Setup\n\n`[Gone](../gone.md)`\n\n[Gone](../gone.md)\n",
      "docs/boil.md":
        "---\nslug: hot-water\ntitle: Boiling\n---\n\nSee [the lid][lid].\n\n[lid]: 01-guide/02-setup.md#lid\n",
      "site/index.html": built("Home", "", menu),
      "site/guide/setup/index.html": built("Setup", a("../../gone/", "Gone"), menu),
      "site/hot-water/index.html": built("Boiling", a("/guide/setup/#lid", "the lid"), menu),
    }),
  ).toEqual([
    "/ /gone/ template",
    "/guide/setup/ ../../gone/ docs/01-guide/02-setup.md:5",
    "/guide/setup/ /gone/ template",
    "/hot-water/ /gone/ template",
    "/hot-water/ /guide/setup/#lid docs/boil.md:8",
  ]);
});

test("a footer that no markup sets apart is known by its repeating, and equal links pair off in order", async () => {
  const footer = `\n<div>${a("/", "Home")}${a("/terms.html", "Terms")}${a("/b.html", "B")}${a("/c.html", "C")}</div>`;
  const places = await traced({
    "docs/index.md": "# Home\n\n[Terms](terms.md)\n\n[Terms](terms.md)\n",
    "docs/b.md": "# B\n",
    "docs/c.md": "# C\n",
    "docs/SUMMARY.md": "[Home](index.md) [Terms](terms.md) [B](b.md) [C](c.md)\n",
    "site/index.html": `<h1>Home</h1>${a("terms.html", "Terms")}\n${a("terms.html", "Terms")}${footer}`,
    "site/b.html": `<h1>B</h1>${footer}`,
    "site/c.html": `<h1>C</h1>${footer}`,
  });
  expect(places).toEqual([
    "/ /terms.html template",
    "/ terms.html docs/index.md:3",
    "/ terms.html docs/index.md:5",
    "/b.html /terms.html template",
    "/c.html /terms.html template",
  ]);
});

test.each([
  ["differ on another page", (version) => `Since${version}`.replace(".", "")],
  ["are the same", () => "Since"],
])("each version and language has its own folder, where the versions %s", async (_, headingOf) => {
  const editions = [
    ["docs", "docs/next", "3.0"],
    ["versioned_docs/version-2.8", "docs", "2.8"],
    ["versioned_docs/version-2.7", "docs/2.7", "2.7"],
    ["i18n/zh/content-docs/version-2.7", "zh/docs/2.7", "2.7"],
    ["i18n/zh/content-docs/current", "zh/docs/next", "3.0"],
  ];
  const files = { "site/index.html": built("Home", "") };
  for (const [source, path, version] of editions) {
    const heading = headingOf(version);
    files[`${source}/use.md`] = "# Use\n\n[Lid](./lid.md)\n";
    files[`${source}/welcome.md`] = "---\nslug: /\n---\n# Welcome\n\n[Lid](./lid.md)\n";
    files[`site/${path}/index.html`] = built("Welcome", a(`/${path}/lid/`, "Lid"));
    files[`${source}/news.md`] = `# News\n\n## ${heading}\n`;
    files[`site/${path}/use/index.html`] = built("Use", a(`/${path}/lid/`, "Lid"));
    files[`site/${path}/news/index.html`] = built("News", `<h2 id="${heading}">${heading}</h2>`);
  }
  expect(await traced(files, "site", ["docs", "versioned_docs", "i18n"])).toEqual(
    editions
      .flatMap(([source, path]) => [
        `/${path}/use/ /${path}/lid/ ${source}/use.md:3`,
        `/${path}/ /${path}/lid/ ${source}/welcome.md:6`,
      ])
      .sort(),
  );
});

test("links in shortcodes, roles, admonitions, front matter and included files are found", async () => {
  const source = [
    "---\nhero:\n  - text: Start\n    link: /start\n---\n# Home\n",
    '[Spout]({{< ref "parts.md" >}}#spout)\n',
    "[Lid]({{ site.baseurl }}/lid.html)\n",
    "{doc}`the handle <handle>`\n",
    "!!! note\n\n    See [the base](base.md).\n",
    "{{#include ../snippets/warning.md}}\n",
  ];
  const links = [
    a("start.html", "Start"),
    a("parts.html#spout", "Spout"),
    a("/lid.html", "Lid"),
    a("handle.html", "the handle"),
    a("base.html", "the base"),
    a("/burns.html", "burns"),
    a("parts.html", "Parts"),
  ];
  expect(
    await traced({
      "docs/index.md": source.join("\n"),
      "docs/parts.md": "# Parts\n",
      "docs/snippets/warning.md": "Steam\n[burns](/burns.html).\n",
      "docs/snippets/unused.md": "[burns](/burns.html)\n",
      "site/index.html": built("Home", links.join("")),
      "site/parts.html": built("Parts", a("/burns.html", "burns")),
    }),
  ).toEqual([
    "/ /burns.html docs/snippets/warning.md:2",
    "/ /lid.html docs/index.md:10",
    "/ base.html docs/index.md:16",
    "/ handle.html docs/index.md:12",
    "/ parts.html#spout docs/index.md:8",
    "/ start.html docs/index.md:4",
    "/parts.html /burns.html template",
  ]);
});

test("a link is found when the generator gave it another address, or a listing quotes it", async () => {
  const use = `<h2 id="lid">Lid</h2>${a("/gone/", "Gone")}`;
  expect(
    await traced({
      "docs/index.md": "# Home\n\n[Spout](/guide/use#spout)\n\n[Dead](guide/nope.md)\n",
      "docs/guide/use.md": "---\nslug: using-it\n---\n# Use\n\n## Lid\n\n[Gone](/gone/)\n",
      "site/index.html": built("Home", a("/using-it/#spout", "Spout") + a("#guide/nope.md", "Dead")),
      "site/using-it/index.html": built("Use", use),
      "site/guide/index.html": built("Guide", `<h2 id="use">Use</h2>${use}`),
    }),
  ).toEqual([
    "/ #guide/nope.md docs/index.md:5",
    "/ /using-it/#spout docs/index.md:3",
    "/guide/ /gone/ docs/guide/use.md:8",
    "/using-it/ /gone/ docs/guide/use.md:8",
  ]);
});

test("a dead link is told from a working one that differs only in letter case", async () => {
  const links = ["use.html#Boil", "use.html#boil", "Use.html", "use.html"].map((href) => a(href, "Use"));
  expect(
    await traced({
      "docs/index.md": "# Home\n\n[Use](use.md#Boil)\n[Use](use.md#boil)\n[Use](Use.md)\n[Use](use.md)\n",
      "docs/use.md": "# Use\n\n## Boil\n",
      "site/index.html": built("Home", links.toReversed().join("")),
      "site/use.html": built("Use", '<h2 id="boil">Boil</h2>'),
    }),
  ).toEqual(["/ Use.html docs/index.md:5", "/ use.html#Boil docs/index.md:3"]);
});

test("a working anchor in a table of contents is not blamed for a dead link that ends like it", async () => {
  const links = [a("#lid", "Lid"), a("#lid-1", "Lid"), a("/old/use.html#lid", "Lid")];
  expect(
    await traced({
      "docs/use.md": "# Use\n\n[Lid](#lid)\n[Lid](#lid-1)\n[Lid](/old/use.md#lid)\n\n## Lid\n",
      "site/index.html": built("Home", a("use.html", "Use")),
      "site/use.html": built("Use", `${links.join("\n")}<h2 id="lid">Lid</h2>`),
    }),
  ).toEqual(["/use.html #lid-1 docs/use.md:4", "/use.html /old/use.html#lid docs/use.md:5"]);
});

test("the last link of a menu that no markup sets apart is not blamed on a page like its own", async () => {
  const names = ["index", "b", "c", "d", "e"];
  const menu = names.map((name) => a(`/${name}.html`, name)).join("") + a("/terms.html", "Terms");
  const headings = ["Fill", "Boil", "Pour", "Dry"];
  const files = names.flatMap((name) => [
    [`docs/${name}.md`, `---\ntitle: ${name}\n---\n## ${headings.join("\n## ")}\n`],
    [
      `site/${name}.html`,
      `<title>${name}</title>${menu}${a("/b.html", `After ${name}`)}${headings.map((id) => `<h2 id="${id}">${id}</h2>`).join("")}`,
    ],
  ]);
  const like = `## ${headings.join("\n## ")}\n[Terms](/terms.html)\n`;
  const places = await traced({ ...Object.fromEntries(files), "docs/draft.md": like });
  expect(new Set(places.map((place) => place.split(" ")[2]))).toEqual(new Set(["template"]));
});

test("a live site is traced too", async () => {
  const { url } = await serveSite({ "/": built("Home", a("/gone", "Gone")) });
  expect(await traced({ "docs/index.md": "# Home\n\n[Gone](/gone)\n" }, url)).toEqual([
    "/ /gone docs/index.md:3",
  ]);
});

test.each([
  ["text", "404 Not Found: http://localhost/安装/\n    from docs/index.md:3 “步骤” as 01-安装.md\n"],
  [
    "github",
    "::error file=docs/index.md,line=3,title=broken::http://localhost/安装/: 404 Not Found%0AWritten as 01-安装.md",
  ],
  ["junit", 'file="docs/index.md"'],
  ["junit", "Linked from docs/index.md:3 “步骤” as 01-安装.md"],
  ["csv", ",/%E5%AE%89%E8%A3%85/,docs/index.md,3"],
])("--format %s names the source, and the link as it is written there", async (format, expected) => {
  const cwd = folder({
    "docs/index.md": "# 首页\n\n[步骤](01-安装.md)\n",
    "site/index.html": built("首页", a("/%E5%AE%89%E8%A3%85/", "步骤")),
  });
  expect((await cli(["check", "site", "--sources", "docs", "-f", format], { cwd })).stdout).toContain(
    expected,
  );
});

test("a folder that is not there is refused, and sources that made no page are named as such", async () => {
  const cwd = folder({ "notes/todo.md": "# To do\n", "site/index.html": built("Home", "") });
  expect(await cli(["check", "site", "--sources", "dcos"], { cwd })).toMatchObject({
    code: 2,
    stderr: "sitelume: --sources: there is no folder dcos.\n",
  });
  expect((await cli(["check", "site", "--sources", "notes"], { cwd })).stdout).toContain(
    "No page was made from",
  );
});
