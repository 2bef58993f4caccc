import { describe, expect, test } from "vitest";
import { findEdition, twinsOf } from "../../../worker/model/editions/edition.ts";
import { readGraph } from "../../../worker/model/graph/read-graph.ts";
import { graphSchema } from "../../../worker/model/graph/schema.ts";
import { sectionsOfGraph } from "../../../worker/model/sections/of-graph.ts";
import { sectionNamesOf } from "../../../worker/model/sections/sections.ts";
import { at, graphOf, paths } from "../../support/crawl.ts";
import { file, serveSite, sitemap } from "../../support/site.ts";
import {
  a,
  crawled,
  doc,
  editionsOf,
  hreflang,
  inFolder,
  linking,
  manual,
  NAMES,
  nav,
  PAGES,
  routesOf,
} from "./sites.ts";

const twins = (graph, path) => paths(twinsOf(graph.nodes, at(graph.nodes, path).id)).sort();
const switcher = (pathAt, name, languages = ["en", "de"]) =>
  nav(...languages.map((language) => a(pathAt(language, name), NAMES[language])));

describe("languages", () => {
  const suffix = (mark) => (language, name) =>
    language === "en" ? `/${name && `${name}.html`}` : `/${name || "index"}${mark}`;

  test.each([
    ["a folder", inFolder],
    [
      "a folder with the language's name",
      (language, name) => (language === "en" ? `/${name}` : `/deutsch/${name}`),
    ],
    ["a parameter", (language, name) => `/${name}${language === "en" ? "" : "?lang=de"}`],
    ["a suffix", suffix(".de.html")],
    ["a suffix after an underscore", suffix("_de.html")],
    ["a suffix after the ending", suffix(".html.de")],
  ])("are told by %s, with nothing but lang", async (_, pathAt) => {
    const routes = routesOf(["en", "de"], PAGES, pathAt, (lang) => ({ lang }));
    const graph = await crawled(linking(routes, pathAt("de", "about")));
    expect(editionsOf(graph)).toEqual(["start English / 4", `de Deutsch ${pathAt("de", "")} 4`]);
    expect(twins(graph, pathAt("en", "prices"))).toEqual([pathAt("de", "prices")]);
  });

  test.each([
    ["no lang", ""],
    ["a template that says English everywhere", "en"],
  ])("are told by a switcher to their fronts, with %s", async (_, lang) => {
    const graph = await crawled(
      routesOf(["en", "de"], PAGES, inFolder, () => ({ lang, menu: switcher(inFolder, "") })),
    );
    expect(editionsOf(graph)).toEqual(["start English / 4", "de Deutsch /de/ 4"]);
    expect(twins(graph, "/de/about")).toEqual(["/about"]);
  });

  const german = { "": "startseite", about: "wir", prices: "preise", contact: "kontakt" };
  const translated = (language, name) => `/${language === "en" ? name : german[name]}`;

  test.each([
    ["a switcher", (name) => ({ menu: switcher(translated, name) })],
    ["hreflang", (name) => ({ head: hreflang({ en: translated("en", name), de: translated("de", name) }) })],
  ])("have twins at translated addresses that %s ties", async (_, tie) => {
    const routes = routesOf(["en", "de"], PAGES, translated, (lang, name) => ({ lang, ...tie(name) }));
    const graph = await crawled(linking(routes, "/wir"));
    expect(editionsOf(graph)).toEqual(["start English / 4", "de Deutsch /startseite 4"]);
    expect(twins(graph, "/preise")).toEqual(["/prices"]);
  });

  test("have twins that only a sitemap ties", async () => {
    const routes = routesOf(["en", "de"], PAGES, translated);
    const entry = (name, language) =>
      `<url><loc>${translated(language, name)}</loc>${["en", "de"].map((code) => `<xhtml:link rel="alternate" hreflang="${code}" href="${translated(code, name)}"/>`).join("")}</url>`;
    const entries = PAGES.flatMap((name) => [entry(name, "en"), entry(name, "de")]);
    routes["/sitemap.xml"] = file("application/xml", `<urlset>${entries.join("")}</urlset>`);
    expect(twins(await crawled(routes), "/kontakt")).toEqual(["/contact"]);
  });

  test("have no twins by an hreflang that leads every page to the fronts", async () => {
    const head = hreflang({ en: "/", de: "/de/" });
    const graph = await crawled(
      linking(
        routesOf(["en", "de"], PAGES, inFolder, (lang) => ({ lang, head })),
        "/de/",
      ),
    );
    expect(twins(graph, "/about")).toEqual(["/de/about"]);
  });

  const prefixed = (language, name) => `/${language}/${name}`;
  const three = routesOf(["de", "en", "ja"], PAGES, prefixed, (lang, name) => ({
    lang,
    menu: switcher(prefixed, name, ["de", "en", "ja"]),
  }));

  test.each([
    ["en", ["start English /en/ 5", "de Deutsch /de/ 4", "ja 日本語 /ja/ 4"]],
    ["", ["start Deutsch /de/ 5", "en English /en/ 4", "ja 日本語 /ja/ 4"]],
  ])(
    "leave a start page with lang '%s' that only chooses among them without twins",
    async (lang, editions) => {
      const menu = switcher(prefixed, "", ["de", "en", "ja"]);
      const graph = await crawled({ ...three, "/": doc({ lang, title: "Choose", menu }) });
      expect(editionsOf(graph)).toEqual(editions);
      expect([twins(graph, "/"), twins(graph, "/ja/")]).toEqual([[], ["/de/", "/en/"]]);
    },
  );

  test.each([
    ["repeat", (name) => three[`/en/${name}`].replace(" lang=en", "")],
    ["are empty, and send a browser on to", () => "<div id=root></div><script src=/app.js></script>"],
  ])("take in the pages without a prefix that %s those of one language", async (_, bodyOf) => {
    const bare = Object.fromEntries(PAGES.map((name) => [`/${name}`, bodyOf(name)]));
    const { routes, origin } = await serveSite({ ...three, ...bare });
    routes["/sitemap.xml"] = sitemap(...["/en/", ...Object.keys(routes)].map((path) => origin + path));
    const graph = await graphOf(origin, { render: "never" });
    expect(graph.graph.editions.map(({ language }) => language)).toEqual(["en", "de", "ja"]);
    expect(twins(graph, "/de/about")).toEqual([expect.stringMatching(/^(\/en)?\/about$/), "/ja/about"]);
  });

  test("are not made by a mark that the start page's own links carry", async () => {
    const routes = routesOf(
      ["en"],
      PAGES,
      (_, name) => `/shop?route=${name}&language=en-gb`,
      () => ({ lang: "en" }),
    );
    expect(editionsOf(await crawled(linking(routes, ...Object.keys(routes))))).toEqual([]);
  });

  test("include the start's own, if that has a prefix", async () => {
    const graph = await crawled(three, { scope: "host" }, "/ja/");
    expect(editionsOf(graph)).toEqual(["start 日本語 /ja/ 4", "de Deutsch /de/ 4", "en English /en/ 4"]);
  });

  test("hold the pages that failed, and those left in another language, by their folder", async () => {
    const routes = routesOf(["en", "de"], PAGES, inFolder, (language, name) => ({
      lang: name === "prices" ? "en" : language,
      body: a(inFolder(language, "gone")),
    }));
    const { nodes } = await crawled(linking(routes, "/de/"));
    expect(["/de/gone", "/de/prices", "/gone"].map((path) => at(nodes, path).edition)).toEqual([
      "de",
      "de",
      undefined,
    ]);
  });

  test("are not made by one article, a translation of it, a course or a department", async () => {
    const english = (title, body = "") => doc({ lang: "en", title, body });
    const routes = {
      "/": english(
        "Home",
        nav(a("/it/", "IT"), a("/hr/", "HR"), a("/de/artikel"), a("/tea"), a("/courses/german", "German")),
      ),
      "/de/artikel": doc({ lang: "de", title: "Artikel", body: a("/", "English") }),
      "/tea": english("Tea", a("/tea.fr.html", "Français")),
      "/tea.fr.html": doc({ lang: "fr", title: "Thé", body: a("/tea", "English") }),
      "/courses/german": english("German", a("/courses/english", "English")),
      "/courses/english": english("English", a("/courses/german", "German")),
      "/contact": english("Contact"),
      ...routesOf(["it", "hr"], ["", "contact"], prefixed, () => ({ lang: "en" })),
    };
    expect(editionsOf(await crawled(linking(routes, "/contact")))).toEqual([]);
  });
});

