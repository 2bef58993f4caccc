import { expect, test } from "vitest";
import { cli } from "../support/cli.ts";
import { serveSite, sitemap } from "../support/site.ts";

const link = (href) => `<a href="${href}">More</a>`;
const doc = (title, body = "", lang = "en") =>
  `<html lang=${lang}><title>${title}</title><main><h1>${title}</h1>${body}</main>`;

/** The headings, and each link as its text and path. */
async function llmsOf(routes) {
  const { url, origin, routes: served } = await serveSite(routes);
  const listed = Object.keys(routes).map((path) => origin + path);
  served["/sitemap.xml"] = sitemap(...listed);
  const { stdout } = await cli(["map", url, "--format", "llms"]);
  const lines = stdout.replaceAll(origin, "").match(/^## .*|^- .*?\]\(\S*\)/gm) ?? [];
  return lines.map((line) => line.replace(/^- \[(.*)\]\((.*)\)$/, "$1 $2"));
}

test("follows the menus, though the start's text links to their pages in another order", async () => {
  const nav = (...hrefs) => `<nav>${hrefs.map(link).join("")}</nav>`;
  const sidebar = nav("/guide/one", "/guide/two", "/guide/three");
  const teasers = ["/terms", "/guide/three", "/faq", "/api/b", "/api/a"].map(link).join("");
  expect(
    await llmsOf({
      "/": doc("Home", teasers) + nav("/about", "/guide/", "/api/", "/faq"),
      "/about": doc("About"),
      "/guide/": doc("Guide") + sidebar,
      "/guide/one": doc("One") + sidebar,
      "/guide/two": doc("Two") + sidebar,
      "/guide/three": doc("Three") + sidebar,
      "/api/": doc("API") + nav("/api/a", "/api/b"),
      "/api/a": doc("A"),
      "/api/b": doc("B"),
      "/faq": doc("FAQ"),
      "/terms": doc("Terms"),
    }),
  ).toEqual([
    ...["## Pages", "Home /", "About /about"],
    ...["## Guide", "Guide /guide/", "One /guide/one", "Two /guide/two", "Three /guide/three"],
    ...["## API", "API /api/", "A /api/a", "B /api/b"],
    ...["## More pages", "FAQ /faq", "## Other pages", "Terms /terms"],
  ]);
});

test("names namesakes by their title, and lists no error page", async () => {
  const setups = ["/a", "/b", "/c"];
  expect(
    await llmsOf({
      "/": doc("Home", [...setups, "/old", "/about-404"].map(link).join("")),
      ...Object.fromEntries(setups.map((path) => [path, doc("Setup", `<p>For ${path}.`)])),
      "/old": doc("ページが見つかりません"),
      "/about-404": doc("How to mend a 404"),
      "/500.html": doc("Oh dear"),
    }),
  ).toEqual(["## Pages", "Home /", "Setup /a", "Setup /b", "Setup /c", "How to mend a 404 /about-404"]);
});

test("gives one link for each other language and version, and takes no release notes for one", async () => {
  const pages = ["/v1/", "/de/", "/"].flatMap((folder) =>
    ["a", "b", "c"].map((name) => [
      folder + name,
      doc(name.toUpperCase(), `<p>In ${folder}.`, folder === "/de/" ? "de" : "en"),
    ]),
  );
  const routes = { ...Object.fromEntries(pages), "/2.0/": doc("Release 2.0") };
  expect(await llmsOf({ "/": doc("Home", Object.keys(routes).map(link).join("")), ...routes })).toEqual([
    ...["## Pages", "Home /", "A /a", "B /b", "C /c", "Release 2.0 /2.0/"],
    ...["## Optional", "Edition: v1 /v1/a", "Edition: Deutsch /de/a"],
  ]);
});
