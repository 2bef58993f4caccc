import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { a, doc, hreflang, inFolder, linking, manual, PAGES, routesOf } from "../model/editions/sites.ts";
import { cli, folder } from "../support/cli.ts";
import { serveSite } from "../support/site.ts";

/** Gives the function that runs a command on the site, and returns what it printed with addresses as paths. */
async function runnerFor(routes) {
  const { url, origin } = await serveSite(routes);
  return async (command, ...flags) => {
    const { stdout, stderr } = await cli([command, url, ...flags]);
    return (stdout || stderr).replaceAll(origin, "");
  };
}

const listed = (sitemap) => Array.from(sitemap.matchAll(/<loc>(.*?)</g), ([, path]) => path);
const findingsIn = (json, kinds) => JSON.parse(json).graph.findings.filter(({ kind }) => kinds.test(kind));

test("twins are no duplicates, but a copy within an edition is", async () => {
  const routes = manual((_, name) => ({
    title: `Docs ${name}`,
    head: `<meta name=description content="On ${name}">`,
  }));
  const run = await runnerFor(
    linking({ ...routes, "/de/docs/2.0/again": routes["/de/docs/2.0/about"] }, "/de/docs/2.0/again"),
  );
  const findings = findingsIn(
    await run("check", "--rules", "discoverability", "--format", "json"),
    /duplicate/,
  );
  expect(findings.map(({ kind }) => kind)).toEqual(["duplicate"]);
});

test("regional twins stay in the sitemap, even of a single page", async () => {
  const head = hreflang({ "en-US": "/kettle-us", "en-GB": "/kettle-gb" });
  const kettle = doc({ lang: "en", title: "Kettle", head });
  const run = await runnerFor(
    linking({ "/kettle-us": kettle, "/kettle-gb": kettle }, "/kettle-us", "/kettle-gb"),
  );
  expect(listed(await run("map", "--format", "sitemap"))).toEqual(["/", "/kettle-us", "/kettle-gb"]);
});

test("old versions are one finding, until they are hidden", async () => {
  const found = async (isHidden) => {
    const run = await runnerFor(
      manual((edition) => ({ head: isHidden.test(edition) ? "<meta name=robots content=noindex>" : "" })),
    );
    const findings = findingsIn(await run("check", "--rules", "old-versions", "--format", "json"), /./);
    return findings.map(({ from }) => from[0].text);
  };
  expect(await found(/de 1/)).toEqual(["12 pages of 2 old versions: 2.0, 1.0"]);
  expect(await found(/[12]\.0/)).toEqual([]);
});

test("a fault that every edition repeats is one cause", async () => {
  const run = await runnerFor(
    manual((_, name) => ({ body: { about: a("gone"), prices: a("contact#map") }[name] })),
  );
  const headlines = (await run("check")).match(/^ {2}\d.*?editions/gm);
  expect(headlines).toEqual([
    "  6 broken URLs, the same in several editions",
    "  6 missing anchors, the same in several editions",
  ]);
});

test("check and audit show what a language lacks, unless the crawl was cut short", async () => {
  const routes = routesOf(["en", "de"], PAGES, inFolder, (lang) => ({ lang }));
  const run = await runnerFor(
    linking({ ...routes, "/jobs": doc({ lang: "en", title: "Jobs" }) }, "/de/", "/jobs"),
  );
  expect(await run("check")).toContain("Not translated\n  Deutsch lacks 1 of 5 documents\n    /jobs\n");
  expect(await run("audit")).toContain("Deutsch lacks 1 of 5 documents\n    /jobs\n");
  const { untranslated } = JSON.parse(await run("audit", "--format", "json"));
  expect(untranslated).toEqual([{ edition: "de", name: "Deutsch", documents: 5, lacks: ["/jobs"] }]);
  expect(await run("check", "--max-pages", "7")).not.toContain("lacks");
});

test("llms.txt gives the start's edition or the one that is named, and points to the others", async () => {
  const run = await runnerFor(manual());
  const linksOf = async (...flags) =>
    (await run("map", "--format", "llms", ...flags)).match(/(?<=^- \[.*\]\()[^)]*/gm);
  const pagesIn = (path) => PAGES.map((name) => path + name);
  const start = await linksOf();
  expect(start.slice(0, 5).sort()).toEqual(["/", ...pagesIn("/docs/")].sort());
  expect(start.slice(5)).toEqual(expect.arrayContaining(["/docs/2.0/", "/docs/1.0/", "/de/"]));
  expect(start.filter((path) => path.endsWith("about"))).toHaveLength(1);
  const german = await linksOf("--edition", "de/2.0");
  expect(german.slice(0, 4).sort()).toEqual(pagesIn("/de/docs/2.0/").sort());
  expect(german.slice(4)).toContain("/");
  expect(await linksOf("--edition", "all")).toHaveLength(26);
});

test("llms.txt of a version has that version's sections, and not one for its language", async () => {
  const run = await runnerFor(manual());
  const headings = (await run("map", "--format", "llms", "--edition", "de/2.0")).match(/^## .*/gm);
  expect(headings).toEqual(["## Pages", "## Optional"]);
});

test("reports keep to an edition that shows only once the site has been read", async () => {
  const more = (lang, name) => ({ lang, body: name === "about" ? a(`/gone-${lang}`) : "" });
  const run = await runnerFor(linking(routesOf(["en", "de"], PAGES, inFolder, more), "/de/"));
  const findings = findingsIn(await run("check", "--edition", "de", "--format", "json"), /broken/);
  expect(findings.map(({ url }) => url)).toEqual(["/gone-de"]);
  expect(listed(await run("map", "--edition", "de", "--format", "sitemap"))).toEqual(
    PAGES.map((name) => `/de/${name}`),
  );
  expect(await run("audit", "--edition", "de", "--format", "csv")).not.toMatch(/^\/about/m);
  expect(await run("audit", "--edition", "fr")).toContain(
    'The site has no edition "fr". Its editions are start (English), de (Deutsch).',
  );
});

test("a saved graph is narrowed to an edition, and stays a graph", async () => {
  const { url, origin } = await serveSite(manual());
  const [whole, part] = ["whole.json", "part.json"].map((name) => join(folder(), name));
  await cli(["map", url, "-o", whole]);
  const graph = JSON.parse(readFileSync(whole, "utf8"));
  const [head, page] = graph.nodes.filter(({ edition }) => edition === "de/1.0");
  page.menu = [head.id, "Word"];
  writeFileSync(whole, JSON.stringify(graph));
  await cli(["map", whole, "--edition", "de/1.0", "-o", part]);
  const { nodes } = JSON.parse(readFileSync(part, "utf8"));
  expect(nodes[nodes.find((node) => node.url === page.url).menu[0]].url).toBe(head.url);
  const { stdout } = await cli(["map", part, "--format", "sitemap"]);
  expect(listed(stdout.replaceAll(origin, "")).sort()).toEqual(
    PAGES.map((name) => `/de/docs/1.0/${name}`).sort(),
  );
  const changes = JSON.parse((await cli(["diff", whole, part, "--format", "json"])).stdout);
  expect(changes.removed).toEqual([]);
});