describe("versions", () => {
  test("are found in each language, and named by their switcher", async () => {
    const graph = await crawled(manual());
    expect(editionsOf(graph)).toEqual([
      ...["start English / 5", "2.0 2.0 /docs/2.0/ 4", "1.0 1.0 /docs/1.0/ 4"],
      ...["de Deutsch /de/ 5", "de/2.0 Deutsch 2.0 /de/docs/2.0/ 4", "de/1.0 Deutsch 1.0 /de/docs/1.0/ 4"],
    ]);
    expect(graph.graph.editions.map(({ parent }) => parent)).toEqual([undefined, "", "", "", "de", "de"]);
    expect(twins(readGraph(JSON.stringify(graph)), "/de/docs/1.0/about")).toHaveLength(5);
  });

  const under = (folder) => (version, name) => `${folder}${version}/${name}`;
  const siteOf = (folder, versions, more) =>
    linking(routesOf(versions, PAGES, under(folder), more), ...versions.map((one) => `${folder}${one}/`));

  test("are found by their texts alone, and the start stands for the newest", async () => {
    const graph = await crawled(
      siteOf("/a/b/", ["v1.9", "v1.10", "dev"], (_, name) => ({ text: `on ${name}` })),
    );
    expect(editionsOf(graph)).toEqual(["start v1.10 / 5", "v1.9 v1.9 /a/b/v1.9/ 4", "dev dev /a/b/dev/ 4"]);
    expect(twins(graph, "/a/b/dev/about")).toEqual(["/a/b/v1.10/about", "/a/b/v1.9/about"]);
  });

  test("may be a book's editions, which an event with a few pages a year has not", async () => {
    const folders = ["second-edition", "third-edition"];
    const chapters = Array.from({ length: 10 }, (_, at) => `part-${at}`);
    const named = (_, name) => ({ title: `On ${name}`, body: `<h1>On ${name}</h1>` });
    const fronts = folders.map((one) => `/${one}/`);
    const routes = {
      ...routesOf(folders, ["", ...chapters], under("/"), named),
      ...routesOf(["1st-edition"], ["", "other"], under("/"), named),
    };
    const { editions } = (await crawled(linking(routes, ...fronts, "/1st-edition/"))).graph;
    expect(editions.map(({ name }) => name)).toEqual(["Third edition", "Second edition", "1st edition"]);
    expect(editionsOf(await crawled(siteOf("/", ["2024-edition", "2025-edition"], named)))).toEqual([]);
  });

  test("may be bare numbers, if a switcher leads to their twins", async () => {
    const versions = ["14", "15", "current"];
    const more = (_, name) => ({
      title: `On ${name}`,
      menu: nav(...versions.map((one) => a(`/docs/${one}/${name}`, one))),
    });
    expect(editionsOf(await crawled(siteOf("/docs/", versions, more)))).toEqual([
      "start current / 5",
      "15 15 /docs/15/ 4",
      "14 14 /docs/14/ 4",
    ]);
  });

  test.each([
    ["/releases/", ["1.0", "1.1", "2.0"]],
    ["/products/", ["3.5", "4.5"]],
    ["/", ["2024", "2025"]],
    ["/kettles/", ["100", "200"]],
    ["/events/2025/", ["10", "11"]],
    ["/issues/", ["1", "2", "3"]],
  ])("are not the numbered folders of %s, however alike", async (folder, numbers) => {
    const menu = nav(...numbers.map((number) => a(`${folder}${number}/`, number)));
    expect(
      editionsOf(await crawled(siteOf(folder, numbers, (_, name) => ({ title: `On ${name}`, menu })))),
    ).toEqual([]);
  });

  test("are not folders that share only their files' names", async () => {
    expect(editionsOf(await crawled(siteOf("/notes/", ["1.0", "2.0"])))).toEqual([]);
  });
});

test("a start page without a language that lists the posts of two is no edition of its own", async () => {
  const names = ["roses", "beans", "moss", "ferns", "leeks"];
  const posts = [...names.map((name) => `/en/${name}`), ...names.slice(1).map((name) => `/zh-cn/${name}`)];
  const routes = Object.fromEntries(posts.map((path) => [path, doc({ title: path })]));
  const { graph } = await crawled({
    ...routes,
    "/": doc({
      title: "Blog",
      body: posts
        .toReversed()
        .map((path) => a(path))
        .join(""),
    }),
  });
  expect(graph.editions.map(({ id, language, pages }) => [id, language, pages])).toEqual([
    ["", "en", 6],
    ["zh-CN", "zh-CN", 4],
  ]);
});

test("a language is found by its folder, though its switcher says less", () => {
  const editions = [
    { id: "", name: "English", label: "English", language: "en", url: "https://a.test/" },
    { id: "zh", name: "中文", label: "中文", language: "zh", url: "https://a.test/zh-CN/" },
  ];
  expect(["zh-CN", "zh-TW"].map((name) => findEdition(editions, name)?.id)).toEqual(["zh", undefined]);
});

test("a folder without a page is named by the menu of each language, in a saved graph too", async () => {
  const words = { en: "Manual", de: "Handbuch" };
  const pathAt = (lang, name) => inFolder(lang, name && `docs/${name}`);
  const routes = routesOf(["en", "de"], PAGES, pathAt, (lang) => ({ lang }));
  for (const lang of ["en", "de"]) {
    const menu = nav(a(pathAt(lang, "about"), words[lang]), a("/", "English"), a("/de/", "Deutsch"));
    routes[pathAt(lang, "")] = doc({ lang, title: `Kettle ${lang}`, menu });
  }
  const graph = await crawled(routes);
  const prices = ["/docs/prices", "/de/docs/prices"].map((path) => at(graph.nodes, path));
  const saved = sectionsOfGraph(graphSchema.parse(graph));
  expect(prices.map(({ section }) => section)).toEqual([["Manual"], ["Deutsch", "Handbuch"]]);
  expect(prices.map(({ id }) => sectionNamesOf(saved, id))).toEqual(prices.map(({ section }) => section));
});
